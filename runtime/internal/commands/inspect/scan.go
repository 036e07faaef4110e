// Package inspect has the commands that only read the code: scan, graph, locate, affected and module.
package inspect

import (
	"context"

	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// ScanOptions configure [Scan].
type ScanOptions struct {
	// Files also lists every file that git's ignore rules leave.
	Files bool
}

// Scan detects the stack. It writes nothing.
func Scan(ctx context.Context, w *workspace.Workspace, opts ScanOptions) (*abi.Scan, error) {
	p, scanner, err := w.Prepare()
	if err != nil {
		return nil, err
	}
	defer w.Options.Busy("Scanning")()
	return scanner.Scan(ctx, w.FS, abi.ScanRequest{Tree: w.Tree(p), Files: opts.Files})
}
