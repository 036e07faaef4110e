package inspect

import (
	"context"
	"fmt"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// GraphOptions configure [Graph].
type GraphOptions struct {
	// Level is "file", which is the default, or "module".
	Level string
	// Path keeps only what a file or folder imports, and what imports it. It starts from the workspace.
	Path string
}

// Graph resolves the imports. It writes nothing.
func Graph(ctx context.Context, w *workspace.Workspace, opts GraphOptions) (*abi.Graph, error) {
	if opts.Level != "" && opts.Level != abi.FileLevel && opts.Level != abi.ModuleLevel {
		return nil, fault.Usage("unknown level %q; give level=%s or level=%s", opts.Level, abi.ModuleLevel, abi.FileLevel)
	}
	focus, err := w.ExistingPath(opts.Path)
	if err != nil {
		return nil, err
	}
	p, scanner, err := w.Prepare()
	if err != nil {
		return nil, err
	}
	defer w.Options.Busy("Scanning")()
	return scanner.Graph(ctx, w.FS, abi.GraphRequest{Tree: w.Tree(p), Level: opts.Level, Path: focus, Map: &p.Map})
}

// GraphDOT draws a graph in the language of Graphviz.
func GraphDOT(graph *abi.Graph) string {
	var out strings.Builder
	out.WriteString("digraph imports {\n  rankdir=LR;\n  node [shape=box];\n")
	for _, edge := range graph.Edges {
		fmt.Fprintf(&out, "  %s -> %s;\n", text.DOT(edge.From), text.DOT(edge.To))
	}
	return out.String() + "}\n"
}

// GraphMermaid draws a graph as a Mermaid flowchart.
func GraphMermaid(graph *abi.Graph) string {
	// Even between quotes, Mermaid reads entities, HTML, Markdown, icons and directives.
	escape := strings.NewReplacer(`"`, "#34;", "#", "#35;", "&", "#38;", "<", "#60;", ">", "#62;", "`", "#96;",
		"%", "#37;", "*", "#42;", "__", "#95;#95;", "$", "#36;", ":", "#58;", `\`, "#92;")
	ids := map[string]int{}
	node := func(name string) string {
		if id, known := ids[name]; known {
			return fmt.Sprintf("n%d", id)
		}
		ids[name] = len(ids)
		return fmt.Sprintf(`n%d["%s"]`, ids[name], escape.Replace(text.OneLine(name)))
	}
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	for _, edge := range graph.Edges {
		fmt.Fprintf(&out, "  %s --> %s\n", node(edge.From), node(edge.To))
	}
	return out.String()
}
