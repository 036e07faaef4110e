package cli

import (
	"context"
	"os/exec"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/commands/harness"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/workspace"
)

var harnessNames = []string{"claude", "codex", "copilot", "cursor", "gemini", "kiro", "opencode"}

func (c *cli) installCommand() *command {
	var opts harness.InstallOptions
	var yes bool
	targets := append(slices.Clone(harnessNames), harness.GitHub)
	return &command{
		use:   "install " + strings.Join(targets, "|"),
		short: "Plug runner into an agent harness, or into GitHub Actions",
		long: `Add the project-init skill, the MCP server and a hook that prints the brief at start-up.
For github, write a workflow that runs prove on each pull request, and in the merge queue.
The diff comes first. Your own settings stay as they are.`,
		example:  "  runner install claude --guard\n  runner install cursor --remove --yes\n  runner install github",
		argument: argument{name: "harness", to: &opts.Harness, choices: targets},
		options: []option{
			{
				name: "guard",
				to:   &opts.Guard,
				help: "add a stop hook that sends the agent back to unproved work; with --remove, take out that alone",
			},
			{name: "source", to: &opts.Source, help: "for github: build runner from this git `URL`, which may end in #TAG or #COMMIT"},
			{name: "remove", to: &opts.Remove, help: "take out what install added"},
			{name: "dry-run", to: &opts.DryRun, help: "write nothing; show the diff"},
			{name: "yes", short: "y", to: &yes, help: "write without asking"},
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			waiting := false
			opts.Approve = func(changes []store.Change) (bool, error) {
				c.printDiffs(changes)
				if waiting = !yes && !c.canAsk(); yes || waiting {
					return yes, nil
				}
				return c.confirm(ctx, "Change "+count(len(changes), "file")+"?")
			}
			result, err := harness.Install(ctx, w, opts)
			if err := show(
				c,
				result,
				err,
				func(result *harness.Installed) { c.printInstalled(result, opts, waiting) },
			); err != nil {
				return err
			}
			runsHere := !opts.Remove && result.Harness != harness.GitHub
			if _, err := exec.LookPath("runner"); err != nil && runsHere {
				c.note("runner is not on the PATH, which is where the harness will look for it; add its folder to the PATH")
			}
			if waiting {
				return reported(exitWaiting)
			}
			return nil
		}),
	}
}

func (c *cli) printDiffs(changes []store.Change) {
	if c.json {
		return
	}
	for _, change := range changes {
		c.printf("%s\n", change.Diff)
	}
}

func (c *cli) printInstalled(result *harness.Installed, opts harness.InstallOptions, waiting bool) {
	switch {
	case len(result.Changes) == 0 && opts.Remove:
		c.printf("Nothing to remove for %s.\n", result.Harness)
	case len(result.Changes) == 0:
		c.printf("Nothing to add for %s.\n", result.Harness)
	case opts.DryRun:
		c.printDiffs(result.Changes)
		c.printf("Dry run: nothing was written. %s would change.\n", count(len(result.Changes), "file"))
	case waiting:
		c.printf("Nothing was written. To go on, run this again with --yes.\n")
	case !result.Written:
		c.printf("Nothing was written.\n")
	default:
		for _, change := range result.Changes {
			c.printf("%sd %s\n", capital(change.Action), change.Path)
		}
	}
	for _, kept := range result.Kept {
		advice := "To get ours, delete it and run this again."
		if opts.Remove {
			advice = "Delete it by hand if you no longer want it."
		}
		c.printf("Kept your own %s in %s. %s\n", kept.What, kept.Path, advice)
	}
	if result.FirstUse != "" {
		c.printf("\n%s\n", result.FirstUse)
	}
	for _, limit := range result.Limits {
		c.printf("%s\n", limit)
	}
}
