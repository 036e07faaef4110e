package tasks

import (
	"fmt"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// BriefOf returns a record's brief, or nil if it has none.
func BriefOf(
	w *workspace.Workspace,
	p *policy.Policy,
	files *store.Overlay,
	r *record.Record,
) (name string, data []byte, err error) {
	known := w.PathFacts(p)
	known.Intent, known.Request = r.Facts(), r.Request()
	known.Scope = known.Intent.Scope
	if p != nil {
		if progress, _ := plan.Read(files, r.Path()); progress != nil { // a damaged plan does not hide the brief
			known.Plan = *progress
		}
	}
	return outputs.ReadForIntent(files, known, outputs.Brief)
}

// Brief is the active intent's brief.
type Brief struct {
	Intent string `json:"intent"`
	Path   string `json:"path"`
	// Text is Markdown.
	Text string `json:"text"`
}

// ReadBrief reads the active intent's brief, as the latest Apply wrote it.
func ReadBrief(w *workspace.Workspace) (*Brief, error) {
	files, err := w.View(w.FS)
	if err != nil {
		return nil, err
	}
	active, err := w.ActiveRecord(files)
	if err != nil {
		return nil, err
	}
	name, data, err := BriefOf(w, w.PolicyForPaths(), files, active)
	brief := &Brief{Intent: active.Name, Path: name}
	if data == nil && err == nil {
		err = fmt.Errorf("%s has no brief yet; `runner apply` writes it", active.Name)
	}
	brief.Text = text.LF(text.Decode(data))
	return brief, err
}
