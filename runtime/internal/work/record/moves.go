package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// Due returns the stage to work on. That is the current one, unless a change of plan has dropped it,
// or has brought back an earlier one whose condition was false.
func (r *Record) Due(p *policy.Policy) (Row, bool) {
	rows := r.State.Rows()
	current := slices.IndexFunc(rows, func(row Row) bool { return row.Slug == r.State.Get("Current Stage") })
	for i, row := range rows {
		restored := row.Mark == NotStarted && p.Stage(row.Slug).When != "" && r.Facts().TypeFromUser && r.BeforeConstruction()
		if row.Open() && (i >= current || restored) && r.Status() != Completed {
			return row, true
		}
	}
	return Row{}, false
}

// BeforeConstruction says that the work is unfinished, and that no code has been planned or written for it.
func (r *Record) BeforeConstruction() bool {
	const construction = 3
	return r.Status() == Running && !slices.ContainsFunc(r.State.Rows(), func(row Row) bool {
		return slices.Index(policy.Phases, row.Phase) >= construction && row.Mark != NotStarted
	})
}

// take makes the due stage the current one. If the user named a stage, it must be that one.
func (r *Record) take(p *policy.Policy, named string) (Row, error) {
	if err := r.Writable(); err != nil {
		return Row{}, err
	}
	due, found := r.Due(p)
	switch {
	case r.Status() == Archived:
		return due, fmt.Errorf("%s is archived; bring it back with `runner intent unarchive %s`", r.Name, r.Name)
	case r.Status() == Completed:
		return due, fmt.Errorf("%s is completed; "+
			"start new work with `runner apply`, or add stages with `runner intent rescope`", r.Name)
	case found && named != "" && !strings.EqualFold(named, due.Slug):
		return due, fault.Usage("the stage that is due is %s, not %s; stages go in order", due.Slug, named)
	}
	r.settle(p)
	due, _ = r.State.Row(due.Slug)
	return due, nil
}

// settle carries out what a change of plan has left to do.
func (r *Record) settle(p *policy.Policy) {
	current, _ := r.State.Row(r.State.Get("Current Stage"))
	due, found := r.Due(p)
	if found && due.Slug == current.Slug && current.Mark != NotStarted {
		return
	}
	switch {
	case current.Open():
		r.State.mark(current, NotStarted)
	case !current.ended():
		r.pass(current, "The plan no longer has this stage", "conditional-runtime")
	}
	r.moveOn(p, current, "")
}

// Approve finishes the due stage and starts the next. It returns the stage, which is empty if a
// change of plan had left none. A required stage may be named out of turn, so that it can be approved
// without the optional ones before it. The reason is optional.
func (r *Record) Approve(p *policy.Policy, named, reason string) (string, error) {
	if row, found := r.requiredOutOfTurn(p, named); found {
		if err := r.changeable(); err != nil {
			return "", err
		}
		r.approve(p, row, reason)
		r.State.set("Next Stage", r.State.after(r.State.Get("Current Stage")))
		return row.Slug, nil
	}
	row, err := r.take(p, named)
	if err != nil || row.Slug == "" {
		return "", err
	}
	r.approve(p, row, reason)
	r.moveOn(p, row, "")
	return row.Slug, nil
}

func (r *Record) requiredOutOfTurn(p *policy.Policy, named string) (Row, bool) {
	due, _ := r.Due(p)
	for _, row := range r.Required(p) {
		if strings.EqualFold(named, row.Slug) && row.Slug != due.Slug && r.Status() != Completed {
			return row, true
		}
	}
	return Row{}, false
}

func (r *Record) approve(p *policy.Policy, row Row, reason string) {
	switch row.Mark {
	case NotStarted, Working:
		r.log("STAGE_AWAITING_APPROVAL", "Stage", row.Slug, "Recovered", "true")
	case Reworking:
		r.log("STAGE_AWAITING_APPROVAL", "Stage", row.Slug, "Details", "Re-entering gate after revision")
	}
	r.log("GATE_APPROVED", "Stage", row.Slug, "User Input", "Approve", "Reason", reason)
	r.log("STAGE_COMPLETED", "Stage", row.Slug, "Details", "Stage "+p.Stage(row.Slug).Name+" approved by gate")
	r.State.mark(row, Finished)
	r.State.set("Last Completed Stage", row.Slug)
	r.recount()
}

