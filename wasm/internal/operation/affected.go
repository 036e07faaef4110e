package operation

import (
	"fmt"
	"io/fs"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/affected"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/source"
)

func affectedTests(fsys mounted, req abi.AffectedRequest) (*abi.Affected, error) {
	for _, path := range req.Paths {
		if !fs.ValidPath(path) {
			return nil, fmt.Errorf("%q is no path within the tree; give one from its root", path)
		}
	}
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	req.Rules = orBuiltin(req.Rules, defaults.Affected)
	req.Locate = orBuiltin(req.Locate, defaults.Locate)
	tree, project, err := open(fsys, req.Tree)
	if err != nil {
		return nil, err
	}
	wanted := source.Wanted{Marks: &locate.Marks{Tests: req.Locate.TestMarks, Generated: req.Locate.GeneratedMarks}}
	files, err := source.Read(tree, project, req.Detect, wanted, fsys.workers)
	if err != nil {
		return nil, err
	}
	found := affected.Find(tree, project, files, req.Detect, req.Rules, req.Paths)
	found.Scan = &project.Scan
	return found, nil
}
