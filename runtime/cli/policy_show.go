package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/policies"
	"example.com/runner/runtime/internal/workspace"
)

const (
	screenColumns = 100
	// mostValues is as many as are listed before the sections are named instead.
	mostValues = 100
)

func (c *cli) policyShowCommand() *command {
	var path string
	return &command{
		use:      "show [PATH]",
		short:    "Print the values in force, and where each was set",
		example:  "  runner policy show\n  runner policy show caps.map\n  runner policy show templates.brief\n  runner policy show scopes",
		argument: argument{name: "path", to: &path},
		run: c.inWorkspace(func(_ context.Context, w *workspace.Workspace) error {
			if path == "scopes" {
				table, err := policies.Scopes(w)
				return show(c, table, err, c.printScopeTable)
			}
			values, err := policies.Values(w, path)
			return show(c, values, err, func(values *policies.PolicyValues) { c.printPolicy(path, values) })
		}),
	}
}

func (c *cli) printPolicy(path string, shown *policies.PolicyValues) {
	var text string
	oneText := len(shown.Sections) == 0 && len(shown.Values) == 1 && json.Unmarshal(shown.Values[0].Value, &text) == nil
	switch {
	case oneText && (strings.Contains(text, "\n") || strings.HasPrefix(path, "templates.")):
		fmt.Fprintf(c.errOut, "%s (%s)\n", shown.Values[0].Path, line(shown.Values[0].Origin))
		c.printf("%s", text)
	case path == "":
		if len(shown.Values) == 0 {
			c.printf("No file changes the built-in policy.\n")
		}
		c.printValues(shown.Values)
		c.printf("\n")
		c.printSections(shown.Sections)
	case len(shown.Values) > mostValues:
		c.printf("%s holds %d values; --json prints them all.\n\n", line(path), len(shown.Values))
		c.printSections(shown.Sections)
	default:
		c.printValues(shown.Values)
	}
}

func (c *cli) printValues(values []policies.PolicyValue) {
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, value := range values {
		shown := string(value.Value)
		if len(values) > 1 && len(shown) > 60 {
			shown = text.Shorten(60, line(shown))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", line(value.Path), shown, line(value.Origin))
	}
	_ = table.Flush() // as with printf, a closed stdout has no reader to tell
}

func (c *cli) printSections(paths []string) {
	c.printf("Sections, for runner policy show PATH:\n")
	row := ""
	for _, path := range paths {
		if row != "" && len(row)+2+len(path) > screenColumns {
			c.printf("%s\n", row)
			row = ""
		}
		row += "  " + line(path)
	}
	c.printf("%s\n", row)
}

// printScopeTable heads each column on a line of its own, since the names do not fit side by side.
func (c *cli) printScopeTable(table *policies.ScopeTable) {
	const cell, mark = 3, " (default)"
	var numbers, slugs, longest int
	for _, stage := range table.Stages {
		numbers, slugs = max(numbers, len(stage.Number)), max(slugs, len(stage.Slug))
	}
	for _, scope := range table.Scopes {
		longest = max(longest, len(scope+mark))
	}
	margin := numbers + 1 + slugs + 2
	for scopes := range slices.Chunk(table.Scopes, max(1, (screenColumns-margin-longest)/cell+1)) {
		for i, scope := range scopes {
			if scope == table.DefaultScope {
				scope += mark
			}
			c.printf("%*s%s%s\n", margin, "", strings.Repeat("|  ", i), scope)
		}
		for _, stage := range table.Stages {
			c.printf("%-*s %-*s", numbers, stage.Number, slugs, stage.Slug)
			for _, scope := range scopes {
				switch {
				case !slices.Contains(stage.Scopes, scope):
					c.printf("  .")
				case stage.When != "":
					c.printf("  ?")
				default:
					c.printf("  x")
				}
			}
			c.printf("\n")
		}
		c.printf("\n")
	}
	c.printf("x runs   ? runs if the stage's `when` holds   . left out\n")
}
