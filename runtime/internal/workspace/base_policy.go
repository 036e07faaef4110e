package workspace

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
)

// LoadPolicyFor returns the policy as a commit holds it, or the working tree if commit is "", with the
// teams that own one of the paths. The same files are evaluated only once.
func (w *Workspace) LoadPolicyFor(ctx context.Context, repo *git.Repo, commit string, paths []string) (*policy.Policy, error) {
	if commit == "" {
		return w.LoadTeams([]string{w.Options.Team}, paths)
	}
	base, err := w.policyTreeAt(ctx, repo, commit)
	if err != nil {
		return nil, err
	}
	p, err := base.LoadTeams([]string{w.Options.Team}, paths)
	if err != nil {
		return nil, fmt.Errorf("%w\nThe policy is read from the base, %.12s; a change to it counts once it is merged", err, commit)
	}
	return p, nil
}

// policyTreeAt returns a workspace that holds only a commit's policy.
func (w *Workspace) policyTreeAt(ctx context.Context, repo *git.Repo, commit string) (*Workspace, error) {
	names, err := repo.Listed(ctx, commit, ".runner")
	if err != nil {
		return nil, err
	}
	files, err := repo.Read(ctx, commit, slices.DeleteFunc(names, func(name string) bool { return !proof.IsPolicy(name) }))
	if err != nil {
		return nil, err
	}
	tree := afero.NewMemMapFs()
	for name, file := range files {
		if err := afero.WriteFile(tree, name, file.Data, 0o600); err != nil {
			return nil, err
		}
	}
	opts := w.Options
	opts.Dir = ""
	base := New(tree, opts)
	base.evaluated = w.evaluated
	base.readExtended = func(name string) ([]byte, error) { return repo.ReadPinned(ctx, commit, name) }
	return base, nil
}

// AddedLayers lists the files that the working tree's policy extends and that the commit lacks.
func (w *Workspace) AddedLayers(ctx context.Context, repo *git.Repo, commit string, changed []string) []string {
	if !slices.ContainsFunc(changed, func(name string) bool { return path.Ext(name) == ".cue" }) {
		return nil
	}
	p, err := w.LoadPolicy(w.Options.Team)
	if err != nil {
		return nil // then they are not known to be policy, and count as code
	}
	return slices.DeleteFunc(slices.Clone(p.Extended), func(name string) bool {
		data, err := repo.ReadPinned(ctx, commit, name)
		return data != nil || err != nil
	})
}
