package cli

import (
	"context"
	"path"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) mapCommand() *command {
	var opts job.MapOptions
	return &command{
		use:     "map",
		short:   "Write the map of the code, with no record",
		example: "  runner map\n  runner map only=packages/api,packages/db --dry-run",
		options: c.mapOptions(&opts),
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			opts.Approve = c.approver(ctx)
			result, err := apply.Map(ctx, w, opts)
			return c.showRun(result, err, c.printMapped)
		}),
	}
}

func (c *cli) mapOptions(opts *job.MapOptions) []option {
	return append(c.modelOptions(&opts.ModelOptions), []option{
		{name: "only", to: &opts.Only, help: "map only these `FOLDERS`, with commas between them"},
		{
			name: "memory",
			to:   &opts.Memory,
			help: "`WHERE` the map is kept: repo, or claude for Claude Code's memory folder",
		},
		{
			name: "neighbors",
			to:   &opts.Neighbors,
			help: "the sibling repositories to scan: none, referenced, or `NAMES`; remembered",
		},
		{name: "yes", short: "y", to: &opts.Yes, help: "ask nothing, and approve the estimate"},
		{name: "dry-run", to: &opts.DryRun, help: "write nothing; show what would change, with a diff",
			toolHelp: "Write nothing, and show what would change."},
	}...)
}

func (c *cli) printMapped(result *job.Result) {
	if result.Map == nil {
		c.printf("No map was made: the scan found no code, or the policy turns the map off.\n")
	} else {
		c.printMap(result)
	}
	c.printTopology(result)
	c.printModel(result)
	switch {
	case result.DryRun:
		c.printDryRun(result)
	case len(result.Changes) > 0:
		c.printf("Wrote %s.\n", count(len(result.Changes), "file"))
	case result.Map != nil:
		c.printf("Nothing changed.\n")
	}
	c.printProposal(result)
}

func (c *cli) printMap(result *job.Result) {
	if m := result.Map; m != nil {
		c.printf(
			"Map: %s/ (%s, %s)\n",
			line(path.Dir(result.Paths.Map)),
			count(m.CodeModules, "module"),
			count(len(m.Landmines), "landmine"),
		)
	}
}
