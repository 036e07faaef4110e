package app

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/wasm/abi"
)

// scanFiles scans the workspace and lists its files.
func (w *Workspace) scanFiles(ctx context.Context, p *policy.Policy) (*abi.Scan, error) {
	scanner, err := w.scanner()
	if err != nil {
		return nil, err
	}
	return scanner.Scan(ctx, w.fsys, abi.ScanRequest{Tree: w.tree(p), Files: true})
}

// markBase returns the base of work that begins now: the commit that is checked out or, where git
// does not track the workspace, a snapshot. It is empty if there can be neither.
func (w *Workspace) markBase(ctx context.Context, p *policy.Policy, dryRun bool, listFiles func() (*abi.Scan, error)) (string, error) {
	if w.opts.Dir == "" {
		return "", nil
	}
	if head := w.trackedHead(ctx); head != "" || dryRun {
		return head, nil
	}
	scan, err := listFiles()
	if err != nil {
		return "", err
	}
	return proof.TakeSnapshot(w.fsys, scan, proof.Filter{Rules: &p.Proof})
}

// trackedHead is empty wherever git cannot say, since a snapshot then does the job.
func (w *Workspace) trackedHead(ctx context.Context) string {
	repo, _ := git.Open(ctx, w.opts.Dir)
	if repo == nil {
		return ""
	}
	if _, err := os.Lstat(filepath.Join(w.opts.Dir, ".git")); err != nil {
		if tracked, _ := repo.Tracked(ctx); len(tracked) == 0 {
			return ""
		}
	}
	head, _ := repo.Head(ctx)
	return head
}

// baseOf finds a plan's base in this copy of the workspace, or says why there is none.
func (w *Workspace) baseOf(ctx context.Context, stored *plan.Stored) (base proof.Base, whyNot string, err error) {
	const remedy = "; name the commit before the work with base=REF"
	if proof.IsSnapshot(stored.Base) {
		return proof.OpenSnapshot(w.fsys, stored.Base), "the snapshot that apply took is not in this copy of the workspace" + remedy, nil
	}
	repo, err := git.Open(ctx, w.opts.Dir)
	if repo == nil {
		return nil, "git does not track this workspace, and no snapshot of it was taken before the work", err
	}
	var commit string
	if stored.Base != "" {
		commit, err = repo.Follow(ctx, stored.Base)
	} else if created, parseErr := time.Parse(time.RFC3339, stored.Created); parseErr == nil {
		commit, err = repo.Before(ctx, created.Add(time.Second))
	}
	if commit == "" {
		return nil, "this clone does not have the commit at which the work began" + remedy, err
	}
	return proof.Commit(repo, commit), "", err
}
