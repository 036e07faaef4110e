package proof

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/process"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/replay"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

// stage is a copy of the workspace, which is made when it is first needed.
type stage struct {
	copy *replay.Copy
	err  error
	// holds says which files it has, and is nil if that is not known.
	holds *staged
}

// staged is the part of a scenario that decides the copy's files.
type staged struct {
	tree           change.Tree
	canary, mutant string
}

func (s *Session) runInCopy(ctx context.Context, need *verdict.Need) (*verdict.Run, error) {
	at := &s.stage
	if need.Scenario.OwnDependencies {
		at = &s.installed
	}
	edits := s.change.Edits(need.Scenario.Tree)
	if patch := need.Patch; patch != nil {
		edits[patch.Path] = &change.Content{Data: patch.Data, Mode: s.modeOf(patch.Path)}
	}
	only, canary := need.Only, s.plantCanary(need.Scenario.CanaryBeside, edits)
	if canary != nil {
		only = []report.Test{*canary}
	} else if need.Scenario.CanaryBeside != "" {
		return new(verdict.Run), nil
	}
	if err := s.place(ctx, at, need, edits); err != nil {
		return nil, err
	}
	opts := at.options(s.filesWith(edits))
	opts.Only = only
	run, err := s.execute(ctx, need, opts)
	if err != nil {
		return nil, err
	}
	if at.copy.RefusedWrite(run.Complaints()) {
		at.err, at.holds = at.copy.CopyPackages(ctx), nil
		return s.runInCopy(ctx, need)
	}
	run.TooLarge, run.Canary = at.copy.TooLarge, canary
	return run, nil
}

func (s *Session) modeOf(name string) fs.FileMode {
	if info, err := s.Disk.Stat(name); err == nil {
		return info.Mode().Perm()
	}
	return 0o644
}

func (at *stage) options(files []string) testrun.Options {
	return testrun.Options{Root: at.copy.Dir, Env: at.copy.Env, Files: files, Shell: process.Shell{Start: at.copy.Start}}
}

// plantCanary adds a test that must fail to the edits. It returns nil where the runner has no template for one.
func (s *Session) plantCanary(beside string, edits map[string]*change.Content) *report.Test {
	if beside == "" {
		return nil
	}
	data, _ := afero.ReadFile(s.Disk, beside) // without its text, the template takes the usual form
	file, content, test := testrun.Canary(s.scan, s.Testing, beside, text.Decode(data))
	if file == "" {
		return nil
	}
	edits[file] = &change.Content{Data: content, Mode: 0o644}
	return &test
}

// place makes the copy, and gives it a scenario's files.
func (s *Session) place(ctx context.Context, at *stage, need *verdict.Need, edits map[string]*change.Content) error {
	if s.Base == nil {
		return errors.New(s.NoBase)
	}
	own := need.Scenario.OwnDependencies
	if at.copy == nil && at.err == nil {
		at.copy, at.err = replay.New(ctx, s.Root, s.scan.Files, s.Replay)
		at.holds = new(staged)
		if own && at.err == nil {
			at.err = at.copy.CopyPackages(ctx)
		}
	}
	wanted := staged{tree: need.Scenario.Tree, canary: need.Scenario.CanaryBeside, mutant: need.Scenario.Mutant}
	if at.err != nil || at.holds != nil && *at.holds == wanted {
		return at.err
	}
	files := map[string]*git.File{}
	for name, content := range edits {
		files[name] = (*git.File)(content)
	}
	set := at.copy.Set
	if at.holds != nil && at.holds.tree == wanted.tree && at.holds.canary == wanted.canary {
		set = at.copy.Patch
	}
	at.err, at.holds = set(files), &wanted
	if own && at.err == nil {
		at.err = s.install(ctx, at, need)
	}
	return at.err
}

// install runs the project's install commands in a copy that has packages of its own.
func (s *Session) install(ctx context.Context, at *stage, need *verdict.Need) error {
	for _, step := range setup.For(s.scan, []testrun.Command{need.Command}).Steps {
		// Only the detected commands are known to install within the tree.
		if step.FromCI || step.NotRun != "" {
			continue
		}
		installing := &verdict.Need{Command: testrun.Command{Kind: "setup", Run: step.Run, Dir: step.Dir}, Scenario: need.Scenario}
		opts := at.options(s.scan.Files)
		opts.Env = slices.Concat(opts.Env, []string{"VIRTUAL_ENV=", "CONDA_PREFIX=", "POETRY_VIRTUALENVS_IN_PROJECT=1", "PIPENV_VENV_IN_PROJECT=1"})
		run, err := s.execute(ctx, installing, opts)
		if err != nil {
			return err
		}
		if run.Exit != 0 {
			return fmt.Errorf("the change touches the dependencies, and `%s` could not install those of the base", step.Run)
		}
	}
	return nil
}

// filesWith lists the working tree's files after some edits, sorted.
func (s *Session) filesWith(edits map[string]*change.Content) []string {
	var files []string
	for _, name := range s.scan.Files {
		if _, differs := edits[name]; !differs {
			files = append(files, name)
		}
	}
	for name, content := range edits {
		if content != nil {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	return files
}

// checkIsolation fails if the command, in the copy, may run the workspace's code after all.
func (s *Session) checkIsolation(ctx context.Context, command testrun.Command) error {
	changed := s.change.Paths(func(f *change.File) bool { return f.Role == change.RoleCode && f.Effect != change.NoEffect })
	return s.stage.copy.Confirm(ctx, command.Dir, command.Run, changed)
}
