package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/commands/inspect"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

func (c *cli) graphCommand() *command {
	var opts inspect.GraphOptions
	format := "text"
	printers := map[string]func(*abi.Graph){
		"text":    c.printGraph,
		"dot":     func(graph *abi.Graph) { c.printf("%s", inspect.GraphDOT(graph)) },
		"mermaid": func(graph *abi.Graph) { c.printf("%s", inspect.GraphMermaid(graph)) },
	}
	return &command{
		use:     "graph [PATH]",
		short:   "Show what imports what, in the whole workspace or around one path",
		example: "  runner graph\n  runner graph src/cart/total.ts\n  runner graph format=dot | dot -Tsvg > imports.svg",
		argument: argument{
			name:     "path",
			to:       &opts.Path,
			toolHelp: "A file or folder, from the workspace's root; by default the whole workspace.",
		},
		options: []option{
			{
				name:     "level",
				to:       &opts.Level,
				help:     "module or file (default module, or file around a path)",
				complete: oneOf("module", "file"),
				toolHelp: "module or file; by default file with a path, else module.",
			},
			{name: "format", to: &format, help: "text, dot or mermaid", complete: oneOf("text", "dot", "mermaid")},
		},
		tool: &tool{
			help:  "Use before changing, moving or deleting a file or folder, to see what it imports and what imports it. With no path, shows which module imports which. Reads the code as it is now, and needs no apply.",
			ifCut: "Give a narrower path, or the level module.",
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			if printers[format] == nil {
				return usagef("unknown format %q; give text, dot or mermaid, or use --json", format)
			}
			if c.json && format != "text" {
				return usagef("--json and format=%s each choose the output; give one of them", format)
			}
			if opts.Path == "" && opts.Level == "" {
				opts.Level = "module"
			}
			graph, err := inspect.Graph(ctx, w, opts)
			return show(c, graph, err, func(graph *abi.Graph) {
				printers[format](graph)
				c.noteGaps(graph, opts.Level)
			})
		}),
	}
}

func (c *cli) printGraph(graph *abi.Graph) {
	if graph.Around != "" {
		c.printAround(graph)
		return
	}
	var out strings.Builder
	for i, edge := range graph.Edges {
		if i == 0 || edge.From != graph.Edges[i-1].From {
			out.WriteString(line(edge.From) + "\n")
		}
		out.WriteString("  -> " + line(edge.To) + "\n")
	}
	c.printf("%s", out.String())
}

func (c *cli) printAround(graph *abi.Graph) {
	inside := func(name string) bool { return name == graph.Around || strings.HasPrefix(name, graph.Around+"/") }
	var imports, importers []string
	for _, edge := range graph.Edges {
		if !inside(edge.From) {
			importers = append(importers, line(edge.From))
		} else if !inside(edge.To) {
			imports = append(imports, line(edge.To))
		}
	}
	list := func(verb string, names []string) {
		slices.Sort(names)
		if len(names) == 0 && len(graph.Unread) > 0 {
			c.printf("%s %s: not known\n", line(graph.Around), verb)
			return
		}
		if len(names) == 0 {
			c.printf("%s %s nothing in this workspace\n", line(graph.Around), verb)
			return
		}
		c.printf("%s %s\n  %s\n", line(graph.Around), verb, strings.Join(slices.Compact(names), "\n  "))
	}
	list("imports", imports)
	list("is imported by", importers)
}

func (c *cli) noteGaps(graph *abi.Graph, level string) {
	switch {
	case len(graph.Edges) > 0 || graph.Around != "" || len(graph.Unread) > 0:
	case level == "module":
		c.note("no module imports another; level=file shows the imports between files")
	default:
		c.note("no file imports another")
	}
	for _, language := range graph.Unread {
		c.note(
			fmt.Sprintf(
				"imports in %s are not read, so those of %s are missing",
				language.Name,
				count(language.Files, "file"),
			),
		)
	}
	if graph.Unresolved > 0 {
		c.note(fmt.Sprintf("%s of the workspace's own code led to no file", count(graph.Unresolved, "import")))
	}
	if len(graph.Skipped) > 0 {
		c.note(fmt.Sprintf("skipped %s; --json lists them", count(len(graph.Skipped), "path")))
	}
}
