package proof

import (
	"context"

	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

// takeBaseline runs in the workspace only while that is the base.
func (s *Session) takeBaseline(ctx context.Context, command testrun.Command) (*verdict.Run, error) {
	need := &verdict.Need{Command: command, Scenario: verdict.OnBase}
	if len(s.change.Files) == 0 {
		need.Scenario = s.judge.Current
	}
	r, err := s.observe(ctx, need)
	if err != nil || r.Unavailable != "" {
		return r, err
	}
	if need.Scenario == verdict.OnBase && command.Kind == testKind {
		if err := s.checkIsolation(ctx, command); err != nil {
			return unavailable(ctx, err)
		}
	}
	r.Unavailable = r.NoBaseline()
	return r, nil
}

// Baseline is what a gate says of the base.
type Baseline struct {
	Command testrun.Command `json:"command"`
	// Outcome is empty if the baseline could not be taken, and Problem then says why.
	Outcome testrun.Outcome `json:"outcome"`
	Problem string          `json:"problem"`
	// Passed counts tests, and Findings those of a linter. Failing names the tests that fail, and what does not load.
	Passed   int      `json:"passed"`
	Findings int      `json:"findings"`
	Failing  []string `json:"failing"`
	// Output is the end of what a command printed that failed without naming a test or a finding.
	Output  string           `json:"output"`
	Rewrite *verdict.Rewrite `json:"rewrite,omitempty"`
}

// TakeBaseline runs a gate on the base, to show what fails there. No verdict rests on it.
func (s *Session) TakeBaseline(ctx context.Context, command testrun.Command) (Baseline, error) {
	shown := Baseline{Command: command, Failing: []string{}}
	r, err := s.takeBaseline(ctx, command)
	if err != nil {
		return shown, err
	}
	shown.Rewrite, shown.Problem = r.Rewrite, s.Redact(r.Unavailable)
	if shown.Problem != "" {
		return shown, nil
	}
	shown.Outcome, shown.Findings = r.Outcome, len(r.Findings)
	for _, test := range r.Tests {
		switch test.Status {
		case report.Failed, report.Errored:
			shown.Failing = append(shown.Failing, s.Redact(test.ID))
		case report.Passed:
			shown.Passed++
		}
	}
	if r.Outcome != testrun.Passed && len(shown.Failing)+shown.Findings == 0 {
		shown.Output = s.Redact(r.Output)
	}
	for _, fault := range r.Unloaded {
		shown.Failing = append(shown.Failing, s.Redact(verdict.UnloadedName(fault)))
	}
	return shown, nil
}
