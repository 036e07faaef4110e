package proof

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/replay"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
)

// Place is the sources that a command runs on. All but the workspace are in a copy.
type Place string

// The places, in the words that announce them.
const (
	InWorkspace   Place = ""
	WithChange    Place = "in a copy, with the change"
	WithoutChange Place = "in a copy, with today's tests and without the change"
	// WithoutChangeAgain has the same sources, for a second run.
	WithoutChangeAgain Place = "in a copy, once more without the change"
	WithoutCode        Place = "in a copy, without the change to the code"
	OnBase             Place = "in a copy of the base"
)

// lintBytes is how much of a linter's output is read for findings.
const lintBytes = 16 << 20

// run is one command's result in one place.
type run struct {
	testrun.Result
	command  testrun.Command
	findings []findings.Finding
	// root is the folder that it ran under.
	root string
	// rewrite is set if it changed the workspace's sources.
	rewrite *Rewrite
}

type runKey struct {
	line, dir string
	where     Place
}

// noReplay says why nothing can be run on other sources. It fails a proof, but not the command.
type noReplay struct{ error }

// todays returns the place for a run on today's sources.
func (s *Session) todays() Place {
	if s.Untrusting {
		return WithChange
	}
	return InWorkspace
}

func (s *Session) run(ctx context.Context, command testrun.Command, where Place) (*run, error) {
	key := runKey{command.Run, command.Dir, where}
	if known := s.runs[key]; known != nil {
		return known, nil
	}
	done, err := s.runAgain(ctx, command, where)
	if err == nil && done.rewrite == nil {
		s.runs[key] = done
	}
	return done, err
}

func (s *Session) runAgain(ctx context.Context, command testrun.Command, where Place) (*run, error) {
	opts := testrun.Options{Root: s.Root, Files: s.scan.Files, Limit: s.Limit}
	if where != InWorkspace {
		if err := s.place(ctx, where); err != nil {
			return nil, err
		}
		opts.Root, opts.Env, opts.Files = s.copy.Dir, s.copy.Env, s.filesIn(where)
		opts.Start = s.copy.Start
	}
	output, done := s.Announce(command, where)
	lint := &boundedBuffer{room: lintBytes}
	opts.Live = output
	if command.Kind != testKind {
		opts.Live = io.MultiWriter(lint, output)
	}
	result, rewrite, err := s.runGuarded(ctx, command, where, opts)
	done()
	if err != nil && where != InWorkspace && ctx.Err() == nil {
		return nil, noReplay{err}
	} else if err != nil {
		return nil, err
	}
	if where != InWorkspace && s.copy.RefusedWrite(result.Complaints()) {
		s.copyErr, s.placed = s.copy.CopyPackages(ctx), InWorkspace
		return s.runAgain(ctx, command, where)
	}
	r := &run{Result: result, command: command, root: opts.Root, rewrite: rewrite}
	if command.Kind == testKind {
		r.standInForReport()
	} else if result.Outcome != testrun.Passed {
		r.findings = findings.Read(lint.data, opts.Root, command.Dir, opts.Files, s.Findings)
	}
	return r, nil
}

// runGuarded looks after the user's files if the command runs among them.
func (s *Session) runGuarded(ctx context.Context, command testrun.Command, where Place, opts testrun.Options) (testrun.Result, *Rewrite, error) {
	var result testrun.Result
	var runErr error
	run := func() { result, runErr = testrun.Run(ctx, command, s.Testing, opts) }
	if where != InWorkspace {
		run()
		return result, nil, runErr
	}
	opts.Env = append(opts.Env, s.frozenEnv(command.Dir)...)
	rewrite, err := s.guardGate(ctx, run)
	return result, rewrite, errors.Join(runErr, err)
}

// standInForReport makes the whole command one test, where nothing named its tests.
func (r *run) standInForReport() {
	if r.Named || len(r.Unloaded) > 0 || r.Missing != "" {
		return
	}
	whole := report.Test{ID: r.command.Run, Name: r.command.Run, Message: r.Output, Trace: r.Output}
	switch {
	case r.Outcome == testrun.Passed:
		whole.Status = report.Passed
	// A known runner would have said that a test failed. Of any other, the exit code is all there is.
	case r.Outcome == testrun.Failed || r.Outcome == testrun.Broken && r.command.Runner == "":
		whole.Status = report.Failed
	default:
		return
	}
	r.Tests = []report.Test{whole}
}

// inconclusive says that the run tells nothing about the sources.
func (r *run) inconclusive() bool {
	return r.rewrite != nil || r.Missing != "" || r.Outcome == testrun.TimedOut
}

func (s *Session) place(ctx context.Context, where Place) error {
	if s.Base == nil {
		return noReplay{errors.New(s.NoBase)}
	}
	if s.copy == nil && s.copyErr == nil {
		s.copy, s.copyErr = replay.New(ctx, s.Root, s.scan.Files, s.Replay)
		s.placed = WithChange
	}
	if s.copyErr == nil && s.placed != where {
		s.copyErr, s.placed = s.copy.Set(s.replaced(where)), where
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.copyErr != nil:
		return noReplay{s.copyErr}
	}
	return nil
}

func (s *Session) replaced(where Place) map[string]*git.File {
	switch where {
	case OnBase:
		return s.change.pristine()
	case WithoutChange, WithoutChangeAgain, WithoutCode:
		return s.change.withoutCode(where == WithoutCode)
	}
	return nil
}

// filesIn lists the files of a place, sorted.
func (s *Session) filesIn(where Place) []string {
	replaced := s.replaced(where)
	var files []string
	for _, name := range s.scan.Files {
		if _, differs := replaced[name]; !differs {
			files = append(files, name)
		}
	}
	for name, file := range replaced {
		if file != nil {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	return files
}

// confirmCopy fails if the command, in the copy, may run the workspace's code after all.
func (s *Session) confirmCopy(ctx context.Context, command testrun.Command) error {
	var changed []string
	for _, f := range s.change.files {
		if !f.test && !f.isDocument(s.Filter.Rules) {
			changed = append(changed, f.path)
		}
	}
	if err := s.copy.Confirm(ctx, command.Dir, command.Run, changed); err != nil {
		return cmp.Or(ctx.Err(), error(noReplay{err}))
	}
	return nil
}
