package intents

import (
	"context"
	"errors"

	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// Status is where the work in a space stands.
type Status struct {
	Space string `json:"space"`
	// Intent is the active intent, or nil. Without one, only Space and Others are set.
	Intent  *facts.Intent `json:"intent"`
	Request string        `json:"request"`
	// State is Running, Completed or Archived.
	State     string `json:"status"`
	Completed int    `json:"completed"`
	// Stages are those of the plan, in order.
	Stages []StageStatus `json:"stages"`
	// Plan is nil if the intent has none.
	Plan *facts.Plan `json:"plan"`
	// Findings say why finish would refuse, once no task is open.
	Findings []facts.Finding `json:"findings"`
	// Others names the space's other records that are not archived.
	Others []string `json:"others"`
	// Problems is the damage in the state file. The rest is what could still be read.
	Problems []record.Problem `json:"problems"`
}

// StageStatus is one stage of an intent's plan.
type StageStatus struct {
	Stage string `json:"stage"`
	Phase string `json:"phase"`
	// State is pending, current, awaiting-approval, revising, done or skipped.
	State string `json:"status"`
}

var stageStates = map[string]string{
	record.NotStarted: "pending", record.Working: "current", record.Waiting: "awaiting-approval",
	record.Reworking: "revising", record.Finished: "done", record.Passed: "skipped",
}

// ReadStatus reads the active intent. It takes no lock, and reads the sources only once a task has passed.
func ReadStatus(ctx context.Context, w *workspace.Workspace) (*Status, error) {
	files, err := w.View(w.FS)
	if err != nil {
		return nil, err
	}
	space, err := w.Space(files)
	if err != nil {
		return nil, err
	}
	active, activeErr := space.Active()
	records, err := space.Records()
	if err := errors.Join(activeErr, err); err != nil {
		return nil, err
	}
	status := &Status{Space: space.Name, Stages: []StageStatus{}, Others: []string{}, Problems: []record.Problem{}}
	status.Findings = []facts.Finding{}
	for _, r := range records {
		if r != active && r.Status() != record.Archived {
			status.Others = append(status.Others, r.Name)
		}
	}
	if active == nil {
		return status, nil
	}
	status.Intent, status.Request, status.State = new(active.Facts()), active.Request(), active.Status()
	status.Completed, _ = active.State.Count()
	status.Problems = append(status.Problems, active.Damage()...)
	if status.Plan, err = tasks.CurrentPlan(ctx, w, nil, active.Path()); err != nil {
		status.Plan = nil
		w.Options.Notice(err.Error())
	}
	if status.State == record.Running && tasksEnded(status.Plan) {
		findings, err := obstacles(ctx, w, active)
		if err != nil {
			w.Noticef("whether the change is proved is not known: %v", err)
		}
		status.Findings = append(status.Findings, findings...)
	}
	for _, row := range active.State.Rows() {
		if row.Execute {
			status.Stages = append(
				status.Stages,
				StageStatus{Stage: row.Slug, Phase: row.Phase, State: stageStates[row.Mark]},
			)
		}
	}
	return status, nil
}

// obstacles finds what would make finish refuse, even with skips allowed.
func obstacles(ctx context.Context, w *workspace.Workspace, r *record.Record) ([]facts.Finding, error) {
	p, err := w.ActivePolicy()
	if err != nil {
		return nil, err
	}
	checked, err := prove.CheckDone(ctx, w, true)
	if err != nil {
		return nil, err
	}
	return append(checked.Findings, unapproved(p, r)...), nil
}
