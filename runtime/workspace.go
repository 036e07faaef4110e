// Package runtime gets a repository ready for a coding agent, and checks the agent's work.
//
// A [Workspace] reads and writes one afero file system, and touches nothing outside it unless an
// option grants it.
package runtime

import (
	"context"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/workspace"
)

// Workspace is a repository. It is safe for concurrent use.
type Workspace struct{ inner *workspace.Workspace }

// New returns the workspace at the root of a file system.
func New(fsys afero.Fs, opts Options) *Workspace { return &Workspace{workspace.New(fsys, opts)} }

// Open returns the workspace in a folder of the operating system, confined to that folder.
// Unless opts says otherwise it takes the folder's name, an OS file lock, the ignore rules of
// the git checkout around it, Claude Code's memory folder for it, its parent folder, and a file in the
// user's configuration folder.
//
// With no dir, it is the nearest folder from the working directory up, short of the home folder,
// that holds .runner, aidlc/spaces or .git; else the working directory.
func Open(dir string, opts Options) (*Workspace, error) {
	opened, err := workspace.Open(dir, opts)
	if err != nil {
		return nil, err
	}
	return &Workspace{opened}, nil
}

// Close releases the scanner.
func (w *Workspace) Close() error { return w.inner.Close() }

// Apply runs the policy's steps for a piece of work. A running intent with the same request and
// scope is resumed; anything else gets a new record.
func (w *Workspace) Apply(ctx context.Context, opts ApplyOptions) (*Result, error) {
	return apply.Apply(ctx, w.inner, opts)
}

// Verify runs tasks' commands and stores the evidence. It runs the repository's code, and needs [Options.Dir].
func (w *Workspace) Verify(ctx context.Context, opts VerifyOptions) (*Verified, error) {
	return prove.Verify(ctx, w.inner, opts)
}

// Baseline notes what fails already, so that it is not held against the work. If the sources have
// changed, it runs in a copy of the base. It runs the repository's code, and needs [Options.Dir].
func (w *Workspace) Baseline(ctx context.Context, opts BaselineOptions) (*Baseline, error) {
	return prove.TakeBaseline(ctx, w.inner, opts)
}

// Prove shows that a change's tests fail without it and pass with it. It reads no record and no
// stored evidence. It runs the repository's code in a copy, and needs [Options.Dir] and git.
func (w *Workspace) Prove(ctx context.Context, opts ProveOptions) (*Proved, error) {
	return prove.Prove(ctx, w.inner, opts)
}
