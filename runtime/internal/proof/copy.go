package proof

import (
	"context"
	"errors"
	"slices"

	"example.com/runner/runtime/internal/base/process"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/replay"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

func (s *Session) runInCopy(ctx context.Context, command testrun.Command, scenario verdict.Scenario) (*verdict.Run, error) {
	if err := s.place(ctx, scenario); err != nil {
		return nil, err
	}
	opts := testrun.Options{Root: s.copy.Dir, Env: s.copy.Env, Files: s.filesIn(scenario.Tree), Shell: process.Shell{Start: s.copy.Start}}
	run, err := s.execute(ctx, command, scenario, opts)
	if err != nil {
		return nil, err
	}
	if s.copy.RefusedWrite(run.Complaints()) {
		s.copyErr, s.placed = s.copy.CopyPackages(ctx), nil
		return s.runInCopy(ctx, command, scenario)
	}
	run.TooLarge = s.copy.TooLarge
	return run, nil
}

// place makes the copy, and gives it a scenario's files.
func (s *Session) place(ctx context.Context, scenario verdict.Scenario) error {
	if s.Base == nil {
		return errors.New(s.NoBase)
	}
	if s.copy == nil && s.copyErr == nil {
		s.copy, s.copyErr = replay.New(ctx, s.Root, s.scan.Files, s.Replay)
		s.placed = &verdict.WithChange
	}
	if s.copyErr != nil || s.placed != nil && *s.placed == scenario {
		return s.copyErr
	}
	files := map[string]*git.File{}
	for name, content := range s.change.Edits(scenario.Tree) {
		files[name] = (*git.File)(content)
	}
	s.copyErr, s.placed = s.copy.Set(files), &scenario
	return s.copyErr
}

// filesIn lists the files of a tree, sorted.
func (s *Session) filesIn(tree change.Tree) []string {
	edits := s.change.Edits(tree)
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
	changed := s.change.Paths(func(f *change.File) bool { return !f.IsTest && !f.IsDocument })
	return s.copy.Confirm(ctx, command.Dir, command.Run, changed)
}
