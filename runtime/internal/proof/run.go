package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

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
	case need.Scenario.ReadOnly:
		return s.runReadOnly(ctx, need)
	case !need.Scenario.Copy:
		return s.runInWorkspace(ctx, need)
	}
	run, err := s.runInCopy(ctx, need)
	if err != nil {
		return unavailable(ctx, err)
	}
	return run, nil
}

func unavailable(ctx context.Context, why error) (*verdict.Run, error) {
	if why == nil {
		return new(verdict.Run), nil
	}
	return &verdict.Run{Unavailable: why.Error()}, ctx.Err()
}

func (s *Session) workspaceOptions(need *verdict.Need) testrun.Options {
	return testrun.Options{Root: s.Root, Files: s.scan.Files, Env: s.frozenEnv(need.Command.Dir), Only: need.Only, Shell: process.Shell{}}
}

// runInWorkspace looks after the user's files, since the command runs among them.
func (s *Session) runInWorkspace(ctx context.Context, need *verdict.Need) (*verdict.Run, error) {
	var run *verdict.Run
	var runErr error
	rewrite, err := s.guardGate(ctx, func() { run, runErr = s.execute(ctx, need, s.workspaceOptions(need)) })
	if err := errors.Join(runErr, err); err != nil {
		return nil, err
	}
	run.Rewrite = rewrite
	return run, nil
}

// runReadOnly has no answer where the kernel cannot protect the workspace, or the tests need to write there.
func (s *Session) runReadOnly(ctx context.Context, need *verdict.Need) (*verdict.Run, error) {
	if !s.stage.copy.Protects() {
		return &verdict.Run{Unavailable: "the workspace cannot be made read-only"}, nil
	}
	opts := s.workspaceOptions(need)
	opts.Shell = process.Shell{Start: s.stage.copy.Start}
	run, err := s.execute(ctx, need, opts)
	if err == nil && s.Replay.Refused(run.Complaints()) {
		run.Unavailable = "the tests write to the workspace"
	}
	return run, err
}

func (s *Session) execute(ctx context.Context, need *verdict.Need, opts testrun.Options) (*verdict.Run, error) {
	command := need.Command
	output, done := s.Announce(command, need.Words())
	defer done()
	if patch := need.Patch; patch != nil {
		_, _ = fmt.Fprintf(output, "%s: %s\n", patch.Path, patch.Description) // only the log has it
	}
	lint := &boundedBuffer{room: lintBytes}
	opts.Live, opts.Race = output, need.Scenario.Race
	opts.Limit = cmp.Or(s.Limit, time.Duration(s.Testing.Seconds)*time.Second)
	opts.Limit = min(opts.Limit, cmp.Or(need.Limit, opts.Limit))
	if command.Kind != testKind {
		opts.Live = io.MultiWriter(lint, output)
	}
	start := time.Now()
	result, err := testrun.Run(ctx, command, s.Testing, opts)
	if err != nil {
		return nil, err
	}
	run := &verdict.Run{Result: result, Command: command, Took: time.Since(start)}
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
