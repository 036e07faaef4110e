package intents

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// NextStage is the stage that is due.
type NextStage struct {
	StageStatus
	Name      string `json:"name"`
	Agent     string `json:"agent"`
	Skippable bool   `json:"skippable"`
	// Required says that finish waits for its approval.
	Required bool `json:"required"`
	// Purpose is a sentence, and DoneWhen completes "It is done when". A user's stage may lack either.
	Purpose  string `json:"purpose"`
	DoneWhen string `json:"doneWhen"`
	// Feedback is the reason for which it was sent back, if it was.
	Feedback string     `json:"feedback"`
	Reads    []Artifact `json:"reads"`
	Produces []Artifact `json:"produces"`

	// shared says that its files belong to the space, so that earlier work may have written them.
	shared bool
}

// Artifact is a file that a stage reads or produces. A blank one counts as missing.
type Artifact struct {
	Path   string `json:"path"`
	Exists bool   `json:"exists"`
}

func describeStage(
	w *workspace.Workspace,
	p *policy.Policy,
	files *store.Overlay,
	r *record.Record,
	due record.Row,
) *NextStage {
	stage := p.Stage(due.Slug)
	stage.Phase = due.Phase
	next := &NextStage{
		StageStatus: StageStatus{Stage: due.Slug, Phase: due.Phase, State: stageStates[due.Mark]},
		Name:        stage.Name,
		Agent:       stage.Agent,
		Skippable:   stage.Skippable,
		Required:    p.Requires(due.Slug),
		Purpose:     stage.Purpose,
		DoneWhen:    stage.DoneWhen,
		Reads:       stageInputs(w, p, files, r, stage),
		Produces:    []Artifact{},
		shared:      stage.Shared,
	}
	for _, dir := range stageFolders(w, p, files, r, stage) {
		for _, name := range stage.Produces {
			next.Produces = append(next.Produces, findArtifact(p, files, dir, name))
		}
	}
	switch due.Mark {
	case record.NotStarted:
		next.State = stageStates[record.Working]
	case record.Reworking:
		next.Feedback = lastFeedback(r, due.Slug)
	}
	return next
}

// stageInputs lists the brief, and then the artifacts of other stages that a stage reads.
func stageInputs(
	w *workspace.Workspace,
	p *policy.Policy,
	files *store.Overlay,
	r *record.Record,
	stage policy.Stage,
) []Artifact {
	inputs := []Artifact{}
	if brief, data, _ := tasks.BriefOf(w, p, files, r); data != nil {
		inputs = append(inputs, Artifact{brief, true})
	}
	for _, maker := range p.Lifecycle() {
		row, _ := r.State.Row(maker.Slug)
		for _, dir := range stageFolders(w, p, files, r, maker) {
			for _, name := range slices.Concat(stage.Reads, stage.ReadsIfBrownfield, stage.MayRead) {
				produced := slices.Contains(maker.Produces, name)
				if !produced && !slices.Contains(maker.MayProduce, name) {
					continue
				}
				// What is missing is named only if the plan should have made it.
				expected := row.Mark == record.Finished && produced && !slices.Contains(stage.MayRead, name)
				if input := findArtifact(p, files, dir, name); input.Exists || expected {
					inputs = append(inputs, input)
				}
			}
		}
	}
	return inputs
}

func findArtifact(p *policy.Policy, files *store.Overlay, dir, name string) Artifact {
	file := path.Join(dir, cmp.Or(p.Artifacts[name], name+".md"))
	data, _ := files.Read(file) // one that cannot be read is not there to be used
	return Artifact{Path: file, Exists: strings.TrimSpace(text.Decode(data)) != ""}
}

// lastFeedback returns the reason for which a stage was last sent back.
func lastFeedback(r *record.Record, slug string) (feedback string) {
	events, _ := r.Events() // without a log there is no feedback to show
	for _, event := range events {
		if event.Name == "GATE_REJECTED" && event.Fields["Stage"] == slug {
			feedback = event.Fields["Feedback"]
		}
	}
	return feedback
}

// stageFolders returns where a stage's artifacts go. A unit is a folder of the phase that holds a stage's folder.
func stageFolders(
	w *workspace.Workspace,
	p *policy.Policy,
	files *store.Overlay,
	r *record.Record,
	stage policy.Stage,
) []string {
	if stage.Shared {
		return []string{path.Join(r.Path(), "../../codekb", cmp.Or(w.Options.Name, "project"))}
	}
	var folders []string
	if stage.PerUnit {
		units, _ := files.List(r.Path(stage.Phase)) // what cannot be listed holds no unit
		for _, unit := range units {
			inside, _ := files.List(r.Path(stage.Phase, unit))
			if slices.ContainsFunc(inside, func(name string) bool { return p.Stages[name].PerUnit }) {
				folders = append(folders, r.Path(stage.Phase, unit, stage.Slug))
			}
		}
	}
	if folders == nil {
		return []string{r.Path(stage.Phase, stage.Slug)}
	}
	return folders
}
