package proof

import (
	"context"
	"errors"
	"io"

	"example.com/runner/runtime/internal/base/process"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

// lintBytes is how much of a linter's output is read for findings.
const lintBytes = 16 << 20

// observe meets one need. What keeps a command from running in the copy is an observation, and no error.
func (s *Session) observe(ctx context.Context, need *verdict.Need) (*verdict.Run, error) {
	switch {
	case need.Isolation:
		return unavailable(ctx, s.checkIsolation(ctx, need.Command))
	case need.Scenario == verdict.OnBase:
		return s.baseline(ctx, need.Command)
	}
	return s.run(ctx, need.Command, need.Scenario)
}

func unavailable(ctx context.Context, why error) (*verdict.Run, error) {
	if why == nil {
		return new(verdict.Run), nil
	}
	return &verdict.Run{Unavailable: why.Error()}, ctx.Err()
}

func (s *Session) run(ctx context.Context, command testrun.Command, scenario verdict.Scenario) (*verdict.Run, error) {
	if !scenario.Copy {
		return s.runInWorkspace(ctx, command)
	}
	run, err := s.runInCopy(ctx, command, scenario)
	if err != nil {
		return unavailable(ctx, err)
	}
	return run, nil
}

// runInWorkspace looks after the user's files, since the command runs among them.
func (s *Session) runInWorkspace(ctx context.Context, command testrun.Command) (*verdict.Run, error) {
	opts := testrun.Options{Root: s.Root, Files: s.scan.Files, Env: s.frozenEnv(command.Dir), Shell: process.Shell{}}
	var run *verdict.Run
	var runErr error
	rewrite, err := s.guardGate(ctx, func() { run, runErr = s.execute(ctx, command, verdict.InWorkspace, opts) })
	if err := errors.Join(runErr, err); err != nil {
		return nil, err
	}
	run.Rewrite = rewrite
	return run, nil
}

func (s *Session) execute(ctx context.Context, command testrun.Command, scenario verdict.Scenario, opts testrun.Options) (*verdict.Run, error) {
	output, done := s.Announce(command, scenario)
	defer done()
	lint := &boundedBuffer{room: lintBytes}
	opts.Live, opts.Limit = output, s.Limit
	if command.Kind != testKind {
		opts.Live = io.MultiWriter(lint, output)
	}
	result, err := testrun.Run(ctx, command, s.Testing, opts)
	if err != nil {
		return nil, err
	}
	run := &verdict.Run{Result: result, Command: command}
	switch {
	case result.Outcome == testrun.Passed:
	case command.Kind == testKind:
		run.Frames = frames(run, opts)
	default:
		run.Findings = findings.Read(lint.data, opts.Root, command.Dir, opts.Files, s.Findings)
	}
	return run, nil
}

// frames reads the traces of a run's failures, up to a limit, since that takes time.
func frames(run *verdict.Run, opts testrun.Options) map[string][]string {
	const most = 500
	failures := []report.Test{{ID: run.Command.Run, Trace: run.Output}, {ID: run.ExitName(), Trace: run.Output}}
	for _, fault := range run.Unloaded {
		trace := fault.Message
		if trace == "" {
			trace = run.Output
		}
		failures = append(failures, report.Test{ID: verdict.UnloadedName(fault), File: fault.File, Place: fault.Place, Trace: trace})
	}
	for _, test := range run.Tests {
		if test.Status == report.Failed || test.Status == report.Errored {
			failures = append(failures, test)
		}
	}
	found := map[string][]string{}
	for _, test := range failures[:min(most, len(failures))] {
		if _, known := found[test.ID]; !known {
			found[test.ID] = testrun.Frames(test.Trace, test, opts.Root, opts.Files)
		}
	}
	return found
}
