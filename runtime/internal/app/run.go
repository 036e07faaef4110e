package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/pipeline/verbs"
	"example.com/runner/wasm/abi"
)

// Change is a file that a run created, changed or removed, or that a dry run would.
type Change = store.Change

// Step says how one of the policy's steps ended: done, skipped or failed.
type Step = engine.Outcome

// Topology is the repositories around the workspace.
type Topology = facts.Topology

// Proposal is what the agent instruction file lacks.
type Proposal = proposal.Proposal

// Intent describes a work record.
type Intent = facts.Intent

// Result is what a run of the policy's steps did. After an error it holds what was committed.
type Result struct {
	DryRun bool
	// Intent is nil if the run has no record.
	Intent *Intent
	Scan   *Scan
	// Map is nil if the run made none, and Memory is the folder that holds its pages.
	Map    *Map
	Memory string
	// Work and Plan are nil if the run has none.
	Work *Work
	Plan *Plan
	// Topology and Proposal are nil if the run made none.
	Topology *Topology
	Proposal *Proposal
	// Estimate is set if a model was chosen, and Model once the run was approved.
	Estimate *Estimate
	Model    *ModelUse
	Steps    []Step
	Changes  []Change
	Paths    Paths

	findings []Finding
}

// job is one run of the steps that the policy declares for a command.
type job struct {
	policy  *policy.Policy
	facts   facts.Facts
	choices verbs.Choices
	// disk is the workspace with whatever else the run may write.
	disk          afero.Fs
	dryRun, quiet bool
	// exchange is nil unless a model was chosen. Then the job is run several times, and said has its notices.
	exchange *exchange.Exchange
	said     []string
	// locked, if set, finishes the job's inputs once nobody else can write.
	locked func(files *store.Overlay) error
}

func (w *Workspace) run(ctx context.Context, j *job) (*Result, error) {
	files, release, err := w.filesFor(ctx, j)
	if err != nil {
		return nil, err
	}
	defer release()
	if j.facts.Command == "apply" {
		if err := w.placeRecords(j, files); err != nil {
			return nil, err
		}
	}
	var mended []Change
	if j.facts.Command != "check" {
		if mended, err = w.mendRecords(j, files); err != nil {
			return nil, err
		}
	}
	if j.locked != nil {
		if err := j.locked(files); err != nil {
			return nil, err
		}
	}

	now := w.opts.Now().UTC()
	j.facts.Project, j.facts.Team, j.facts.Today = w.opts.Name, cmp.Or(w.opts.Team, j.facts.Team), now.Format(time.DateOnly)
	env := &verbs.Env{Policy: j.policy, Now: now, Scanner: w.scanner, Source: w.fsys, Tree: w.tree(j.policy), Choices: j.choices,
		Busy: w.opts.Busy, Parent: w.opts.Parent, Exchange: j.exchange}
	if env.LeftOut, _, err = w.leftOut(); err != nil {
		return nil, err
	}
	env.MarkBase = func(ctx context.Context, listFiles func() (*abi.Scan, error)) (string, error) {
		return w.markBase(ctx, j.policy, j.dryRun, listFiles)
	}
	if j.facts.Command == "apply" {
		env.History = w.history(ctx, j.policy)
	}
	result := &Result{DryRun: j.dryRun, Changes: append([]Change{}, mended...)}
	var viewsErr error
	run := engine.Run{Policy: j.policy, Verbs: env.All(), Facts: j.facts, Files: files, Commit: func() (err error) {
		w.ignoreViews(files, j.dryRun)
		if err := w.share(j.policy, files); err != nil {
			return err
		}
		if j.dryRun {
			result.Changes, err = files.Preview()
			return err
		}
		changes, err := files.Commit()
		if failed, ok := errors.AsType[*store.CommitError](err); ok && failed.OnlyViews() {
			viewsErr = store.OfView(failed.Path, fmt.Errorf("%w; %s", failed.Cause, store.Remedy))
			files.DropViews()
			changes, err = files.Commit()
		}
		for _, change := range changes {
			if !slices.ContainsFunc(result.Changes, func(c Change) bool { return c.Path == change.Path }) {
				result.Changes = append(result.Changes, change)
			}
		}
		return err
	}}

	report, err := run.Do(ctx)
	if !j.quiet {
		for _, notice := range report.Notices {
			w.say(j, w.shown(notice))
		}
		if viewsErr != nil {
			w.say(j, viewsErr.Error())
			report.Saved = slices.DeleteFunc(report.Saved, func(file engine.Saved) bool { return store.InViews(file.Path) })
		}
		w.noticeSaved(report.Saved, j.dryRun)
	}
	if env.Decided != nil && !j.dryRun {
		w.remember(*env.Decided)
	}
	for i := range result.Changes {
		result.Changes[i].Path = w.shown(result.Changes[i].Path)
	}
	result.Memory = w.shown(j.facts.Memory)
	report.Facts.Watch = j.policy.Watched("steps")
	result.Paths = w.paths(j.policy, &report.Facts, viewsErr == nil && !slices.ContainsFunc(report.Outcomes, func(step Step) bool {
		return step.Step == outputs.PlanView && step.Status == engine.Failed
	}))
	result.take(report)
	if j.choices.Trial {
		result.Estimate = &env.Estimate
	} else if model := report.Facts.Model; model.On {
		result.Model = &ModelUse{Kept: len(model.Fresh), Dropped: model.Dropped, Open: []OpenRequest{}}
	}
	return result, err
}

