package prove

import (
	"context"
	"time"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
)

// baseOf finds a plan's base in this copy of the workspace, or says why there is none.
func baseOf(ctx context.Context, w *workspace.Workspace, stored *plan.Stored) (base proof.Base, whyNot string, err error) {
	const remedy = "; name the commit before the work with base=REF"
	if proof.IsSnapshot(stored.Base) {
		return proof.OpenSnapshot(
			w.FS,
			stored.Base,
		), "the snapshot that apply took is not in this copy of the workspace" + remedy, nil
	}
	repo, err := git.Open(ctx, w.Options.Dir)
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
