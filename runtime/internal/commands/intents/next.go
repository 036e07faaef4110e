package intents

import (
	"context"
	"path"
	"slices"

	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// The kinds of next step.
const (
	StepFixPlan = "fix-plan"
	StepSetup   = "setup"
	StepTask    = "task"
	StepVerify  = "verify"
	StepFinish  = "finish"
	StepSkips   = "finish-with-skips"
	StepStage   = "stage"
)

// Next is what to do now for the active intent.
type Next struct {
	// Step is the one thing to do. It is empty once the work is completed.
	Step   string       `json:"step"`
	Intent ListedIntent `json:"intent"`
	// Tasks are those that are ready or stale.
	Tasks []facts.Task `json:"tasks"`
	// Findings say why the change is not proved, though no task is open.
	Findings []facts.Finding `json:"findings"`
	// Stage is nil once the work is completed.
	Stage *NextStage `json:"stage"`
	// ReadOnly says that the record is damaged or of another version, so that no stage can move.
	ReadOnly bool `json:"readOnly"`
}

// FindNext says which tasks are ready, and which stage is due. It writes nothing but a local mark, once
// it has said that a greenfield project has gained code.
func FindNext(ctx context.Context, w *workspace.Workspace) (*Next, error) {
	files, err := w.View(w.FS)
	if err != nil {
		return nil, err
	}
	active, err := w.ActiveRecord(files)
	if err != nil {
		return nil, err
	}
	p, err := w.ActivePolicy()
	if err != nil {
		return nil, err
	}
	next := &Next{Intent: describe(active, true), Tasks: []facts.Task{}, Findings: []facts.Finding{}}
	if err := active.Writable(); err != nil {
		next.ReadOnly = true
		w.Options.Notice(err.Error())
	}
	progress, err := tasks.CurrentPlan(ctx, w, p, active.Path())
	unreadable := err != nil
	if unreadable {
		progress = nil
		w.Options.Notice(err.Error())
	} else if progress != nil {
		next.Tasks = slices.DeleteFunc(
			slices.Clone(progress.Tasks),
			func(task facts.Task) bool { return !task.Ready && !task.Stale },
		)
	}
	if due, found := active.Due(p); found {
		next.Stage = describeStage(w, p, files, active, due)
	}
	next.Step = next.step(p, progress, active)
	switch {
	case unreadable && next.Step == StepStage && !active.Staged(p):
		next.Step = StepFixPlan
	case next.Step == StepTask && setup.ReadState(w.FS).Due && !slices.ContainsFunc(progress.Tasks, hasRun):
		next.Step = StepSetup
	case next.Step == StepFinish:
		if err := next.checkFinish(ctx, w, p, active); err != nil {
			return nil, err
		}
	}
	return next, noticeNewCode(ctx, w, p, active)
}

// checkFinish changes the step to whatever finish would ask for.
func (n *Next) checkFinish(ctx context.Context, w *workspace.Workspace, p *policy.Policy, r *record.Record) error {
	checked, err := prove.CheckDone(ctx, w, true)
	if err != nil {
		return err
	}
	switch required := r.Required(p); {
	case len(checked.Findings) > 0:
		n.Step, n.Findings = StepVerify, checked.Findings
	case len(required) > 0:
		n.Step, n.Stage = StepStage, describeStage(w, p, r.Files(), r, required[0])
	case checked.HasSkips():
		n.Step = StepSkips
	}
	return nil
}

// hasRun reports whether a task's command has worked, as it does once the user has installed things by hand.
func hasRun(task facts.Task) bool { return task.SeenRed || task.Status == facts.Passing }

// step follows the tasks, unless the user is working through the stages. Even then, the tasks are
// what Construction consists of.
func (n *Next) step(p *policy.Policy, progress *facts.Plan, r *record.Record) string {
	written := n.Stage != nil && !n.Stage.shared &&
		slices.ContainsFunc(n.Stage.Produces, func(a Artifact) bool { return a.Exists })
	// Another stage than the current one is due only if the user has changed which stages run.
	staged := n.Stage != nil && (progress == nil || r.Staged(p) || written || n.Stage.Stage != r.Facts().Stage)
	switch {
	case staged && (len(n.Tasks) == 0 || r.BeforeConstruction() || n.Stage.Feedback != ""):
		return StepStage
	case slices.ContainsFunc(n.Tasks, func(task facts.Task) bool { return task.Ready }):
		return StepTask
	case n.Stage == nil:
		return ""
	case len(n.Tasks) > 0:
		return StepVerify
	}
	return StepFinish
}

// noticeNewCode says, once, that work which was scanned as greenfield has code now.
func noticeNewCode(ctx context.Context, w *workspace.Workspace, p *policy.Policy, r *record.Record) error {
	intent := r.Facts()
	mark := path.Join(store.Local, "told", intent.Space, intent.Name)
	if intent.ProjectType != abi.Greenfield || intent.TypeFromUser || !r.BeforeConstruction() {
		return nil
	}
	if told, err := store.ReadLocal(w.FS, mark); told != nil || err != nil {
		return err
	}
	scanner, err := w.Scanner()
	if err != nil {
		return err
	}
	scan, err := scanner.Scan(ctx, w.FS, abi.ScanRequest{Tree: w.Tree(p)})
	if err == nil && scan.ProjectType == abi.Brownfield {
		w.Noticef(
			"this work began with no code, and there is some now; to have the plan take it in, run `runner reclassify brownfield`",
		)
		_ = store.WriteLocal(w.FS, mark, []byte{}) // in a read-only folder it is said again
	}
	return err
}
