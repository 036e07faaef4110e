// Package tasks has the commands that read and change the plan: brief, tasks, task and replan.
package tasks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
)

// ErrNoPlan says that the active intent has no plan, as when it was opened with no request.
var ErrNoPlan = errors.New("the active intent has no plan")

// ActiveProgress reads the active intent's plan and its evidence, and compares them with the working tree.
func ActiveProgress(ctx context.Context, w *workspace.Workspace) (*facts.Plan, error) {
	dir, stored, progress, err := ActivePlan(w)
	if err != nil {
		return nil, err
	}
	showClaims(ctx, w, dir, progress)
	return progress, MarkStale(ctx, w, nil, stored, progress)
}

// CurrentPlan is the same for any record's folder, and is nil if that has no plan.
func CurrentPlan(ctx context.Context, w *workspace.Workspace, p *policy.Policy, dir string) (*facts.Plan, error) {
	stored, progress, err := ReadPlan(w, dir)
	if stored == nil || err != nil {
		return nil, err
	}
	showClaims(ctx, w, dir, progress)
	return progress, MarkStale(ctx, w, p, stored, progress)
}

// ReadPlan returns the plan in a record's folder, as it is stored and with its evidence, or nil if there is none.
func ReadPlan(w *workspace.Workspace, dir string) (*plan.Stored, *facts.Plan, error) {
	files, err := w.View(w.FS)
	if err != nil {
		return nil, nil, err
	}
	stored, err := plan.Load(files, dir)
	if stored == nil {
		return nil, nil, err
	}
	progress, err := stored.Progress(files, dir)
	return stored, &progress, err
}

// ActivePlan is [ReadPlan] for the active intent, which must have a plan.
func ActivePlan(w *workspace.Workspace) (dir string, stored *plan.Stored, progress *facts.Plan, err error) {
	active, err := w.ViewActive()
	if err != nil {
		return "", nil, nil, err
	}
	if stored, progress, err = ReadPlan(w, active.Path()); stored == nil && err == nil {
		remedy := "`runner apply` makes one"
		if active.Request() == "" {
			remedy = "it has no request; give one to `runner apply`"
		}
		err = fmt.Errorf("%w: %s", ErrNoPlan, remedy)
	}
	return active.Path(), stored, progress, err
}

// MarkStale compares a plan with the working tree. It scans only if a task has passed.
// With a nil policy, it loads the one in force.
func MarkStale(
	ctx context.Context,
	w *workspace.Workspace,
	p *policy.Policy,
	stored *plan.Stored,
	progress *facts.Plan,
) (err error) {
	if !slices.ContainsFunc(progress.Tasks, func(task facts.Task) bool { return task.Status == facts.Passing }) {
		return nil
	}
	w.Warm()
	if p == nil {
		if p, err = w.ActivePolicy(); err != nil {
			// Better a wrong "stale" than no answer: verify names the mistake.
			w.Noticef("the policy does not load, so the sources are listed by the built-in one: %v", err)
			p = policy.Builtin()
		}
	}
	config := w.ProofConfig(p)
	config.Filter.Byproducts = stored.Byproducts
	current, err := proof.TakeFingerprint(ctx, &config)
	if err == nil {
		plan.MarkStale(progress, func(sources, tested string) bool { return current.Holds(ctx, sources, tested) })
	}
	return err
}
