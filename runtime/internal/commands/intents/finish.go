package intents

import (
	"context"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// FinishOptions configure [Finish].
type FinishOptions struct {
	// AllowSkips accepts the tasks that were given up. The summary lists each.
	AllowSkips bool
}

// Finished is the end of a piece of work.
type Finished struct {
	// OK says that the work is proved and its record closed. Otherwise Findings says why not.
	OK       bool            `json:"ok"`
	Findings []facts.Finding `json:"findings"`
	Intent   *ListedIntent   `json:"intent"`
	facts.Judgement
	// Trailers are the lines that a commit needs for prove to give the same verdict.
	Trailers []string `json:"trailers"`
	// SkippedStages are those that nobody had approved or skipped.
	SkippedStages []string `json:"skippedStages"`
	// Summary is Markdown for a pull request.
	Summary string `json:"summary"`

	// Proved says that only the approval of a stage, if anything, is missing.
	Proved bool `json:"-"`
}

// Finish closes the active intent's record if its work is proved and its required stages are approved,
// and words it for a pull request.
func Finish(ctx context.Context, w *workspace.Workspace, opts FinishOptions) (*Finished, error) {
	checked, err := prove.CheckDone(ctx, w, opts.AllowSkips)
	if err != nil {
		return nil, err
	}
	finished := &Finished{
		Findings: checked.Findings, Proved: len(checked.Findings) == 0,
		Judgement: checked.Judgement(), Trailers: checked.Trailers(), SkippedStages: []string{},
	}
	if !finished.Proved {
		return finished, nil
	}
	reason := "Not approved as a stage: the work was proved by its tasks, and closed with runner finish"
	if len(checked.Skipped) > 0 {
		reason = "Not approved as a stage: the work was closed with runner finish, with some of its tasks given up"
	}
	finished.Intent, err = update(ctx, w, "", func(p *policy.Policy, _ *record.Space, r *record.Record) error {
		if r.Status() == record.Running {
			finished.Findings = unapproved(p, r)
		}
		if finished.OK = len(finished.Findings) == 0; !finished.OK {
			return nil
		}
		known := w.PathFacts(p)
		known.Intent, known.Request = r.Facts(), r.Request()
		known.Scope = known.Intent.Scope
		// Worded first, so that a mistake in a team's template leaves the record open.
		if finished.Summary, err = checked.PullRequest(p, known); err != nil {
			return err
		}
		skipped, err := r.Close(p, reason)
		finished.SkippedStages = text.NotNil(skipped)
		return err
	})
	if err != nil {
		return nil, err
	}
	return finished, nil
}
