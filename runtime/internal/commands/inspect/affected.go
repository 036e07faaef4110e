package inspect

import (
	"cmp"
	"context"
	"slices"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// AffectedOptions configure [FindAffected].
type AffectedOptions struct {
	// Paths are the files or folders that change. With none, they are what differs from the base.
	Paths []string
	// Base is a branch, tag or commit. By default it is where the active work began, or else where
	// the branch left the default branch.
	Base string
}

// Affected holds the tests that a change can break, and the commands that run them.
type Affected struct {
	abi.Affected
	Commands []testrun.Command `json:"commands"`
}

// FindAffected finds the tests that a change can break, and the commands that run them.
func FindAffected(ctx context.Context, w *workspace.Workspace, opts AffectedOptions) (*Affected, error) {
	if len(opts.Paths) > 0 && opts.Base != "" {
		return nil, fault.Usage("paths and base= each say what changed; give one of them")
	}
	paths := []string{}
	for _, given := range opts.Paths {
		name, err := w.ExistingPath(given)
		if err != nil {
			return nil, err
		}
		paths = append(paths, name)
	}
	w.Warm()
	p, err := w.LoadPolicy(w.Options.Team)
	if err == nil && len(paths) == 0 {
		paths, err = changedPaths(ctx, w, p, opts.Base)
	}
	if err != nil {
		return nil, err
	}
	found, err := w.Affected(ctx, p, paths)
	if err != nil {
		return nil, err
	}
	var whole []string
	for _, suite := range found.Whole {
		whole = append(whole, suite.Package)
	}
	if len(found.Tests) == found.TestFiles && found.TestFiles > 1 {
		whole = []string{"."}
	}
	commands := testrun.Cover(found.Scan, &p.Testing, TestPaths(found.Tests), whole, p.Affected.MostTargets)
	found.Scan = nil
	return &Affected{*found, commands}, nil
}

// TestPaths lists the files of the tests.
func TestPaths(tests []abi.AffectedTest) []string {
	paths := make([]string, len(tests))
	for i, test := range tests {
		paths[i] = test.Path
	}
	return paths
}

// changedPaths compares the working tree with a ref or, with none, with the base of the active work or of the branch.
func changedPaths(ctx context.Context, w *workspace.Workspace, p *policy.Policy, ref string) ([]string, error) {
	var repo *git.Repo
	var err error
	if w.Options.Dir != "" {
		repo, err = git.Open(ctx, w.Options.Dir)
	}
	if repo == nil {
		return nil, cmp.Or(err, fault.Usage("without git, what changed is not known; give the paths"))
	}
	commit := ""
	if _, stored, progress, _ := tasks.ActivePlan(
		w,
	); ref == "" && stored != nil && progress != nil &&
		!proof.IsSnapshot(stored.Base) {
		commit, err = repo.Follow(ctx, stored.Base)
	}
	if commit == "" && err == nil {
		commit, err = repo.Fork(ctx, ref)
	}
	if err != nil {
		return nil, err
	}
	paths, err := repo.Changed(ctx, commit)
	filter := proof.Filter{Rules: &p.Proof}
	return slices.DeleteFunc(paths, func(name string) bool { return !filter.IsSource(name) }), err
}
