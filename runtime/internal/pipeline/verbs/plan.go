package verbs

import (
	"context"
	"slices"
	"time"

	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/wasm/abi"
)

// plan adds the intent's plan. It makes one only if the record has none, or a planner has answered for
// one with no evidence yet, so progress is never reset. A replan changes the one that is there.
func (e *Env) plan(ctx context.Context, call *engine.Call) (engine.AddFacts, error) {
	dir := call.Facts.Intent.Dir
	if dir == "" {
		return nil, nil
	}
	stored, err := plan.Load(call.Files, dir)
	var replanned []facts.Change
	if stored != nil && e.Choices.Replan != nil {
		stored.Teams = e.Policy.AppliedTeams
		replanned, err = e.replan(ctx, call, stored)
	} else if err == nil && call.Facts.Work.Title != "" && (stored == nil || call.Facts.Model.Pieces != nil) {
		if stored, err = e.newPlan(ctx, call, stored); err == nil {
			err = stored.Save(call.Files, dir)
		}
	}
	if stored == nil || err != nil {
		return nil, err
	}
	progress, err := stored.Progress(call.Files, dir)
	return func(f *facts.Facts) { f.Plan, f.Replanned = progress, replanned }, err
}

// newPlan fills a template in with the planner's pieces, else the request's items, else the request.
func (e *Env) newPlan(ctx context.Context, call *engine.Call, earlier *plan.Stored) (*plan.Stored, error) {
	known := *call.Facts
	pieces := known.Model.Pieces
	if known.Model.WorkType != "" {
		known.Work.Type, known.Work.Why = known.Model.WorkType, "a model said so"
	}
	work := known.Work
	if pieces == nil {
		for _, item := range work.Items {
			pieces = append(pieces, facts.Piece{Item: item})
		}
	}
	if pieces == nil {
		pieces = []facts.Piece{{Item: work.Whole()}}
	}
	stored := &plan.Stored{Origin: facts.Origin{Session: e.Now.Format("20060102-150405"), Created: e.Now.Format(time.RFC3339), Title: work.Title}}
	list := func() (*abi.Scan, error) { return e.listFiles(ctx, call) }
	var err error
	if earlier != nil {
		stored.Origin, stored.Base, stored.Byproducts = earlier.Origin, earlier.Base, earlier.Byproducts
	} else if e.MarkBase != nil {
		if stored.Base, err = e.MarkBase(ctx, list); err != nil {
			return nil, err
		}
	}
	stored.Teams = e.Policy.AppliedTeams
	stored.AddByproducts(setup.ReadState(e.Source).Byproducts)
	stored.Kind, stored.Model = work.Kind, known.Model.Pieces != nil
	if stored.Template, stored.Tasks, err = plan.Fill(e.Policy, &known, pieces); err != nil {
		return nil, err
	}
	if stored.Sources != "" || !slices.ContainsFunc(stored.Tasks, func(task facts.PlannedTask) bool { return task.MustChange }) {
		return stored, nil
	}
	scan, err := list()
	if err != nil {
		return nil, err
	}
	stored.Sources = proof.Digest(e.Source, scan, proof.Filter{Rules: &e.Policy.Proof, Byproducts: stored.Byproducts})
	return stored, nil
}
