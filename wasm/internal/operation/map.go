package operation

import (
	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/codemap"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/source"
)

func mapTree(fsys mounted, req abi.MapRequest) (*abi.CodeMap, error) {
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	tree, project, err := open(fsys, req.Tree)
	if err != nil {
		return nil, err
	}
	options := mapOptions(req)
	wanted := source.Wanted{Conventions: &options.Conventions, Landmines: &options.Landmines, Signs: codemap.Signs(&options.Rules)}
	files, err := source.Read(tree, project, req.Detect, wanted, fsys.workers)
	if err != nil {
		return nil, err
	}
	return codemap.Data(tree, project, files, graph.Build(tree, project, files), options)
}

func mapOptions(req abi.MapRequest) *abi.MapOptions {
	return &abi.MapOptions{
		Only:        req.Only,
		Rules:       *orBuiltin(req.Rules, defaults.Map),
		Conventions: *orBuiltin(req.Conventions, defaults.Conventions),
		Landmines:   *orBuiltin(req.Landmines, defaults.Landmines),
	}
}
