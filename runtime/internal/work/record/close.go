package record

import (
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/pipeline/policy"
)

// Staged says that somebody has moved one of the optional stages that follow initialization.
func (r *Record) Staged(p *policy.Policy) bool {
	return slices.ContainsFunc(r.State.Rows(), func(row Row) bool {
		moved := row.Mark != NotStarted && row.Mark != Working
		approvedAsRequired := row.Mark == Finished && p.Requires(row.Slug)
		return row.Phase != policy.Phases[0] && moved && !approvedAsRequired
	})
}

// Required returns the open stages that must be approved before the work is completed.
func (r *Record) Required(p *policy.Policy) []Row {
	return slices.DeleteFunc(r.State.Rows(), func(row Row) bool { return !row.Open() || !p.Requires(row.Slug) })
}

// LogUnproved records what was missing from the proof of completed work, and why the user accepted that.
func (r *Record) LogUnproved(missing, reason string) {
	r.log("COMPLETED_UNPROVED", "Details", missing, "Reason", reason)
}

// Close completes the work, and returns the stages that it skipped for the reason. It approves none.
// The stages that were never started get no events of their own: the current stage's event names them.
func (r *Record) Close(p *policy.Policy, reason string) (skipped []string, err error) {
	if r.Status() == Completed {
		return nil, nil
	}
	current, err := r.take(p, "")
	if err != nil || current.Slug == "" {
		return nil, err
	}
	for row, found := current, true; found; row, found = r.Due(p) {
		if row.Mark == Waiting {
			return nil, fmt.Errorf("%s waits for approval; run `runner stage approve` or `runner stage reject` first", row.Slug)
		}
		r.State.mark(row, Passed)
		r.State.setAll(title(row.Phase), "Verified", "Current Stage", row.Slug,
			"Lifecycle Phase", strings.ToUpper(row.Phase), "Active Agent", p.Stage(row.Slug).Agent)
		skipped = append(skipped, row.Slug)
	}
	r.log("STAGE_SKIPPED", "Stage", current.Slug, "Reason", reason, "Skip Kind", "conditional-runtime",
		"Also Skipped", strings.Join(skipped[1:], ", "))
	r.complete(Row{Slug: skipped[len(skipped)-1], Phase: current.Phase}, reason)
	for _, phase := range policy.Phases {
		done := slices.ContainsFunc(r.State.Rows(), func(row Row) bool { return row.Phase == phase && row.Mark == Finished })
		if done {
			r.State.set(title(phase), "Verified")
		} else {
			r.State.set(title(phase), "Skipped")
		}
	}
	return skipped, nil
}
