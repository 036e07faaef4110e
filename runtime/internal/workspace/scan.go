package workspace

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"sync"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

// ScanFiles scans the workspace and lists its files.
func (w *Workspace) ScanFiles(ctx context.Context, p *policy.Policy) (*abi.Scan, error) {
	scanner, err := w.Scanner()
	if err != nil {
		return nil, err
	}
	return scanner.Scan(ctx, w.FS, abi.ScanRequest{Tree: w.Tree(p), Files: true})
}

// ExistingPath cleans a path that the user gave, and refuses one that is not in the workspace.
func (w *Workspace) ExistingPath(given string) (string, error) {
	name := path.Clean(filepath.ToSlash(given))
	if _, err := w.FS.Stat(name); err != nil || !fs.ValidPath(name) {
		return "", fault.Usage("the workspace has no file or folder %q; give a path that starts from its root", given)
	}
	return name, nil
}

// History asks git for the latest commits while other work goes on. There are none where git cannot say.
func (w *Workspace) History(ctx context.Context, p *policy.Policy) (wait func() []abi.Commit) {
	wait = sync.OnceValue(func() []abi.Commit {
		if w.Options.Dir == "" || p.Locate.Commits == 0 {
			return nil
		}
		return git.Recent(ctx, w.Options.Dir, p.Locate.Commits, w.Options.CacheDir)
	})
	go wait()
	return wait
}

// Tree tells the scanner how to read the workspace under a policy.
func (w *Workspace) Tree(p *policy.Policy) abi.Tree {
	return abi.Tree{Version: abi.Version, Ignore: w.Options.Ignore, Detect: &p.Detect, Limits: &p.Limits}
}

// Prepare gets the policy and the scanner ready, side by side.
func (w *Workspace) Prepare() (*policy.Policy, *wasm.Scanner, error) {
	w.Warm()
	p, err := w.LoadPolicy(w.Options.Team)
	if err != nil {
		return nil, nil, err
	}
	scanner, err := w.Scanner()
	return p, scanner, err
}
