package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/runner/runtime/internal/commands/inspect"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

func (c *cli) scanCommand() *command {
	var opts inspect.ScanOptions
	return &command{
		use:     "scan",
		short:   "Show the stack, and each package's commands with their evidence",
		example: "  runner scan\n  runner scan --json -C ../shop",
		options: []option{{name: "files", to: &opts.Files, help: "list every file that git's ignore rules leave"}},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			scan, err := inspect.Scan(ctx, w, opts)
			if opts.Files {
				return show(c, scan, err, c.printFiles)
			}
			return show(c, scan, err, c.printScan)
		}),
	}
}

func (c *cli) printFiles(scan *abi.Scan) {
	var list strings.Builder
	for _, file := range scan.Files {
		if strings.Contains(file, "\n") {
			file = strconv.Quote(file)
		}
		list.WriteString(file + "\n")
	}
	c.printf("%s", list.String())
}

func (c *cli) printStack(stack record.Stack) {
	c.printf("Languages: %s\nFrameworks: %s\nBuild System: %s\n", stack.Languages, stack.Frameworks, stack.BuildSystem)
	if stack.Submodules != "" {
		c.printf("Warning: %s\n", stack.Submodules)
	}
}

func (c *cli) printScan(scan *abi.Scan) {
	c.printf("Project type: %s\n", capital(scan.ProjectType))
	c.printStack(record.StackOf(scan))
	if len(scan.NestedRoots) > 0 {
		c.printf("Nested Root: %s\n", line(strings.Join(scan.NestedRoots, ", ")))
	}
	for _, pkg := range scan.Packages {
		stack := []string{pkg.BuildSystem}
		for _, language := range pkg.Languages {
			stack = append(stack, language.Name)
		}
		for _, framework := range pkg.Frameworks {
			if !slices.Contains(stack, framework) {
				stack = append(stack, framework)
			}
		}
		c.printf("\n%s: %s\n", line(pkg.Path), line(strings.Join(stack, ", ")))
		var rows strings.Builder
		table := tabwriter.NewWriter(&rows, 0, 0, 2, ' ', 0)
		for _, kind := range slices.SortedFunc(maps.Keys(pkg.Commands), testFirst) {
			command, where := pkg.Commands[kind], ""
			if command.Dir != "" {
				where = "in " + command.Dir + "; "
			}
			fmt.Fprintf(table, "  %s\t%s\t(%s)\n", kind, line(command.Run), line(where+command.Evidence))
		}
		_ = table.Flush() // into memory
		c.printf("%s", rows.String())
	}
	for _, warning := range scan.Warnings {
		c.note(line(fmt.Sprintf("%s:%d: %s", warning.Path, max(warning.Line, 1), warning.Message)))
	}
	const mostNamed = 10
	for _, skipped := range scan.Skipped[:min(len(scan.Skipped), mostNamed)] {
		c.note(line("skipped " + skipped.Path + ": " + skipped.Reason))
	}
	if more := len(scan.Skipped) - mostNamed; more > 0 {
		c.note(fmt.Sprintf("skipped %d more; --json lists them", more))
	}
}

func testFirst(a, b string) int {
	order := []string{"test", "lint", "typecheck", "build", "dev"}
	return cmp.Or(cmp.Compare(uint(slices.Index(order, a)), uint(slices.Index(order, b))), strings.Compare(a, b))
}
