package workspace

import (
	"context"
	"fmt"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
)

// LoadPolicyAt is [Workspace.LoadPolicy] with the repository's files as a commit holds them.
func (w *Workspace) LoadPolicyAt(ctx context.Context, repo *git.Repo, commit, team string) (*policy.Policy, error) {
	names, err := repo.Listed(ctx, commit, ".runner")
	if err != nil {
		return nil, err
	}
	files, err := repo.Read(ctx, commit, policyFiles(names))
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
	p, err := New(tree, opts).LoadPolicy(team)
	if err != nil {
		return nil, fmt.Errorf("%w\nThe policy is read from the base, %.12s; a change to it counts once it is merged", err, commit)
	}
	return p, nil
}

func policyFiles(names []string) (files []string) {
	for _, name := range names {
		if proof.IsPolicy(name) {
			files = append(files, name)
		}
	}
	return files
}
