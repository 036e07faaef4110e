package operation

import (
	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/walk"
)

var operations = map[string]operation{
	"scan":     typed(scan),
	"survey":   typed(survey),
	"map":      typed(mapTree),
	"graph":    typed(graphOf),
	"locate":   typed(locateText),
	"affected": typed(affectedTests),
	"merge":    typed(mergePages),
	"outline":  typed(outlineFiles),
	"hunks":    typed(hunksOf),
	"cite":     typed(citeNotes),
	"mentions": typed(mentions),
}

// list walks the tree, within the built-in limits where the request has none.
func list(fsys mounted, req abi.Tree) (*walk.Tree, error) {
	if err := checkVersion(req.Version); err != nil {
		return nil, err
	}
	if req.Limits == nil {
		req.Limits = new(defaults.Limits())
	}
	tree, err := walk.Walk(fsys.FS, req.Ignore, *req.Limits)
	if err != nil || !tree.HasClones {
		return tree, err
	}
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	// Where the checkout has no code of its own, the clones in it are the project.
	if detect.Project(tree, req.Detect).Scan.ProjectType == abi.Greenfield {
		return walk.WithClones(fsys.FS, req.Ignore, *req.Limits)
	}
	return tree, nil
}

// open also detects its stack, with the built-in tables where the request has none.
func open(fsys mounted, req abi.Tree) (*walk.Tree, *detect.Result, error) {
	tree, err := list(fsys, req)
	if err != nil {
		return nil, nil, err
	}
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	return tree, detect.Project(tree, req.Detect), nil
}

func scan(fsys mounted, req abi.ScanRequest) (*abi.Scan, error) {
	tree, project, err := open(fsys, req.Tree)
	if err != nil {
		return nil, err
	}
	project.Scan.Version = abi.Version
	if req.Files {
		project.Scan.Files = tree.Files
	}
	return &project.Scan, nil
}

func orBuiltin[T any](given *T, builtin func() *T) *T {
	if given == nil {
		return builtin()
	}
	return given
}
