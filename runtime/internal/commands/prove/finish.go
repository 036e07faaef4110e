package prove

import (
	"context"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/verdict"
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
	OK       bool                  `json:"ok"`
	Findings []facts.Finding       `json:"findings"`
	Intent   *intents.ListedIntent `json:"intent"`
	facts.Judgement
	// Trailers are the lines that a commit needs for prove to give the same verdict.
	Trailers []string `json:"trailers"`
	// SkippedStages are those that nobody had approved or skipped.
	SkippedStages []string `json:"skippedStages"`
	// Summary is Markdown for a pull request.
	Summary string `json:"summary"`
}

// Finish closes the active intent's record if its work is proved, and words it for a pull request.
func Finish(ctx context.Context, w *workspace.Workspace, opts FinishOptions) (*Finished, error) {
	checked, err := CheckDone(ctx, w, opts.AllowSkips)
	if err != nil {
		return nil, err
	}
	finished := &Finished{OK: len(checked.Findings) == 0, Findings: checked.Findings, SkippedStages: []string{}}
	finished.Trailers, finished.Review = []string{}, []verdict.Entry{}
	if checked.verdict != nil {
		finished.Judgement = judgementOf(checked.desk.policy, checked.verdict)
		finished.Trailers = text.NotNil(checked.desk.trailers(checked.verdict))
	}
	if !finished.OK {
		return finished, nil
	}
	reason := "Not approved as a stage: the work was proved by its tasks, and closed with runner finish"
	if len(checked.Skipped) > 0 {
		reason = "Not approved as a stage: the work was closed with runner finish, with some of its tasks given up"
	}
	finished.Intent, err = intents.Update(ctx, w, "", func(p *policy.Policy, _ *record.Space, r *record.Record) error {
		progress := checked.desk.progress
		known := w.PathFacts(p)
		known.Intent, known.Request, known.Plan = r.Facts(), r.Request(), *progress
		known.Scope = known.Intent.Scope
		// Worded first, so that a mistake in a team's template leaves the record open.
		summary := summarize(p, checked.verdict, progress.Tasks)
		summary.Next = "" // the user has accepted any skip
		if finished.Summary, err = p.Render(policy.SummaryTemplate, known.Data().WithSummary(summary)); err != nil {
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
