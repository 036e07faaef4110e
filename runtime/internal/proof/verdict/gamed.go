package verdict

import (
	"slices"

	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/wasm/abi"
)

// findAlwaysTrue alters what the proving tests expect. One that passes all the same proves nothing.
func (m *measurer) findAlwaysTrue() (signs []abi.HunkSign, err error) {
	const most = 2
	tried := 0
	for _, expected := range m.judge.Parts.Expectations {
		for _, declared := range m.change.File(expected.Path).New.Tests() {
			proves := slices.ContainsFunc(m.verdict.Evidence.Proved(), func(t Test) bool { return t.Key() == testOf(declared).Key() })
			if declared.First != expected.Test.First || declared.Dynamic || !proves || tried == most {
				continue
			}
			tried++
			tests := selection{m.focus([]string{declared.File}), []report.Test{caseOf(declared)}}
			r, err := m.runWith(m.patch(expected.Path, expected.Mutant), tests, 0)
			if isNeed(err) {
				return nil, err
			}
			if err == nil && statusOf(keep(r.Tests, func(t report.Test) bool { return m.after.Find(t) == declared })) == Passed {
				message := declared.Label() + " still passes when the values that it expects are altered."
				signs = append(signs, abi.HunkSign{Kind: "always-true", Path: expected.Path, Line: expected.Line, Message: message, Firm: true})
			}
		}
	}
	return signs, nil
}

// signs lists what suggests that the tests were gamed.
func (j *Judge) signs() []abi.HunkSign {
	if j.Measured == nil {
		return j.Parts.Signs
	}
	return slices.Concat(j.Parts.Signs, j.Measured.Signs)
}

// holdingSigns are those for which the change needs a reason.
func (j *Judge) holdingSigns() []abi.HunkSign {
	return keep(j.signs(), func(sign abi.HunkSign) bool { return sign.Firm && slices.Contains(j.Strength.Holds, sign.Kind) })
}
