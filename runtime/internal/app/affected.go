package app

import (
	"cmp"
	"context"
	"slices"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

// AffectedOptions mirror those of package runtime.
type AffectedOptions struct {
	Paths []string
	Base  string
}

// Affected finds the tests that a change can break, and the commands that run them.
func (w *Workspace) Affected(ctx context.Context, opts AffectedOptions) (*abi.Affected, []testrun.Command, error) {
	if len(opts.Paths) > 0 && opts.Base != "" {
		return nil, nil, fault.Usage("paths and base= each say what changed; give one of them")
	}
	paths := []string{}
	for _, given := range opts.Paths {
		name, err := w.existingPath(given)
		if err != nil {
			return nil, nil, err
		}
		paths = append(paths, name)
	}
	w.warm()
	p, err := w.policy(w.opts.Team)
	if err == nil && len(paths) == 0 {
		paths, err = w.changedPaths(ctx, p, opts.Base)
	}
	if err != nil {
		return nil, nil, err
	}
	found, err := w.affectedBy(ctx, p, paths)
	if err != nil {
		return nil, nil, err
	}
	var whole []string
	for _, suite := range found.Whole {
		whole = append(whole, suite.Package)
	}
	if len(found.Tests) == found.TestFiles && found.TestFiles > 1 {
		whole = []string{"."}
	}
	commands := testrun.Cover(found.Scan, &p.Testing, testPaths(found.Tests), whole, p.Affected.MostTargets)
	found.Scan = nil
	return found, commands, nil
}

func testPaths(tests []abi.AffectedTest) []string {
	paths := make([]string, len(tests))
	for i, test := range tests {
		paths[i] = test.Path
	}
	return paths
}

func (w *Workspace) affectedBy(ctx context.Context, p *policy.Policy, paths []string) (*abi.Affected, error) {
	scanner, err := w.scanner()
	if err != nil {
		return nil, err
	}
	defer w.opts.Busy("Scanning")()
	return scanner.Affected(ctx, w.fsys, abi.AffectedRequest{Tree: w.tree(p), Paths: paths, Rules: &p.Affected, Locate: &p.Locate})
}

// changedPaths compares the working tree with a ref or, with none, with the base of the active work or of the branch.
func (w *Workspace) changedPaths(ctx context.Context, p *policy.Policy, ref string) ([]string, error) {
	var repo *git.Repo
	var err error
	if w.opts.Dir != "" {
		repo, err = git.Open(ctx, w.opts.Dir)
	}
	if repo == nil {
		return nil, cmp.Or(err, fault.Usage("without git, what changed is not known; give the paths"))
	}
	commit := ""
	if _, stored, progress, _ := w.activePlan(); ref == "" && stored != nil && progress != nil && !proof.IsSnapshot(stored.Base) {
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

// nearestTests returns a command for the few tests that the change is likeliest to break, to run
// before a task's large suite. Its Run is empty where that would gain nothing.
func (v *verifier) nearestTests(ctx context.Context, task Task) (testrun.Command, error) {
	rules, scan, changed := v.policy.Affected.First, v.session.Scanned(), v.session.Changed()
	if task.RedFirst || task.Command.Kind != "test" || len(task.Command.Tests) > 0 || rules.Tests == 0 || len(changed) == 0 || len(scan.Files) < rules.From {
		return testrun.Command{}, nil
	}
	found, err := v.affectedBy(ctx, v.policy, changed)
	if err != nil || found.TestFiles < rules.From {
		return testrun.Command{}, err
	}
	// Only tests of the task's own command may hold it back.
	tests := slices.DeleteFunc(testPaths(found.Tests[:min(len(found.Tests), 10*rules.Tests)]), func(test string) bool {
		gate := testrun.Gate(scan, &v.policy.Testing, "test", test)
		return gate.Run != task.Command.Run || gate.Dir != task.Command.Dir
	})
	for _, command := range testrun.Cover(scan, &v.policy.Testing, tests[:min(len(tests), rules.Tests)], nil, rules.Tests) {
		if len(command.Tests) > 0 {
			return command, nil
		}
	}
	return testrun.Command{}, nil
}
