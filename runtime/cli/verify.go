package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/workspace"
)

func timeoutOption(to *time.Duration) option {
	return option{
		name: "timeout",
		to:   to,
		help: "the `TIME` that one command may take, such as 90s or 20m; by default the policy's",
	}
}

func removedOption(to *string) option {
	return option{name: "removed", to: to, help: "the `REASON` for which code or tests of the base are gone"}
}

func waiveOption(to *string) option {
	return option{name: "waive", to: to, help: "the `REASON` for which no test can show the change"}
}

func strengthOption(to *string) option {
	return option{name: "strength", to: to, help: "with the `VALUE` off, do not try which hunks the tests hold"}
}

func isOff(strength string) (bool, error) {
	value, err := fault.Choose("strength", strength, []string{"on", "off"})
	return value == "off", err
}

func (c *cli) verifyCommand() *command {
	var opts prove.VerifyOptions
	var baseline bool
	var strength string
	return &command{
		use:   "verify [TASK...]",
		short: "Run tasks' commands and record the evidence",
		long: `Run tasks' commands and record the evidence. It runs the repository's code, and is the only
way to make a task pass: a test of its own must fail without the change and pass with it, and
nothing else may newly fail or vanish.

With no task, it goes through the groups in order and stops at the first that is not done.`,
		example:  "  runner verify\n  runner verify task-001 test=cart/coupon_test.go\n  runner verify --baseline",
		argument: argument{name: "tasks", to: &opts.Tasks},
		options: []option{
			{name: "test", to: &opts.Test, help: "bind the task to the test file at `PATH`, or to one test as PATH::NAME"},
			{name: "skip", to: &opts.Skip, help: "give the task up, for this `REASON`"},
			removedOption(&opts.Removed),
			waiveOption(&opts.Waive),
			{
				name: "base",
				to:   &opts.Base,
				help: "take the work to begin where HEAD left this `REF`; by default where apply was run",
			},
			strengthOption(&strength),
			{name: "baseline", to: &baseline, help: "only show what fails on the base already"},
			timeoutOption(&opts.Timeout),
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) (err error) {
			if opts.NoStrength, err = isOff(strength); err != nil {
				return err
			}
			r := c.newReport()
			if baseline && len(opts.Tasks)+len(opts.Test+opts.Skip+opts.Removed+opts.Waive+opts.Base) > 0 {
				return usagef("--baseline runs every gate, and takes only timeout=")
			} else if baseline {
				taken, err := prove.TakeBaseline(ctx, w, prove.BaselineOptions{Timeout: opts.Timeout, Running: r.announce})
				if err := show(c, taken, err, r.printBaseline); err != nil {
					return err
				}
				return failUnless(taken.OK)
			}
			opts.Running = r.announce
			verified, err := prove.Verify(ctx, w, opts)
			if err != nil && verified != nil && len(verified.Verdicts) > 0 && !c.json {
				r.printVerified(verified)
			}
			if err := show(c, verified, err, r.printVerified); err != nil {
				return err
			}
			return failUnless(verified.OK)
		}),
	}
}

func failUnless(ok bool) error {
	if !ok {
		return reported(exitFailed)
	}
	return nil
}

func (r *report) printVerified(verified *prove.Verified) {
	for _, verdict := range verified.Verdicts {
		task := verdict.Task
		if task.Note == "" {
			r.heading("%s is %s.", task.ID, task.Status)
		} else {
			r.heading("%s is %s: %s.", task.ID, task.Status, line(task.Note))
		}
		r.addRewrite(verdict.Rewrite)
		if task.Proof != nil {
			r.addProof(task.Proof, verdict.Failures)
		}
		failed := task.Status == "failing" && verdict.Exit != 0 && verdict.Rewrite == nil
		if failed && len(verdict.Failures)+len(task.Proof.OldFailures) == 0 {
			r.addOutput(verdict.Output)
		}
	}
	last := []string{progress(verified.Plan)}
	if slices.ContainsFunc(verified.Plan.Tasks, func(task facts.Task) bool { return task.Ready }) {
		last = append(last, "Next: runner verify")
	} else if !verified.Plan.Stale && verified.Verdict != "" {
		last = append(last, r.addJudgement(verified)...)
	}
	r.print(verified.Log, last...)
}

// addJudgement is for work whose tasks have all ended. It returns the last lines.
func (r *report) addJudgement(verified *prove.Verified) []string {
	r.addProof(new(facts.Proof), verified.Failures)
	// The tasks' own lines have named the others.
	r.addReview(slices.DeleteFunc(slices.Clone(verified.Review), func(entry verdict.Entry) bool {
		return slices.Contains([]string{"removed-test", "flaky", "waiver"}, entry.Kind) && len(verified.Verdicts) > 0
	}))
	r.addStrength(verified.Strength)
	last := []string{fmt.Sprintf("%s: %s.", text.Capital(string(verified.Verdict)), line(verified.Reason))}
	switch {
	case !verified.Verdict.OK():
		return append(last, nextLine(verified.Next)...)
	case !verified.Plan.Done || verified.Verdict == verdict.Waived:
		return append(last, "Next: runner finish --allow-skips")
	}
	return append(last, "Next: runner finish")
}

func (r *report) printBaseline(taken *prove.Baseline) {
	r.addBaseline(taken)
	last := "What fails here is not held against the work, as long as it fails in the same way."
	if !taken.OK {
		last = "Next: fix what is named above, then run `runner verify --baseline`."
	} else if len(taken.Gates) == 0 {
		last = "No test, lint or type-check command is known, so there is no baseline to take."
	}
	r.print(taken.Log, last)
}

func (r *report) addBaseline(taken *prove.Baseline) {
	for _, gate := range taken.Gates {
		result := string(gate.Outcome)
		switch {
		case gate.Problem != "":
			result = "no baseline, since " + line(gate.Problem)
		case gate.Command.Kind == "test" && gate.Passed+len(gate.Failing) > 0:
			result = fmt.Sprintf("%d passed, %d failing already", gate.Passed, len(gate.Failing))
		case gate.Findings > 0:
			result = count(gate.Findings, "finding") + " already"
		}
		r.heading("%s: %s.", inFolder(gate.Command.Run, gate.Command.Dir), result)
		r.addRewrite(gate.Rewrite)
		r.addList("failing already", gate.Failing)
		r.addOutput(gate.Output)
	}
}
