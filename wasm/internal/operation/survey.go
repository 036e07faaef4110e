package operation

import (
	"cmp"
	"sort"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/codemap"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/integration"
	"example.com/runner/wasm/internal/locate/rank"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/usage"
)

func survey(fsys mounted, req abi.SurveyRequest) (*abi.Survey, error) {
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	tree, project, err := open(fsys, req.Tree)
	if err != nil {
		return nil, err
	}
	reply := &abi.Survey{Version: abi.Version, Scan: project.Scan}
	if req.Files {
		reply.Scan.Files = tree.Files
	}
	if req.Outlook {
		reply.Outlook = integration.Of(tree, project, req.Detect)
	}
	if req.Map == nil && req.Locate == nil && req.Usage == nil {
		return reply, nil
	}
	var wanted source.Wanted
	if req.Map != nil {
		wanted.Conventions, wanted.Landmines = &req.Map.Conventions, &req.Map.Landmines
		wanted.Signs = codemap.Signs(&req.Map.Rules)
	}
	if wanted.Marks, err = marksFor(req.Locate); err != nil {
		return nil, err
	}
	files, err := source.Read(tree, project, req.Detect, wanted, fsys.workers)
	if err != nil {
		return nil, err
	}
	if req.Usage != nil {
		reply.Usage = usage.Of(files, req.Usage)
	}
	imports := graph.NewBuilder(tree, project, files)
	if wanted.Marks != nil {
		ranker := rank.New(tree, files, imports, req.Detect, &req.Locate.Rules, req.Locate.History)
		for _, text := range req.Locate.Texts {
			hints, pointers := ranker.Rank(text).Answer(cmp.Or(req.Locate.Limit, defaultHints))
			reply.Located, reply.Pointers = append(reply.Located, hints), append(reply.Pointers, pointers)
		}
	}
	if req.Map == nil {
		// With no map to name them, the scan names the files that turned out to be too large.
		reply.Scan.Skipped = tree.Skipped
		sort.Slice(tree.Skipped, func(i, j int) bool { return tree.Skipped[i].Path < tree.Skipped[j].Path })
	} else if reply.Map, err = codemap.Build(tree, project, files, imports.ResolveAll(), req.Map); err != nil {
		return nil, err
	}
	if req.Context != nil {
		reply.Context = contextOf(tree, files, reply, req.Context)
	}
	return reply, nil
}
