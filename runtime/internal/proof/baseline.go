package proof

import (
	"context"
	"encoding/json"
	"path"
	"slices"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

const (
	baselineFolder = store.Local + "/baselines"
	keptBaselines  = 50
)

// baseline is a command's result on the base. It depends on what is installed, so it stays local.
type baseline struct {
	Outcome  testrun.Outcome
	Named    bool
	Report   report.Report
	Findings []findings.Finding
}

func (s *Session) baselinePath(command testrun.Command) string {
	return path.Join(baselineFolder, change.Digest(s.Base.ID(), command.Run, command.Dir)+".json")
}

// baseline returns the stored result of a command on the base, or takes it.
func (s *Session) baseline(ctx context.Context, command testrun.Command) (*verdict.Run, error) {
	if s.Base == nil {
		return &verdict.Run{Unavailable: s.NoBase}, nil
	}
	if !s.Isolated {
		var stored baseline
		data, _ := store.ReadLocal(s.Disk, s.baselinePath(command)) // without it, it is taken again
		if json.Unmarshal(data, &stored) == nil && stored.Outcome != "" {
			result := testrun.Result{Outcome: stored.Outcome, Named: stored.Named, Report: stored.Report}
			return &verdict.Run{Result: result, Findings: stored.Findings}, nil
		}
	}
	return s.takeBaseline(ctx, command)
}

// takeBaseline runs in the workspace only while that is the base.
func (s *Session) takeBaseline(ctx context.Context, command testrun.Command) (*verdict.Run, error) {
	scenario := verdict.OnBase
	if len(s.change.Files) == 0 {
		scenario = s.judge.Current
	}
	r, err := s.run(ctx, command, scenario)
	if err != nil || r.Unavailable != "" {
		return r, err
	}
	if scenario == verdict.OnBase && command.Kind == testKind {
		if err := s.checkIsolation(ctx, command); err != nil {
			return unavailable(ctx, err)
		}
	}
	r.Unavailable = r.NoBaseline()
	// A base that did not build may only have lacked a dependency, so it is asked again next time.
	unbuilt := r.Outcome == testrun.Broken || r.Outcome == testrun.Failed && len(r.Tests)+len(r.Findings) == 0
	if r.Unavailable != "" || s.Isolated || unbuilt {
		return r, nil
	}
	return r, s.storeBaseline(command, r)
}

func (s *Session) storeBaseline(command testrun.Command, r *verdict.Run) error {
	taken := baseline{Outcome: r.Outcome, Named: r.Named, Findings: r.Findings}
	taken.Report = report.Report{Tests: slices.Clone(r.Tests), Unloaded: r.Unloaded}
	for i := range taken.Report.Tests {
		taken.Report.Tests[i].Message, taken.Report.Tests[i].Trace = "", ""
	}
	data, err := json.Marshal(taken)
	if err != nil {
		return err
	}
	keepNewest(s.Disk, baselineFolder, keptBaselines-1)
	return store.WriteLocal(s.Disk, s.baselinePath(command), data)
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

// TakeBaseline runs a gate on the base, whatever is stored, and keeps the result.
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