// take fills in the parts that the run got as far as.
func (r *Result) take(report *engine.Report) {
	known := &report.Facts
	r.Steps, r.findings = report.Outcomes, report.Findings
	r.Intent = some(&known.Intent, known.Intent.Name != "")
	r.Scan = some(&known.Scan, known.Scan.ProjectType != "")
	r.Map = some(&known.Map, known.Map.Name != "")
	r.Work = some(&known.Work, known.Work.Files != nil)
	r.Plan = some(&known.Plan, known.Plan.Session != "")
	r.Topology = some(&known.Topology, known.Topology.Self.Name != "")
	r.Proposal = some(&known.Proposal, known.Proposal.File != "")
}

func some[T any](part *T, made bool) *T {
	if made {
		return part
	}
	return nil
}

// say gives a notice once in a job.
func (w *Workspace) say(j *job, notice string) {
	if !slices.Contains(j.said, notice) {
		j.said = append(j.said, notice)
		w.opts.Notice(notice)
	}
}

// noticeSaved names each file that was removed, and says in one line which were copied before they were replaced.
func (w *Workspace) noticeSaved(all []engine.Saved, dryRun bool) {
	var saved []engine.Saved
	for _, file := range all {
		switch name := text.OneLine(w.shown(file.Path)); {
		case !file.Removed:
			saved = append(saved, file)
		case dryRun: // its list of changes has them
		case file.Copy == "":
			w.noticef("removed %s, which an earlier run wrote", name)
		default:
			w.noticef("removed %s, which is out of date; a copy is in %s", name, file.Copy)
		}
	}
	if len(saved) == 0 {
		return
	}
	files, where := w.shown(saved[0].Path), "a copy is in "+saved[0].Copy
	if len(saved) > 1 {
		files, where = files+" and "+text.Count(len(saved)-1, "other file"), "copies are under "+store.Local+"/saved/"
	}
	if dryRun {
		where = "a real run saves it first"
	}
	w.noticef("%s held text that runner had not written here; %s", files, where)
}

// update changes a record under the lock, and runs the steps that keep its views in step.
func (w *Workspace) update(ctx context.Context, p *policy.Policy, change func(files *store.Overlay) error) error {
	j, err := w.newJob("update", MapOptions{})
	if err != nil {
		return err
	}
	j.policy, j.choices.Space = p, w.opts.Space
	recorded := false
	j.locked = func(files *store.Overlay) error {
		if err := change(files); err != nil {
			return err
		}
		if err := w.share(p, files); err != nil {
			return err
		}
		// The record is the master copy, so it does not wait for its views.
		_, err := files.Commit()
		recorded = err == nil
		return err
	}
	_, err = w.run(ctx, j)
	if failed, ok := errors.AsType[*store.CommitError](err); ok && recorded {
		return fmt.Errorf("%w; the change is recorded, but the files that show it are behind: %s, then run `runner apply`", failed.Cause, store.Remedy)
	}
	return err
}

func (w *Workspace) filesFor(ctx context.Context, j *job) (files *store.Overlay, release func(), err error) {
	if j.dryRun {
		files, err = w.view(j.disk)
		return files, func() {}, err
	}
	return w.write(ctx, j.disk)
}
