package verbs

import (
	"context"
	"fmt"

	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/work/record"
)

// Replan asks for the active intent's plan to be made again, for the run's request.
type Replan struct {
	Reason string
}

// replan changes the record's request in the same commit as its plan, so that the two always agree.
func (e *Env) replan(ctx context.Context, call *engine.Call, stored *plan.Stored) ([]facts.Change, error) {
	space, err := record.OpenSpace(call.Files, e.Choices.Space, e.Now, call.Notice)
	if err != nil {
		return nil, err
	}
	intent, err := space.Find(call.Facts.Intent.Name)
	if err != nil {
		return nil, err
	}
	if call.Facts.Work.Title == "" {
		return nil, fmt.Errorf("there is nothing to plan %s from; give `runner replan` a request in words", intent.Name)
	}
	fresh, err := e.newPlan(ctx, call, stored)
	if err != nil {
		return nil, err
	}
	editor, err := stored.Edit(call.Files, intent, e.Now)
	if err != nil {
		return nil, err
	}
	editor.Reason = e.Choices.Replan.Reason
	if err := editor.Replan(e.Policy, &call.Facts.Scan, call.Facts.Request, fresh); err != nil {
		return nil, err
	}
	return editor.Made, editor.Finish()
}
