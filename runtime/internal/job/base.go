package job

import (
	"context"
	"os"
	"path/filepath"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// MarkBase returns the base of work that begins now: the commit that is checked out or, where git
// does not track the workspace, a snapshot. It is empty if there can be neither.
func MarkBase(
	ctx context.Context,
	w *workspace.Workspace,
	p *policy.Policy,
	dryRun bool,
	listFiles func() (*abi.Scan, error),
) (string, error) {
	if w.Options.Dir == "" {
		return "", nil
	}
	if head := trackedHead(ctx, w); head != "" || dryRun {
		return head, nil
	}
	scan, err := listFiles()
	if err != nil {
		return "", err
	}
	return proof.TakeSnapshot(w.FS, scan, proof.Filter{Rules: &p.Proof})
}

// trackedHead is empty wherever git cannot say, since a snapshot then does the job.
func trackedHead(ctx context.Context, w *workspace.Workspace) string {
	repo, _ := git.Open(ctx, w.Options.Dir)
	if repo == nil {
		return ""
	}
	if _, err := os.Lstat(filepath.Join(w.Options.Dir, ".git")); err != nil {
		if tracked, _ := repo.Tracked(ctx); len(tracked) == 0 {
			return ""
		}
	}
	head, _ := repo.Head(ctx)
	return head
}
