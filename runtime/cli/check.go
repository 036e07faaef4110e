package cli

import (
	"context"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) checkCommand() *command {
	var opts apply.CheckOptions
	return &command{
		use:   "check",
		short: "Say whether the map, the records and the instruction files are still true",
		long: `Say whether the map, the records and the instruction files are valid, within their caps and
true of today's code. It writes nothing, and exits 1 if it finds anything.`,
		example: "  runner check\n  runner check --done",
		options: []option{
			{
				name: "memory",
				to:   &opts.Memory,
				help: "`WHERE` the map is kept: repo, or claude for Claude Code's memory folder",
			},
			{name: "done", to: &opts.Done, help: "check only that the active intent's work is proved on today's sources"},
			{name: "allow-skips", to: &opts.AllowSkips, help: "with --done, accept and list the tasks that were given up"},
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			checked, err := apply.Check(ctx, w, opts)
			err = show(c, checked, err, func(checked *prove.Checked) {
				for _, finding := range checked.Findings {
					// What is unproved is not fixed by editing the plan.
					if !opts.Done {
						c.printf("%s:%d: ", line(finding.Path), finding.Line)
					}
					c.printf("%s\n", line(finding.Message))
				}
				if opts.AllowSkips {
					for _, task := range checked.Skipped {
						c.printf("%s was skipped: %s\n", task.ID, line(task.Note))
					}
				}
				switch {
				case len(checked.Findings) > 0:
				case len(checked.Skipped) > 0:
					c.printf("No task is open, but the work has %s.\n", count(len(checked.Skipped), "skipped task"))
				case opts.Done:
					c.printf("Every task is proved on today's sources.\n")
				default:
					c.printf("Nothing found.\n")
				}
			})
			if err == nil && len(checked.Findings) > 0 {
				return reported(exitFailed)
			}
			return err
		}),
	}
}
