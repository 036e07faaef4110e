// Package engine runs the steps that a policy declares. It knows no step and no verb by name.
package engine

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// The ways in which a step ends.
const (
	Done    = "done"
	Skipped = "skipped"
	Failed  = "failed"
)

// Outcome is how one step ended.
type Outcome struct {
	Step   string `json:"step"`
	Status string `json:"status"`
	Error  string `json:"error,omitempty"`
}

// Report is what a run did, as far as it got.
type Report struct {
	Facts    facts.Facts
	Outcomes []Outcome
	Notices  []string
	Saved    []Saved
	Findings []facts.Finding
	// Committed names the commit points that were passed.
	Committed []string
}

// Run is one pass through the steps of the command that Facts names.
type Run struct {
	Policy *policy.Policy
	Verbs  map[string]Verb
	Facts  facts.Facts
	Files  *store.Overlay
	// Commit is called at each commit point that has a step which ran.
	Commit func() error
}

// task is a step's state in a run. Other tasks read it only after finished is closed.
type task struct {
	step     *policy.Compiled
	finished chan struct{}
	status   string
	addFacts AddFacts
	wrote    []string
	notices  []string
	saved    []Saved
	findings []facts.Finding
	err      error
}

// Do runs the steps of each commit point side by side, as their needs allow, and then commits.
// The report is valid even with an error.
func (r *Run) Do(ctx context.Context) (*Report, error) {
	r.Facts = r.Policy.Prepare(r.Facts)
	r.Facts.Lists = new(facts.Lists)
	report := &Report{Facts: r.Facts}
	steps, err := r.Policy.Pipeline()
	if err != nil {
		return report, err
	}
	tasks := map[string]*task{}
	for _, step := range steps {
		tasks[step.Name] = &task{step: step, finished: make(chan struct{}), status: Skipped}
	}
	if err := r.checkReachable(steps); err != nil {
		return report, err
	}
	for _, point := range r.Policy.Commits {
		var batch []*task
		for _, step := range steps {
			if step.Commit == point && !slices.Contains(report.Committed, point) {
				batch = append(batch, tasks[step.Name])
			}
		}
		if err := r.runBatch(ctx, batch, tasks, report); err != nil {
			return report, err
		}
		report.Committed = append(report.Committed, point)
	}
	report.Notices = append(report.Notices, r.leftOut(steps, tasks)...)
	return report, nil
}

func (r *Run) runBatch(ctx context.Context, batch []*task, tasks map[string]*task, report *Report) error {
	group, groupCtx := errgroup.WithContext(ctx)
	for _, t := range batch {
		group.Go(func() error {
			defer close(t.finished)
			if t.err = r.runTask(groupCtx, t, tasks); t.err == nil {
				return nil
			}
			t.status = Failed
			if t.step.OnFailure == "warn" && groupCtx.Err() == nil && !errors.Is(t.err, fault.ErrUsage) {
				t.notices = append(t.notices, t.err.Error())
				return nil
			}
			return t.err
		})
	}
	err := group.Wait()
	for _, t := range batch {
		if r.wanted(t.step) {
			outcome := Outcome{Step: t.step.Name, Status: t.status}
			if t.err != nil {
				outcome.Error = t.err.Error()
			}
			report.Outcomes = append(report.Outcomes, outcome)
		}
	}
	if err == nil {
		err = r.checkClashes(batch)
	}
	if err == nil {
		err = ctx.Err()
	}
	if err == nil && slices.ContainsFunc(batch, func(t *task) bool { return t.status == Done }) {
		err = r.Commit()
	}
	if err != nil {
		return err
	}
	for _, t := range batch {
		report.Notices = append(report.Notices, t.notices...)
		report.Saved = append(report.Saved, t.saved...)
		report.Findings = append(report.Findings, t.findings...)
		if t.addFacts != nil {
			t.addFacts(&report.Facts)
		}
	}
	return nil
}

func (r *Run) wanted(step *policy.Compiled) bool {
	return step.Enabled && slices.Contains(step.On, r.Facts.Command)
}

func (r *Run) runTask(ctx context.Context, t *task, tasks map[string]*task) error {
	known := r.Facts
	known.Watch = r.Policy.Watched("steps", t.step.Name)
	if template := r.Policy.Steps[t.step.Name].Template; r.Policy.IsSet("templates", template) {
		known.Watch = r.Policy.Watched("templates", template)
	}
	for _, name := range t.step.Earlier {
		<-tasks[name].finished
		if addFacts := tasks[name].addFacts; addFacts != nil {
			addFacts(&known)
		}
	}
	unmet := slices.ContainsFunc(t.step.Needs, func(name string) bool { return tasks[name].status != Done })
	stopped := slices.ContainsFunc(t.step.Earlier, func(name string) bool {
		return tasks[name].status == Failed && tasks[name].step.OnFailure != "warn"
	})
	if unmet || stopped || !r.wanted(t.step) || ctx.Err() != nil {
		return nil
	}
	items, err := r.items(t.step, known.Data())
	if err != nil || len(items) == 0 && t.step.Items == nil && !t.step.RemovesFiles() {
		return err
	}

	call := &Call{Step: t.step, Facts: &known, Items: items, Files: r.Files.Begin()}
	addFacts, err := r.Verbs[t.step.Verb](ctx, call)
	if err != nil {
		return err
	}
	call.Files.Keep()
	t.status, t.addFacts, t.wrote = Done, addFacts, call.Files.Touched()
	t.notices, t.saved, t.findings = call.notices, call.saved, call.findings
	// With no item, the step has only removed what it wrote before.
	if call.skipped || len(items) == 0 && t.step.Items == nil {
		t.status = Skipped
	}
	return nil
}

func (r *Run) items(step *policy.Compiled, data facts.Data) ([]facts.Data, error) {
	all, err := step.Items.Items(data)
	if err != nil {
		return nil, r.Policy.Mistake([]string{"steps", step.Name, "each"}, "%v", err)
	}
	var items []facts.Data
	for _, item := range all {
		holds, err := step.Condition.Holds(item)
		if err != nil {
			return nil, r.Policy.Mistake([]string{"steps", step.Name, "when"}, "%v", err)
		}
		if holds {
			items = append(items, item)
		}
	}
	return items, nil
}

// checkClashes refuses two steps that write one file in no set order.
func (r *Run) checkClashes(batch []*task) error {
	writer := map[string]string{}
	for _, t := range batch {
		for _, name := range t.wrote {
			if other, taken := writer[name]; taken && !slices.Contains(t.step.Earlier, other) {
				blamed := t.step.Name
				if !r.Policy.IsSet("steps", blamed) {
					blamed, other = other, blamed
				}
				return r.Policy.Mistake([]string{"steps", blamed, "to"}, "step %s writes %s too; name it in after, or write another file", other, name)
			}
			writer[name] = t.step.Name
		}
	}
	return nil
}
