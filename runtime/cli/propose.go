package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) proposeCommand() *command {
	var opts apply.ProposeOptions
	var yes bool
	return &command{
		use:   "propose",
		short: "Show, and with accept= add, what CLAUDE.md or AGENTS.md lacks",
		long: `Show, as a diff, what an agent cannot guess and CLAUDE.md or AGENTS.md does not say.
The file is edited only for the sections that you accept, with accept= or on a terminal.`,
		example: "  runner propose\n  runner propose accept=commands,traps",
		options: []option{
			{
				name: "accept",
				to:   &opts.Accept,
				help: "write these `SECTIONS`: all, or some of commands, prerequisites, traps, conventions",
			},
			{name: "dry-run", to: &opts.DryRun, help: "write nothing; show what accept= would add"},
			{name: "yes", short: "y", to: &yes, help: "ask nothing; only accept= edits the file"},
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			proposed, err := apply.Propose(ctx, w, opts)
			if err == nil && proposed.Diff != "" && len(opts.Accept) == 0 && !opts.DryRun && !yes && c.canAsk() {
				return c.pickSections(ctx, w, proposed)
			}
			return show(c, proposed, err, c.printProposed)
		}),
	}
}

// pickSections shows the diff and then asks about each section.
func (c *cli) pickSections(ctx context.Context, w *workspace.Workspace, proposed *apply.Proposed) error {
	c.printf("%s", proposed.Diff)
	var opts apply.ProposeOptions
	for _, section := range proposed.Sections {
		fmt.Fprintf(c.errOut, "\n%s:\n  - %s\n", capital(section.Name), strings.Join(section.Lines, "\n  - "))
		wanted, err := c.confirm(ctx, "Add to "+line(proposed.File)+"?")
		if err != nil {
			return err
		}
		if wanted {
			opts.Accept = append(opts.Accept, section.Name)
		}
	}
	if len(opts.Accept) == 0 {
		c.printf("Nothing was written.\n")
		return nil
	}
	proposed, err := apply.Propose(ctx, w, opts)
	return show(c, proposed, err, c.printProposed)
}

func (c *cli) printProposed(p *apply.Proposed) {
	lines, summary := proposedLines(&p.Proposal)
	switch {
	case len(lines) == 0:
		c.printf("Nothing to add to %s.\n", line(p.File))
	case p.Written:
		c.printf("Added %s to %s (%s).\n", count(len(lines), "line"), line(p.File), summary)
	case p.Refusal != "":
		c.printf("- %s\n", strings.Join(lines, "\n- "))
		c.note(line(p.Refusal))
	default:
		c.printf(
			"%s\nNothing was written. Sections: %s.\nAdd them with: runner propose accept=all (or accept=%s)\n",
			p.Diff,
			summary,
			p.Sections[0].Name,
		)
	}
}

// printProposal ends a run of apply or map. After a workspace's first map, it is one line.
func (c *cli) printProposal(result *job.Result) {
	const fewLines = 6
	p := result.Proposal
	if p == nil || len(p.Sections) == 0 || p.Refusal != "" {
		return
	}
	c.printf("\n")
	lines, summary := proposedLines(p)
	firstMap := slices.ContainsFunc(result.Changes, func(change store.Change) bool {
		return change.Action == "create" && change.Path == result.Paths.Map
	})
	if firstMap && len(lines) <= fewLines {
		c.printf(
			"Proposed for %s (add with: runner propose accept=all):\n  - %s\n",
			line(p.File),
			strings.Join(lines, "\n  - "),
		)
	} else {
		c.printf("Proposed for %s: %s (see: runner propose; add with accept=all)\n", line(p.File), summary)
	}
}

// proposedLines returns all the lines, and the sections' names with their counts.
func proposedLines(p *proposal.Proposal) (lines []string, summary string) {
	var counts []string
	for _, section := range p.Sections {
		lines = append(lines, section.Lines...)
		counts = append(counts, fmt.Sprintf("%s %d", section.Name, len(section.Lines)))
	}
	return lines, strings.Join(counts, ", ")
}