// Reject sends the due stage back for rework.
func (r *Record) Reject(p *policy.Policy, named, reason string) (string, error) {
	row, err := r.take(p, named)
	if err != nil || row.Slug == "" {
		return "", err
	}
	if row.Mark == Reworking {
		r.log("STAGE_AWAITING_APPROVAL", "Stage", row.Slug, "Details", "Re-entering gate after revision")
	}
	revisions, _ := strconv.Atoi(r.State.Get("Revision Count")) // an unreadable count starts again
	r.State.set("Revision Count", strconv.Itoa(revisions+1))
	r.State.mark(row, Reworking)
	r.log("GATE_REJECTED", "Stage", row.Slug, "Feedback", reason)
	r.log("STAGE_REVISING", "Stage", row.Slug, "Revision count", strconv.Itoa(revisions+1), "Feedback", reason)
	return row.Slug, nil
}

// Skip passes over the due stage, if the policy lets it be skipped, and starts the next.
// The current stage may be named instead, and always skipped, once it has left the plan.
func (r *Record) Skip(p *policy.Policy, named, reason string) (string, error) {
	current, _ := r.State.Row(r.State.Get("Current Stage"))
	if strings.EqualFold(named, current.Slug) && !current.Execute &&
		!current.ended() && r.Status() == Running && r.Writable() == nil {
		r.pass(current, reason, "conditional-runtime")
		r.moveOn(p, current, reason)
		return current.Slug, nil
	}
	row, err := r.take(p, named)
	if err != nil || row.Slug == "" {
		return "", err
	}
	if stage, known := p.Stages[row.Slug]; known && !stage.Skippable {
		return "", fmt.Errorf("%s cannot be skipped; "+
			"approve it, choose a scope without it, or set stages: %q: skippable: true in the policy", row.Slug, row.Slug)
	}
	r.pass(row, reason, "conditional-runtime")
	r.moveOn(p, row, reason)
	return row.Slug, nil
}

func (r *Record) pass(row Row, reason, kind string) {
	r.State.mark(row, Passed)
	r.log("STAGE_SKIPPED", "Stage", row.Slug, "Reason", reason, "Skip Kind", kind)
}

// moveOn starts the stage that is due after one has ended, or completes the work.
func (r *Record) moveOn(p *policy.Policy, from Row, skipReason string) {
	next, found := r.Due(p)
	if !found {
		r.complete(from, skipReason)
		return
	}
	if next.line > from.line && next.Phase != from.Phase {
		r.logBoundary(from.Phase, next.Phase)
		r.State.set(title(from.Phase), "Verified")
	}
	r.start(p, next)
}

func (r *Record) start(p *policy.Policy, row Row) {
	stage := p.Stage(row.Slug)
	r.log("STAGE_STARTED", "Stage", row.Slug, "Agent", stage.Agent)
	r.State.mark(row, Working)
	r.State.setAll(title(row.Phase), "Active", "Lifecycle Phase", strings.ToUpper(row.Phase),
		"Current Stage", row.Slug, "In Progress", row.Slug, "Active Agent", stage.Agent,
		"Next Stage", r.State.after(row.Slug), "Status", Running, "Next Action", "Execute "+stage.Name)
}

func (r *Record) complete(last Row, skipReason string) {
	finished, _ := r.State.Count()
	scope := r.State.Get("Scope")
	details := fmt.Sprintf("Scope: %s, %d stages completed", scope, finished)
	if skipReason != "" {
		details = fmt.Sprintf("Scope: %s, final stage %s skipped", scope, last.Slug)
	}
	r.log("PHASE_COMPLETED", "From phase", last.Phase, "To phase", "(end)", "Stages completed", strconv.Itoa(finished))
	r.log("PHASE_VERIFIED", "Phase boundary", last.Phase+" → end")
	r.log("WORKFLOW_COMPLETED", "Scope", scope, "Details", details, "Reason", skipReason)
	r.State.setAll(title(last.Phase), "Verified", "Status", Completed,
		"In Progress", "none", "Next Stage", "none", "Next Action", "Workflow complete")
}

func (r *Record) recount() {
	finished, total := r.State.Count()
	r.State.setAll("Completed", strconv.Itoa(finished), "Total Stages", strconv.Itoa(total))
}
