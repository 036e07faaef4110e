package prove

import (
	"cmp"
	"context"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/plan"
)

// readTrials gives the judge the stored trials, if they are of the working tree.
func (d *desk) readTrials(ctx context.Context) (stored plan.Run, err error) {
	files, err := d.View(d.FS)
	if err == nil {
		stored, err = plan.Trials(files, d.dir)
	}
	if judge := d.session.Judge(); err == nil && d.session.Fingerprint().Holds(ctx, stored.Sources, stored.Tested) {
		judge.Measured, judge.Excuse = stored.Strength, stored.Skipped
	}
	return stored, err
}

// measure tries the hunks once the work is otherwise done, and keeps the user's reason for a sign of gamed tests.
func (v *verifier) measure(ctx context.Context) error {
	stored, err := v.readTrials(ctx)
	if err != nil {
		return err
	}
	checks, _, err := v.checks(ctx)
	if err != nil {
		return err
	}
	judge, judged := v.session.Judge(), v.session.Conclude(v.kind(), checks)
	done := judged.Outcome.OK() || judged.Reason == verdict.LooksGamed
	due := v.policy.Strength.Enabled && !v.NoStrength && (judge.Measured == nil || v.Base != "")
	if !done || !due && v.Waive == "" || judge.Base == "" {
		return nil
	}
	if due {
		if err := v.session.Measure(ctx, judged, stored.Strength); err != nil {
			return err
		}
	}
	run := v.newRun()
	run.Strength, run.Skipped = judge.Measured, cmp.Or(v.session.Redact(v.Waive), judge.Excuse)
	if run.Tested, err = v.session.Fingerprint().Tested(ctx, testrun.Command{Kind: "test"}); err != nil {
		return err
	}
	return job.Update(ctx, v.Workspace, v.policy, func(files *store.Overlay) error { return plan.SetTrials(files, v.dir, run) })
}
