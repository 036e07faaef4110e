package proof

import (
	"context"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/change"
)

// ReadCommit returns what a commit changed against its first parent. It needs only the config's Filter and Outline.
func ReadCommit(ctx context.Context, config Config, repo *git.Repo, id string) (*change.Change, error) {
	parent := id + "^"
	paths, err := repo.Between(ctx, parent, id)
	if err != nil {
		return nil, err
	}
	s := &Session{Config: config}
	sources := keep(paths, func(name string) bool { return !isOurs(name) })
	before, err := repo.Read(ctx, parent, sources)
	if err != nil {
		return nil, err
	}
	after, err := repo.Read(ctx, id, sources)
	if err != nil {
		return nil, err
	}
	files, err := s.compare(ctx, sources, before, after)
	if err != nil {
		return nil, err
	}
	c := change.New(files)
	c.Policies = keep(paths, IsPolicy)
	c.Commits, err = commitsOf(ctx, repo, parent, id)
	return c, err
}

func keep(paths []string, fits func(string) bool) []string {
	var kept []string
	for _, name := range paths {
		if fits(name) {
			kept = append(kept, name)
		}
	}
	return kept
}
