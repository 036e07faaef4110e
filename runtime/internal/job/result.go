package job

import (
	"slices"

	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// follow makes the result of a later pass that of the whole run.
func (r *Result) follow(earlier *Result) {
	if earlier == nil {
		return
	}
	if r.Intent != nil && earlier.Intent != nil {
		r.Intent.Created = earlier.Intent.Created
	}
	r.Changes = slices.Insert(slices.DeleteFunc(r.Changes, func(later store.Change) bool {
		return slices.ContainsFunc(earlier.Changes, func(c store.Change) bool { return c.Path == later.Path })
	}), 0, earlier.Changes...)
}

// Paths says where the policy puts a run's main files, whether or not the run wrote them.
type Paths struct {
	// Map and Topology are the first pages of each, and Plan is the view of the plan.
	Map, Topology, Plan string
}

func pathsOf(w *workspace.Workspace, p *policy.Policy, known *facts.Facts, viewsWritten bool) Paths {
	data, planPage := known.Data(), outputs.PlanView
	if _, written := p.Writer(planPage); !written || !p.Views || !viewsWritten {
		planPage = outputs.RecordPlan
	}
	return Paths{
		Map: w.DisplayPath(
			data.Output(outputs.MapPage),
		),
		Topology: w.DisplayPath(data.Output(outputs.TopologyPage)),
		Plan:     w.DisplayPath(data.Output(planPage)),
	}
}

// Result is what a run of the policy's steps did. After an error it holds what was committed.
type Result struct {
	DryRun bool `json:"dryRun"`
	// Intent is nil if the run has no record.
	Intent *facts.Intent `json:"intent,omitempty"`
	Scan   *abi.Scan     `json:"scan,omitempty"`
	// Map is nil if the run made none, and Memory is the folder that holds its pages.
	Map    *abi.Map `json:"map,omitempty"`
	Memory string   `json:"memory"`
	// Work and Plan are nil if the run has none.
	Work *facts.Work `json:"work,omitempty"`
	Plan *facts.Plan `json:"plan,omitempty"`
	// SetupDue says that the plan's commands need a step that setup has not run here.
	SetupDue bool `json:"setupDue,omitempty"`
	// Topology and Proposal are nil if the run made none.
	Topology *facts.Topology    `json:"topology,omitempty"`
	Proposal *proposal.Proposal `json:"proposal,omitempty"`
	// Estimate is set if a model was chosen, and Model once the run was approved.
	Estimate *facts.Estimate  `json:"estimate,omitempty"`
	Model    *ModelUse        `json:"model,omitempty"`
	Steps    []engine.Outcome `json:"steps"`
	Changes  []store.Change   `json:"changes"`
	Paths    Paths            `json:"-"`
	// Findings are those of a check, and Replanned the changes of a replan.
	Findings  []facts.Finding `json:"-"`
	Replanned []facts.Change  `json:"-"`
}

func resultOf(w *workspace.Workspace, j *Job, report *engine.Report, changes []store.Change, viewsErr error) *Result {
	result := &Result{DryRun: j.DryRun, Memory: w.DisplayPath(j.Facts.Memory), Changes: changes}
	for i, change := range changes {
		result.Changes[i].Path = w.DisplayPath(change.Path)
	}
	planViewFailed := slices.ContainsFunc(report.Outcomes, func(step engine.Outcome) bool {
		return step.Step == outputs.PlanView && step.Status == engine.Failed
	})
	report.Facts.Watch = j.Policy.Watched("steps")
	result.Paths = pathsOf(w, j.Policy, &report.Facts, viewsErr == nil && !planViewFailed)
	result.take(report)
	if j.Choices.Trial {
		result.Estimate = &report.Facts.Estimate
	} else if model := report.Facts.Model; model.On {
		result.Model = &ModelUse{Kept: len(model.Fresh), Dropped: model.Dropped, Open: []exchange.Open{}}
	}
	return result
}

// take fills in the parts that the run got as far as.
func (r *Result) take(report *engine.Report) {
	known := &report.Facts
	r.Steps, r.Findings = report.Outcomes, report.Findings
	r.Replanned = known.Replanned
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
