package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/commands/inspect"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

func (c *cli) locateCommand() *command {
	opts := inspect.LocateOptions{Limit: 10}
	return &command{
		use:   "locate TEXT",
		short: "Rank the files, functions and tests that a request is about",
		long: `Rank the files that a request is about, each with a line, a reason and its tests.
Then come the likeliest functions, and the existing tests that are nearest to the request.

TEXT is a sentence or a whole bug report; - is read from stdin.`,
		example: `  runner locate "The cart total is a cent short when a coupon applies"
  runner locate limit=3 --json - < report.md`,
		argument: argument{name: "text", to: &opts.Text, text: true, required: true,
			toolHelp: "A sentence or a whole bug report. Names from the code, paths and stack traces help most."},
		options: []option{
			{name: "limit", to: &opts.Limit, help: "show at most `N` files",
				toolHelp: "The most files to give; by default 10."},
		},
		tool: &tool{
			help:  "Use when you do not know where a behaviour or a bug lives. Ranks the source files, functions and tests that a text is about, each with a line and a reason. Reads the code as it is now, and needs no apply. To find every use of an exact string, use grep.",
			ifCut: "The best files come first; give a lower limit.",
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			if opts.Limit < 1 && c.served == nil { // a model may send 0 for the default
				return usagef("the limit is %d; give 1 or more", opts.Limit)
			}
			located, err := inspect.Locate(ctx, w, opts)
			return show(c, located, err, c.printLocated)
		}),
	}
}

// printLocated leaves out what is weak. JSON has it, marked.
func (c *cli) printLocated(all *abi.Located) {
	located := *all
	located.Files = abi.Likely(all.Files, 0)
	located.Places = slices.DeleteFunc(slices.Clone(all.Places), func(place abi.Place) bool { return place.Weak })
	located.Tests = slices.DeleteFunc(slices.Clone(all.Tests), func(test abi.TestHint) bool { return test.Weak })
	for _, file := range located.Files {
		c.printf("%s:%d  %s\n", line(file.Path), file.Line, line(file.Why))
		if len(file.Tests) > 0 {
			c.printf("  tests: %s\n", line(strings.Join(file.Tests, ", ")))
		}
	}
	const shownPlaces, shownTests = 5, 3
	if len(located.Places) > 0 {
		c.printf("\nPlaces:\n")
	}
	for _, place := range located.Places[:min(len(located.Places), shownPlaces)] {
		c.printf("  %s:%d-%d  %s\n", line(place.Path), place.Line, place.EndLine, line(place.Signature))
	}
	if len(located.Tests) > 0 {
		c.printf("\nNearest tests:\n")
	}
	for _, test := range located.Tests[:min(len(located.Tests), shownTests)] {
		c.printf("  %s:%d  %s\n", line(test.Path), test.Line, line(cmp.Or(test.Name, test.Why)))
	}
	if len(located.Files) == 0 {
		c.note("no file matches; try a name from the code, a path or an error message")
	} else if len(located.Words) > 0 {
		c.note("confidence is low; also search for " + strings.Join(located.Words, ", "))
	}
	if len(located.Skipped) > 0 {
		c.note(fmt.Sprintf("skipped %s; --json lists them", count(len(located.Skipped), "path")))
	}
}
