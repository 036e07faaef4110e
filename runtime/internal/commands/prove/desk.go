package prove

import (
	"cmp"
	"context"
	"os"
	"slices"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
)

// desk judges the working tree by the evidence that a record holds.
type desk struct {
	*workspace.Workspace
	policy   *policy.Policy
	dir      string
	stored   *plan.Stored
	progress *facts.Plan
	session  *proof.Session
}

// open reads the change since the plan's base.
func (d *desk) open(ctx context.Context, config proof.Config) (err error) {
	config.Filter.Byproducts, config.ByHand = d.stored.Byproducts, d.stored.BaseByHand
	if config.Base, config.NoBase, err = baseOf(ctx, d.Workspace, d.stored); err != nil {
		return err
	}
	d.session, err = proof.Open(ctx, config, os.Environ())
	return err
}

// openToRead is for a command that runs nothing and writes nothing.
func (d *desk) openToRead(ctx context.Context) error {
	config := d.ProofConfig(d.policy)
	config.Isolated = true
	return d.open(ctx, config)
}

func (d *desk) kind() verdict.Kind {
	declared := verdict.Declared{Kind: d.policy.KindOfPlan(d.progress.Template), By: "the intent's scope", Removed: d.stored.Removed}
	return d.session.Judge().Kind(declared)
}

func (d *desk) markStale(ctx context.Context) {
	plan.MarkStale(d.progress, func(sources, tested string) bool { return d.session.Fingerprint().Holds(ctx, sources, tested) })
}

// A due check is one that the change needs and no task makes, with its latest run if it has one.
type due struct {
	task   verdict.Task
	latest *plan.Run
}

// checks returns what the evidence says of the tasks, and of the other checks that the change needs.
// Those of the latter that do not pass on the working tree are due.
func (d *desk) checks(ctx context.Context) (checks []verdict.Checked, open []due, err error) {
	d.markStale(ctx)
	for _, task := range d.progress.Tasks {
		checks = append(checks, d.checkedTask(ctx, task))
	}
	files, err := d.View(d.FS)
	if err != nil {
		return nil, nil, err
	}
	runs, err := plan.Checks(files, d.dir)
	for _, task := range required(d.policy, d.session.Judge(), d.kind(), d.progress.Template) {
		if answered(checks, task) {
			continue
		}
		check, next := verdict.Checked{Command: task.Command, Goal: task.Goal()}, due{task: task}
		isOfTask := func(run plan.Run) bool { return run.Command == task.Command.Run && run.Dir == task.Command.Dir }
		if at := slices.IndexFunc(runs, isOfTask); at >= 0 {
			next.latest = &runs[at]
		}
		if run := next.latest; run != nil && d.session.Fingerprint().Holds(ctx, run.Sources, run.Tested) {
			check.Evidence, check.Outcome = run.Proof, run.Outcome
		}
		if checks = append(checks, check); !check.Assess().OK() {
			open = append(open, next)
		}
	}
	return checks, open, err
}

func (d *desk) checkedTask(ctx context.Context, task facts.Task) verdict.Checked {
	check := verdict.Checked{Command: task.Command, Goal: verdict.Goal{Tests: task.Command.Kind == "test", RedFirst: task.RedFirst}}
	switch {
	case task.Status == facts.Skipped:
		check.Skipped = task.Note
	case d.session.Fingerprint().Holds(ctx, task.Sources, task.Tested):
		check.Evidence, check.Outcome = task.Evidence, task.Outcome
	}
	return check
}

func (d *desk) conclude(ctx context.Context) (*verdict.Verdict, error) {
	checks, _, err := d.checks(ctx)
	if err == nil {
		_, err = d.readTrials(ctx)
	}
	if err != nil {
		return nil, err
	}
	v := d.session.Conclude(d.kind(), checks)
	return v, applyRules(d.session, v, d.bindingPolicies(ctx)...)
}

// bindingPolicies adds the base's policy where the work changes it, since that is the one that CI asks.
func (d *desk) bindingPolicies(ctx context.Context) []*policy.Policy {
	judge := d.session.Judge()
	if len(judge.Change.Policies) == 0 || proof.IsSnapshot(judge.Base) {
		return []*policy.Policy{d.policy}
	}
	repo, err := git.Open(ctx, d.Options.Dir)
	var base *policy.Policy
	if err == nil {
		base, err = basePolicy(ctx, d.Workspace, repo, judge.Base)
	}
	if err != nil { // as when the work is to correct it
		d.Noticef("the rules of the base's policy are not checked: %v", err)
		return []*policy.Policy{d.policy}
	}
	return []*policy.Policy{d.policy, base}
}

// trailers lists the lines that a commit needs for prove to say the same, since it reads no record.
func (d *desk) trailers(v *verdict.Verdict) []string {
	rules, inCI := d.policy.Proof, d.session.Judge().Kind(verdict.Declared{})
	var lines []string
	if inCI.Red && v.Kind.SameExpectations {
		lines = append(lines, rules.KindTrailer+": "+v.Kind.Name)
	}
	if inCI.Red && inCI.Waiver == "" && v.Kind.Waiver != "" {
		lines = append(lines, rules.Waiver.Trailer+": "+v.Kind.Waiver)
	}
	reason := v.Kind.Removed
	for _, test := range v.Evidence.Vanished {
		reason = cmp.Or(reason, test.Reason)
	}
	if inCI.Removed == "" && reason != "" {
		lines = append(lines, rules.Trailer+": "+reason)
	}
	return lines
}
