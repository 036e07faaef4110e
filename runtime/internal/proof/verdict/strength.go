package verdict

import (
	"cmp"
	"errors"
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/wasm/abi"
)

// StrengthRules mirror #Strength.
type StrengthRules struct {
	Enabled      bool          `json:"enabled"`
	Trials       int           `json:"trials"`
	SuitePercent int           `json:"suitePercent"`
	Nearest      int           `json:"nearest"`
	QuickSeconds int           `json:"quickSeconds"`
	Holds        []string      `json:"holds"`
	Hunks        abi.HunkRules `json:"hunks"`
}

// Strength says which parts of a change the tests hold.
type Strength struct {
	// Measured is false where no trial was made, so that nothing is known of the hunks.
	Measured bool `json:"measured"`
	// Hunks are those that are worth a trial, by file and line.
	Hunks []TriedHunk `json:"hunks"`
}

// TriedHunk is a part of the product's code, with what a trial showed.
type TriedHunk struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	EndLine  int    `json:"endLine"`
	Function string `json:"function"`
	// Status is tested, untested or unknown, and Trial says in a sentence what showed it.
	Status string `json:"status"`
	Trial  string `json:"trial"`
}

// The statuses of a hunk.
const (
	Tested   = "tested"
	Untested = "untested"
	Unknown  = "unknown"
)

// With lists the hunks that have a status.
func (s Strength) With(status string) []TriedHunk {
	return keep(s.Hunks, func(h TriedHunk) bool { return h.Status == status })
}

// Measurement is what the trials of one state of the sources showed.
type Measurement struct {
	Hunks []MeasuredHunk `json:"hunks"`
	// Signs are the tests that pass whatever they expect.
	Signs []abi.HunkSign `json:"signs,omitempty"`
}

// MeasuredHunk is valid while the hunk and the tests have the same digest.
type MeasuredHunk struct {
	TriedHunk
	Digest string `json:"digest"`
}

func (m *Measurement) strength() Strength {
	s := Strength{Measured: m != nil, Hunks: []TriedHunk{}}
	if m != nil {
		for _, h := range m.Hunks {
			s.Hunks = append(s.Hunks, h.TriedHunk)
		}
	}
	return s
}

// Measurable says that the tests can be trusted to pass, without which no trial means anything.
func (v *Verdict) Measurable() bool {
	return v.Outcome != Broken && v.Outcome != Inconclusive && v.Reason != NotVerified && v.Reason != NothingDiffers
}

// HunksToTry lists the hunks that are worth a trial, the riskiest first.
func (j *Judge) HunksToTry() []abi.Hunk {
	hunks := keep(j.Parts.Hunks, func(h abi.Hunk) bool { return h.Skip == "" })
	slices.SortStableFunc(hunks, func(a, b abi.Hunk) int { return b.Risk - a.Risk })
	return hunks
}

// Measure returns what the trials show of a judged change or, if they are not enough, the next one.
// The results of an earlier measurement, which may be nil, are used again where they still hold.
func (j *Judge) Measure(v *Verdict, earlier *Measurement) (*Measurement, *Need) {
	m := &measurer{check: j.newCheck(Task{}), verdict: v, known: map[string]TriedHunk{}}
	for _, h := range cmp.Or(earlier, new(Measurement)).Hunks {
		if h.Status != Unknown {
			m.known[h.Digest] = h.TriedHunk
		}
	}
	measured, err := m.measure()
	need, _ := errors.AsType[*Need](err) // it can be no other error
	return measured, need
}

func (m *measurer) measure() (_ *Measurement, err error) {
	measured := &Measurement{Hunks: []MeasuredHunk{}}
	if measured.Signs, err = m.findAlwaysTrue(); err != nil {
		return nil, err
	}
	hunks := m.judge.HunksToTry()
	// What no test imports has an answer without a trial, so it gets what is left of the budget.
	reached := keep(hunks, func(h abi.Hunk) bool { return !m.unreachable(h) })
	for _, h := range append(reached, keep(hunks, m.unreachable)...) {
		tried := MeasuredHunk{Digest: m.digest(h)}
		result, known := m.known[tried.Digest]
		switch {
		case known:
		case len(hunks) == 1 && m.redRunTriedAll():
			result = TriedHunk{Status: Tested, Trial: "Without the change, " + fewProved(&m.verdict.Evidence) + " fails."}
		default:
			if result, err = m.try(h); err != nil {
				return nil, err
			}
		}
		tried.TriedHunk = TriedHunk{h.Path, h.First, max(h.First, h.Last), h.Function, result.Status, result.Trial}
		measured.Hunks = append(measured.Hunks, tried)
	}
	slices.SortStableFunc(measured.Hunks, func(a, b MeasuredHunk) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
	return measured, nil
}

// digest leaves out the line numbers, so that an edit above a hunk does not cost a trial.
func (m *measurer) digest(h abi.Hunk) string {
	f := m.change.File(h.Path)
	before := f.New.Text(abi.Lines{First: max(1, h.First-2), Last: h.First - 1})
	return change.Digest(m.Base, m.verdict.Kind.Name, m.change.Tests, h.Path, h.Function, before, f.New.Text(h.Lines))
}

// redRunTriedAll says that a test ran and failed without the change, which only one file can explain.
func (m *measurer) redRunTriedAll() bool {
	ranAndFailed := func(t Test) bool { return t.Red != NewCode }
	acting := m.change.Paths(func(f *change.File) bool { return f.Effect >= change.OnBuild })
	return len(acting) == 1 && slices.ContainsFunc(m.verdict.Evidence.Proved(), ranAndFailed)
}

func fewProved(e *Evidence) string {
	return e.names(func(t Test) bool { return t.Red != "" && t.Red != NewCode && t.Status == Passed })
}
