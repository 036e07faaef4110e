package record

import (
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/pipeline/policy"
)

// Staged says that somebody has moved one of the stages that follow initialization.
func (r *Record) Staged() bool {
	return slices.ContainsFunc(r.State.Rows(), func(row Row) bool {
		return row.Phase != policy.Phases[0] && row.Mark != NotStarted && row.Mark != Working
	})
}

// Close completes the work, and returns the stages that it skipped for the reason. It approves none.
// The stages that were never started get no events of their own: the current stage's event names them.
func (r *Record) Close(p *policy.Policy, reason string) (skipped []string, err error) {
	if r.Status() == Completed {
		return nil, nil
	}
	lists := r.annotatedLists()
	current, err := r.take(p, "")
	if err != nil || current.Slug == "" {
		return nil, err
	}
	replanned := false
	for row, found := current, true; found; row, found = r.Due(p) {
		if row.Mark == Waiting {
			return nil, fmt.Errorf("%s waits for approval; run `runner stage approve` or `runner stage reject` first", row.Slug)
		}
		// AI-DLC lets a stage that is not conditional be skipped only once it has left the plan.
		if stage, known := p.Stages[row.Slug]; known && !stage.Skippable {
			r.State.plan(row, false)
			replanned = true
		}
		r.State.mark(row, Passed)
		r.State.setAll(title(row.Phase), "Verified", "Current Stage", row.Slug,
			"Lifecycle Phase", strings.ToUpper(row.Phase), "Active Agent", p.Stage(row.Slug).Agent)
		skipped = append(skipped, row.Slug)
	}
	if !replanned {
		lists = ""
	}
	r.log("STAGE_SKIPPED", "Stage", current.Slug, "Reason", reason, "Skip Kind", "conditional-runtime",
		"Also Skipped", strings.Join(skipped[1:], ", "), "Earlier Lists", lists)
	r.complete(Row{Slug: skipped[len(skipped)-1], Phase: current.Phase}, reason)
	if replanned {
		r.replanned(p, slices.Clone)
	}
	for _, phase := range policy.Phases {
		done := slices.ContainsFunc(r.State.Rows(), func(row Row) bool { return row.Phase == phase && row.Mark == Finished })
		if !done {
			r.State.set(title(phase), "Skipped")
		}
	}
	return skipped, nil
}
