package prove

import (
	"context"
	"errors"
	"fmt"

	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
)

// CheckDone finds what keeps the active intent's work from being done.
func CheckDone(ctx context.Context, w *workspace.Workspace, allowSkips bool) (*Checked, error) {
	dir, stored, progress, err := tasks.ActivePlan(w)
	if errors.Is(err, workspace.ErrNoIntent) || errors.Is(err, tasks.ErrNoPlan) {
		return &Checked{
			Findings: []facts.Finding{{Path: "aidlc", Line: 1, Message: "no work is proved: " + err.Error()}},
		}, nil
	}
	if err == nil {
		err = tasks.MarkStale(ctx, w, nil, stored, progress)
	}
	if err != nil {
		return nil, err
	}
	checked := &Checked{Findings: []facts.Finding{}}
	find := func(format string, args ...any) {
		checked.Findings = append(
			checked.Findings,
			facts.Finding{Path: plan.Path(dir), Line: 1, Message: fmt.Sprintf(format, args...)},
		)
	}
	for _, task := range progress.Tasks {
		switch {
		case task.Status == facts.Skipped:
			checked.Skipped = append(checked.Skipped, task)
			if !allowSkips {
				find(
					"%s was skipped (%s), which is not done; verify it, or accept that with --allow-skips",
					task.ID,
					task.Note,
				)
			}
		case task.Stale:
			find("%s passed, but files have changed since; run `runner verify`", task.ID)
		case task.Status == facts.Failing && task.Runs == 0:
			find("%s has not been verified; run `runner verify`", task.ID)
		case task.Status == facts.Failing:
			find("%s is failing: %s", task.ID, task.Note)
		}
	}
	return checked, nil
}

// Checked is what a check found, by file and line.
type Checked struct {
	Findings []facts.Finding `json:"findings"`
	// Skipped are the tasks that were given up, if Done was asked.
	Skipped []facts.Task `json:"skipped,omitempty"`
}
