package proof

import (
	"context"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/change"
)

// Base is the sources as they were before the work.
type Base interface {
	// ID is a commit, or the name of a snapshot.
	ID() string
	// changed lists the paths that may differ today.
	changed(ctx context.Context, today *sources) ([]string, error)
	// read leaves out the paths that the base lacks.
	read(ctx context.Context, paths []string) (map[string]git.File, error)
	// history returns the commits since the base, and the paths that differ from the last of them.
	history(ctx context.Context) (commits []change.Commit, uncommitted []string, err error)
}

// Commit returns the base that a commit is.
func Commit(repo *git.Repo, id string) Base { return commit{repo, id} }

type commit struct {
	repo *git.Repo
	id   string
}

func (c commit) ID() string { return c.id }

func (c commit) changed(ctx context.Context, _ *sources) ([]string, error) {
	return c.repo.Changed(ctx, c.id)
}

func (c commit) read(ctx context.Context, paths []string) (map[string]git.File, error) {
	return c.repo.Read(ctx, c.id, paths)
}

func (c commit) history(ctx context.Context) (commits []change.Commit, uncommitted []string, err error) {
	commits, err = commitsOf(ctx, c.repo, c.id, "HEAD")
	if len(commits) == 0 || err != nil {
		return nil, nil, err
	}
	uncommitted, err = c.repo.Changed(ctx, "HEAD")
	return commits, uncommitted, err
}

func commitsOf(ctx context.Context, repo *git.Repo, since, until string) ([]change.Commit, error) {
	logged, err := repo.Log(ctx, since, until)
	var commits []change.Commit
	for _, one := range logged {
		commits = append(commits, change.NewCommit(one.Message, one.Paths))
	}
	return commits, err
}
