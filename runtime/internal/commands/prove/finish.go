package prove

import (
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/verdict"
)

// Judgement is the verdict on the change. It is empty if there is no plan to judge by.
func (c *Checked) Judgement() facts.Judgement {
	if c.verdict == nil {
		return facts.Judgement{Review: []verdict.Entry{}, Strength: verdict.Strength{Hunks: []verdict.TriedHunk{}}}
	}
	return judgementOf(c.desk.policy, c.verdict)
}

// HasSkips says that a task was given up or the test was waived, which the user must accept.
func (c *Checked) HasSkips() bool {
	return len(c.Skipped) > 0 || c.verdict != nil && c.verdict.Outcome == verdict.Waived
}

// Trailers lists the lines that a commit needs for prove to give the same verdict.
func (c *Checked) Trailers() []string {
	if c.verdict == nil {
		return []string{}
	}
	return text.NotNil(c.desk.trailers(c.verdict))
}

// PullRequest words work that is done as Markdown.
func (c *Checked) PullRequest(p *policy.Policy, known *facts.Facts) (string, error) {
	known.Plan = *c.desk.progress
	summary := summarize(p, c.verdict, known.Plan.Tasks)
	summary.Next = "" // the user has accepted any skip
	return p.Render(policy.SummaryTemplate, known.Data().WithSummary(summary))
}
