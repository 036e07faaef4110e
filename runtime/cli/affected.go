package cli

import (
	"context"
	"strings"

	"example.com/runner/runtime/internal/commands/inspect"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) affectedCommand() *command {
	var opts inspect.AffectedOptions
	return &command{
		use:   "affected [PATH...]",
		short: "Name the tests that a change can break, and the command that runs them",
		long: `Name the tests that a change can break, the nearest first, and the command that runs them.

Without paths, the change is all that differs from where the work or the branch began.`,
		example: "  runner affected\n  runner affected src/cart/total.ts\n  runner affected base=origin/main --json",
		argument: argument{
			name:     "paths",
			to:       &opts.Paths,
			toolHelp: "Files or folders, from the workspace's root; by default all that has changed.",
		},
		options: []option{
			{
				name:     "base",
				to:       &opts.Base,
				help:     "compare with where HEAD left `REF`",
				toolHelp: "A branch, tag or commit to compare with.",
			},
		},
		tool: &tool{
			help:  "Use after an edit, or before one, to learn which tests it can break and the command that runs just those. Each test comes with the chain of imports that leads to it. Runs nothing, and needs no apply.",
			ifCut: "The nearest tests come first; give fewer paths.",
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			affected, err := inspect.FindAffected(ctx, w, opts)
			return show(c, affected, err, c.printAffected)
		}),
	}
}

func (c *cli) printAffected(found *inspect.Affected) {
	shown := 20
	if len(found.Whole) > 0 {
		shown = 5
	}
	switch {
	case len(found.Changed) == 0:
		c.printf("Nothing has changed.\n")
	case len(found.Tests)+len(found.Whole) == 0:
		c.printf("No test depends on the %s.\n", count(len(found.Changed), "changed file"))
	case len(found.Tests) > 0:
		c.printf("%d of %s can break, the nearest first:\n", len(found.Tests), count(found.TestFiles, "test file"))
	}
	for _, test := range found.Tests[:min(len(found.Tests), shown)] {
		way := "changed"
		if len(test.Chain) > 1 {
			way = "from " + strings.Join(test.Chain[:len(test.Chain)-1], " > ")
		}
		c.printf("  %s  %s\n", line(test.Path), line(way))
	}
	if len(found.Tests) > shown {
		c.printf("  and %d more; --json lists them\n", len(found.Tests)-shown)
	}
	for _, suite := range found.Whole[:min(len(found.Whole), shown)] {
		where := ""
		if suite.Package != "." {
			where = " in " + line(suite.Package)
		}
		c.printf("Any test%s can break: %s %s.\n", where, line(suite.Path), line(suite.Why))
	}
	for _, command := range found.Commands {
		c.printf("Run: %s\n", inFolder(line(command.Run), command.Dir))
	}
	if len(found.Commands) == 0 && len(found.Tests)+len(found.Whole) > 0 {
		c.note("no command is known that runs them; `runner scan` shows what was found")
	}
}
