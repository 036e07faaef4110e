package prove

import (
	"context"
	"slices"
	"time"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/plan"
)

// checkRemaining makes the checks that the change needs and no task makes, such as another package's
// suite. They wait until the tasks are done, and each runs once.
func (v *verifier) checkRemaining(ctx context.Context) error {
	v.markStale(ctx)
	if slices.ContainsFunc(v.progress.Tasks, func(task facts.Task) bool { return task.Status == facts.Failing || task.Stale }) {
		return nil
	}
	v.log.task = ""
	var made []verdict.Task
	for {
		_, open, err := v.checks(ctx)
		open = slices.DeleteFunc(open, func(d due) bool {
			return slices.ContainsFunc(made, func(task verdict.Task) bool { return verdict.SameCommand(task.Command, d.task.Command) })
		})
		if err != nil || len(open) == 0 {
			return err
		}
		made = append(made, open[0].task)
		if err := v.checkDue(ctx, open[0]); err != nil {
			return err
		}
	}
}

func (v *verifier) checkDue(ctx context.Context, d due) error {
	if d.latest != nil {
		d.task.Earlier = []verdict.Earlier{{Sources: d.latest.Sources, Evidence: d.latest.Proof}}
	}
	result, err := v.session.Check(ctx, d.task)
	if err != nil {
		return err
	}
	v.Failures = append(v.Failures, shownFailures(failuresOf(d.task, result))...)
	run, err := v.runOf(ctx, d.task.Command, result)
	if err != nil {
		return err
	}
	return job.Update(ctx, v.Workspace, v.policy, func(files *store.Overlay) error { return plan.SetCheck(files, v.dir, run) })
}

func (v *verifier) runOf(ctx context.Context, command testrun.Command, result *verdict.Result) (run plan.Run, err error) {
	run = v.newRun()
	run.Command, run.Dir = command.Run, command.Dir
	run.Outcome, run.Exit, run.Proof = result.Outcome, result.Exit, &result.Evidence
	run.Tested, err = v.session.Fingerprint().Tested(ctx, command)
	return run, err
}

func (v *verifier) newRun() plan.Run {
	return plan.Run{At: v.Options.Now().UTC().Format(time.RFC3339), Sources: v.session.Fingerprint().Sources()}
}
