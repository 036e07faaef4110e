package verdict

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/testrun"
)

// Outcome is the verdict on a change, in a word.
type Outcome string

// The outcomes.
const (
	Proved         Outcome = "proved"
	Unchanged      Outcome = "unchanged"
	NothingToProve Outcome = "nothing-to-prove"
	Waived         Outcome = "waived"
	Unproved       Outcome = "unproved"
	Broken         Outcome = "broken"
	Blocked        Outcome = "blocked"
	Inconclusive   Outcome = "inconclusive"
)

// refusals are in the order in which they decide. What is known goes before what is not.
var refusals = []Outcome{Broken, Blocked, Unproved, Inconclusive}

// OK says whether the outcome lets a change through.
func (o Outcome) OK() bool {
	return slices.Contains([]Outcome{Proved, Unchanged, NothingToProve, Waived}, o)
}

// Verdict is the judgement of a whole change.
type Verdict struct {
	Outcome Outcome
	Reason  Reason
	Kind    Kind
	Checks  []Checked
	// Evidence is that of all the checks together, and Decisive that of the one which refuses the change.
	Evidence Evidence
	Decisive *Evidence
	Review   []Entry
	// Breaches are the rules that block it.
	Breaches []Breach
	Strength Strength

	// sign names the first sign of gamed tests that needs a reason.
	sign string
}

// refusal is one ground on which a change does not pass.
type refusal struct {
	reason   Reason
	evidence *Evidence
}

// Conclude judges a change by its checks. It is the same for every command.
func (j *Judge) Conclude(kind Kind, checks []Checked) *Verdict {
	v := &Verdict{Kind: kind, Checks: checks, Evidence: merge(checks), Strength: j.Measured.strength()}
	v.Evidence.Base = j.Base
	var refused []refusal
	waived := false
	for _, c := range checks {
		reason := c.Assess()
		if c.Goal.RedFirst && reason.waivable() && cmp.Or(c.Skipped, kind.Waiver) != "" {
			v.Kind.Waiver, waived = cmp.Or(c.Skipped, kind.Waiver), true
		} else if !reason.OK() {
			refused = append(refused, refusal{reason, cmp.Or(c.Evidence, &v.Evidence)})
		}
	}
	if signs := j.holdingSigns(); len(signs) > 0 {
		v.sign = fmt.Sprintf("%s at %s:%d", signs[0].Kind, signs[0].Path, signs[0].Line)
		v.Kind.Waiver = cmp.Or(v.Kind.Waiver, j.Excuse)
		waived = waived || v.Kind.Waiver != ""
	}
	if !waived {
		v.Kind.Waiver = ""
	}
	for _, r := range j.changeRules(v) {
		if r.applies {
			refused = append(refused, refusal{r.reason, &v.Evidence})
		}
	}
	v.decide(refused)
	v.Review = j.review(v)
	return v
}

// Assess is [Evidence.Assess] for a check of a whole change, in which one package may well have no tests.
func (c Checked) Assess() Reason {
	switch {
	case c.Skipped != "":
		return CheckSkipped
	case c.Evidence == nil:
		return NotVerified
	}
	reason := c.Evidence.Assess(c.Goal, c.Outcome)
	nothingLoads := len(c.Evidence.OldFailures) > 0 && len(c.Evidence.Unloaded) == 0
	switch {
	case reason == NoTestRan && nothingLoads && c.Evidence.HidesNoTest:
		return Passes
	case (reason == NoTestRan || reason == TestsDoNotBuild) && nothingLoads:
		return FailsEverywhere
	case reason == NoTestRan && c.Outcome == testrun.Empty:
		return Passes
	}
	return reason
}

// changeRules are those that no single check decides.
func (j *Judge) changeRules(v *Verdict) []rule {
	testsRan := slices.ContainsFunc(v.Checks, func(c Checked) bool { return c.Goal.Tests && c.Command.Run != "" })
	newTests := keep(j.afterTests(), func(t *change.Test) bool { return t.Other == nil })
	noNewTestRan := len(newTests) > 0 && len(v.Evidence.NotRun) == len(newTests)
	return []rule{
		{j.Base != "" && !j.Change.Differs() && len(j.Change.Commits) == 0, NothingDiffers},
		{v.Kind.Waiver != "" && !j.Rules.Waiver.Allowed, WaiverForbidden},
		{v.Kind.SameExpectations && len(v.Evidence.Expectations) > 0, ExpectationChanged},
		{v.sign != "" && v.Kind.Waiver == "", LooksGamed},
		{v.Kind.Is == isTests && noNewTestRan, NewTestsNotRun},
		{v.Kind.Suite && !testsRan && j.Base != "" && j.Rules.Suite != "affected", NoCommand},
	}
}

func (j *Judge) afterTests() []*change.Test {
	_, after := j.Change.Declarations()
	return after.Tests
}

func (v *Verdict) decide(refused []refusal) {
	// A skip is the one refusal that the user can accept, so every other goes before it.
	rank := func(r refusal) int {
		switch r.reason {
		case NothingDiffers:
			return -1
		case NotVerified:
			return len(refusals)
		case CheckSkipped:
			return len(refusals) + 1
		}
		return slices.Index(refusals, r.reason.Outcome())
	}
	v.Reason, v.Decisive = Passes, &v.Evidence
	switch {
	case len(refused) > 0:
		first := slices.MinFunc(refused, func(a, b refusal) int { return rank(a) - rank(b) })
		v.Outcome, v.Reason, v.Decisive = first.reason.Outcome(), first.reason, first.evidence
	case v.Kind.Waiver != "":
		v.Outcome = Waived
	case len(v.Evidence.Proved()) > 0:
		v.Outcome = Proved
	case slices.ContainsFunc(v.Checks, func(c Checked) bool { return c.Goal.Tests && c.Evidence.Passed > 0 }):
		v.Outcome = Unchanged
	default:
		v.Outcome = NothingToProve
	}
}

// merge joins the checks' evidence. A narrowed run's tests are not counted again beside a suite's.
func merge(checks []Checked) Evidence {
	var all Evidence
	narrowed := 0
	for _, c := range checks {
		e := c.Evidence
		if e == nil {
			continue
		}
		if c.Command.Run != "" && len(c.Command.Tests) == 0 && !e.Partial {
			all.Passed += e.Passed
		} else {
			narrowed = max(narrowed, e.Passed)
		}
		all.BaseByHand, all.Weak = all.BaseByHand || e.BaseByHand, all.Weak || e.Weak
		all.Code, all.TestCode, all.NoReplay = e.Code, e.TestCode, cmp.Or(all.NoReplay, e.NoReplay)
		all.Tests = append(all.Tests, e.Tests...)
		all.NewFindings, all.OldFindings = append(all.NewFindings, e.NewFindings...), all.OldFindings+e.OldFindings
		addNew(&all.NewFailures, e.NewFailures)
		addNew(&all.OldFailures, e.OldFailures)
		addNew(&all.Unloaded, e.Unloaded)
		addNew(&all.Undecided, e.Undecided)
		addNew(&all.Flaky, e.Flaky)
		addNew(&all.Vanished, e.Vanished)
		addNew(&all.Altered, e.Altered)
		addNew(&all.Expectations, e.Expectations)
		addNew(&all.NotRun, e.NotRun)
		addNew(&all.RanDirectly, e.RanDirectly)
	}
	all.Passed = max(all.Passed, narrowed)
	return all
}

func addNew[T comparable](list *[]T, more []T) {
	known := map[T]bool{}
	for _, item := range *list {
		known[item] = true
	}
	*list = append(*list, keep(more, func(item T) bool { return !known[item] })...)
}
