package prove

import (
	"context"
	"slices"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/workspace"
)

// basePolicy returns the commit's policy, with the teams whose paths have changed since.
func basePolicy(ctx context.Context, w *workspace.Workspace, repo *git.Repo, commit string) (*policy.Policy, error) {
	changed, err := repo.Changed(ctx, commit)
	if err != nil {
		return nil, err
	}
	committed, err := repo.Between(ctx, commit, "HEAD") // only this lists a submodule that has moved
	if err != nil {
		return nil, err
	}
	loaded, err := w.LoadPolicyFor(ctx, repo, commit, slices.Concat(changed, committed))
	if err != nil {
		return nil, err
	}
	p := *loaded
	p.Extended = slices.Concat(p.Extended, w.AddedLayers(ctx, repo, commit, changed))
	return &p, nil
}

// loadPolicy takes the record's teams, and those whose paths have changed since the plan's base.
func (d *desk) loadPolicy(ctx context.Context) (err error) {
	if d.policy, err = d.RecordPolicy(d.dir, nil); err != nil || len(d.policy.Teams) == 0 {
		return err
	}
	config := d.ProofConfig(d.policy)
	config.Filter.Byproducts = d.stored.Byproducts
	if config.Base, _, err = baseOf(ctx, d.Workspace, d.stored); config.Base == nil || err != nil {
		return err
	}
	changed, err := proof.ChangedPaths(ctx, config)
	if err != nil {
		return err
	}
	d.policy, err = d.RecordPolicy(d.dir, changed)
	return err
}
