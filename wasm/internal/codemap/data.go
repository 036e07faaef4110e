package codemap

import (
	"sort"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// Data is [Build] for a host that makes its own pages, so it leaves out no module and no dependency.
func Data(
	tree *walk.Tree, project *detect.Result, files []source.File, whole *graph.Graph, req *abi.MapOptions,
) (*abi.CodeMap, error) {
	m := &mapper{tree: tree, project: project, req: req, rules: &req.Rules, files: files, graph: whole}
	built, err := m.build()
	if err != nil {
		return nil, err
	}
	out := &abi.CodeMap{
		Version: abi.Version, Name: built.Name, Purpose: built.Purpose, Modules: []abi.CodeMapModule{}, Dependencies: []abi.Edge{},
		Unresolved: built.Unresolved, EntryPoints: built.EntryPoints,
		Conventions: built.Topics, Landmines: built.Landmines, Unmapped: built.Unmapped,
	}
	var paths []string
	for path := range m.units {
		paths = append(paths, path)
	}
	sort.Strings(paths)
	for _, path := range paths {
		u := m.units[path]
		row := m.describe(u, m.components(u))
		out.Modules = append(out.Modules, abi.CodeMapModule{
			Name: row.Name, Path: path, Kind: row.Kind, Files: row.Files,
			Responsibility: row.Responsibility, Source: row.Source, Components: row.Components,
		})
		for _, to := range u.imports.ranked() {
			out.Dependencies = append(out.Dependencies, abi.Edge{From: path, To: to})
		}
	}
	return out, nil
}
