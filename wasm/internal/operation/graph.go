package operation

import (
	"fmt"
	"path"
	"slices"
	"sort"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/module"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

func graphOf(fsys mounted, req abi.GraphRequest) (*abi.Graph, error) {
	if req.Level != "" && req.Level != abi.FileLevel && req.Level != abi.ModuleLevel {
		return nil, fmt.Errorf("unknown level %q; give %s or %s", req.Level, abi.FileLevel, abi.ModuleLevel)
	}
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	tree, project, err := open(fsys, req.Tree)
	if err != nil {
		return nil, err
	}
	files, err := source.Read(tree, project, req.Detect, source.Wanted{ImportsOnly: true}, fsys.workers)
	if err != nil {
		return nil, err
	}
	imports := graph.Build(tree, project, files)
	view := graphView{files: files, focus: path.Clean(req.Path)}
	if req.Level == abi.ModuleLevel {
		if req.Map == nil {
			req.Map = defaults.Map()
		}
		view.modules = module.Divide(tree, project, files, req.Map)
	}
	reply := &abi.Graph{Version: abi.Version, Edges: view.edges(imports), Unresolved: imports.Unresolved, Skipped: tree.Skipped}
	reply.Unread = source.UnreadLanguages(files, func(file *source.File) bool {
		return view.inFocus(file.Path) && (view.focus != "." || !file.Sample)
	})
	reply.Around = view.center(tree, reply.Edges)
	return reply, nil
}

// graphView is the part of the import graph that a request asks for.
type graphView struct {
	files []source.File
	focus string
	// modules is nil where each file is a node.
	modules *module.Set
}

func (v *graphView) inFocus(name string) bool { return walk.Within(name, v.focus) }

func (v *graphView) nodeOf(name string) string {
	if v.modules == nil {
		return name
	}
	if found := v.modules.Of(name); found != nil {
		return found.Path
	}
	return ""
}

// focusPackage is the package by which the file in focus is imported, or "". Tests are not imported with theirs.
func (v *graphView) focusPackage() string {
	for i := range v.files {
		if file := &v.files[i]; file.Path == v.focus && lang.Of(file.Syntax).FolderIsPackage && !file.Test {
			return path.Dir(v.focus)
		}
	}
	return ""
}

// edges returns the edges that touch the focus, sorted and each once.
func (v *graphView) edges(imports *graph.Graph) []abi.Edge {
	edges, focusPackage := []abi.Edge{}, v.focusPackage()
	for _, edge := range imports.Edges {
		from := v.files[edge.From].Path
		if !v.inFocus(from) && !v.inFocus(edge.To) && edge.To != focusPackage {
			continue
		}
		if e := (abi.Edge{From: v.nodeOf(from), To: v.nodeOf(edge.To)}); e.From != e.To && e.From != "" && e.To != "" {
			edges = append(edges, e)
		}
	}
	sort.Slice(edges, func(i, j int) bool {
		a, b := &edges[i], &edges[j]
		return a.From < b.From || a.From == b.From && a.To < b.To
	})
	return slices.Compact(edges)
}

// center names the node or folder that the edges surround, or "" for the whole tree.
func (v *graphView) center(tree *walk.Tree, edges []abi.Edge) string {
	if v.focus == "." {
		return ""
	}
	node := v.nodeOf(v.focus)
	if node == "" || !tree.Has(v.focus) && node != v.focus && hasNodeIn(edges, v.inFocus) {
		return v.focus
	}
	return node
}

func hasNodeIn(edges []abi.Edge, inside func(string) bool) bool {
	for _, edge := range edges {
		if inside(edge.From) || inside(edge.To) {
			return true
		}
	}
	return false
}
