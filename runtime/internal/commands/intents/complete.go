package intents

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// errUnproved refuses a change that would complete unproved work. Each command adds its own way out.
var errUnproved = errors.New("that would complete work that is not proved")

// updateStages changes the active record's stages. If that completes it, its required stages must be approved, and
// its work must be proved, unless unprovedReason says why it need not be.
func updateStages(
	ctx context.Context,
	w *workspace.Workspace,
	unprovedReason string,
	do func(*policy.Policy, *record.Record) error,
) (*ListedIntent, error) {
	return update(ctx, w, "", func(p *policy.Policy, _ *record.Space, r *record.Record) error {
		wasCompleted := r.Status() == record.Completed
		if err := do(p, r); err != nil || wasCompleted || r.Status() != record.Completed {
			return err
		}
		if findings := unapproved(p, r); len(findings) > 0 {
			return fmt.Errorf("that would complete the work, but %s", findings[0].Message)
		}
		var missing string
		switch checked, err := prove.CheckDone(ctx, w, true); { // a task that was given up has its reason
		case err != nil:
			missing = err.Error()
		case len(checked.Findings) > 0:
			missing = checked.Findings[0].Message
		default:
			return nil
		}
		if unprovedReason == "" {
			return fmt.Errorf("%w (%s)", errUnproved, missing)
		}
		r.LogUnproved(missing, unprovedReason)
		w.Noticef("the work is not proved; the audit log says so, with your reason")
		return ctx.Err()
	})
}

// unapproved names each required stage that is still open.
func unapproved(p *policy.Policy, r *record.Record) []facts.Finding {
	findings := []facts.Finding{}
	for _, row := range r.Required(p) {
		why := "is required"
		if _, known := p.Stages[row.Slug]; !known {
			why = "is in the record's plan, though not in this policy"
		}
		message := fmt.Sprintf("the stage %s %s; do it, and run `runner stage approve %[1]s`", row.Slug, why)
		findings = append(findings, facts.Finding{Path: r.StatePath(), Line: row.Line(), Message: message})
	}
	return findings
}

// tasksEnded says that each task has passed on the working tree, or was given up.
func tasksEnded(progress *facts.Plan) bool {
	isOpen := func(task facts.Task) bool { return task.Status == facts.Failing || task.Stale }
	return progress != nil && !slices.ContainsFunc(progress.Tasks, isOpen)
}
