package prove

import (
	"context"
	"errors"
	"fmt"

	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
)

// Checked is what a check found, by file and line.
type Checked struct {
	Findings []facts.Finding `json:"findings"`
	// Skipped are the tasks that were given up, if Done was asked.
	Skipped []facts.Task `json:"skipped,omitempty"`

	desk    *desk
	verdict *verdict.Verdict
}

// CheckDone finds what keeps the active intent's work from being done. It runs none of the repository's code.
func CheckDone(ctx context.Context, w *workspace.Workspace, allowSkips bool) (*Checked, error) {
	d := &desk{Workspace: w}
	var err error
	d.dir, d.stored, d.progress, err = tasks.ActivePlan(w)
	if errors.Is(err, workspace.ErrNoIntent) || errors.Is(err, tasks.ErrNoPlan) {
		return &Checked{Findings: []facts.Finding{{Path: "aidlc", Line: 1, Message: "no work is proved: " + err.Error()}}}, nil
	}
	if err != nil {
		return nil, err
	}
	w.Warm()
	if err := d.loadPolicy(ctx); err != nil {
		return nil, err
	}
	if err := d.openToRead(ctx); err != nil {
		return nil, err
	}
	checked := &Checked{Findings: []facts.Finding{}, desk: d}
	if checked.verdict, err = d.conclude(ctx); err != nil {
		return nil, err
	}
	for _, task := range d.progress.Tasks {
		checked.addTask(task, allowSkips)
	}
	checked.addVerdict(allowSkips)
	return checked, nil
}

func (c *Checked) find(format string, args ...any) {
	c.Findings = append(c.Findings, facts.Finding{Path: plan.Path(c.desk.dir), Line: 1, Message: fmt.Sprintf(format, args...)})
}

func (c *Checked) addTask(task facts.Task, allowSkips bool) {
	switch {
	case task.Status == facts.Skipped:
		c.Skipped = append(c.Skipped, task)
		if !allowSkips {
			c.find("%s was skipped (%s), which is not done; verify it, or accept that with --allow-skips", task.ID, task.Note)
		}
	case task.Stale:
		c.find("%s passed, but files have changed since; run `runner verify`", task.ID)
	case task.Status == facts.Failing && task.Runs == 0:
		c.find("%s has not been verified; run `runner verify`", task.ID)
	case task.Status == facts.Failing:
		c.find("%s is failing: %s", task.ID, task.Note)
	}
}

// addVerdict says what no task does.
func (c *Checked) addVerdict(allowSkips bool) {
	switch v := c.verdict; {
	case len(c.Findings) > 0:
	case v.Outcome == verdict.Waived && !allowSkips:
		c.find("the test was waived (%s), which is not done; accept that with --allow-skips", v.Kind.Waiver)
	case !settled(v):
		c.find("the change is %s: %s", v.Outcome, v.Explain(&c.desk.policy.Proof.Rules))
	}
}

// settled says that nothing but a skip, which the user can accept, holds the change back.
func settled(v *verdict.Verdict) bool { return v.Outcome.OK() || v.Reason == verdict.CheckSkipped }
