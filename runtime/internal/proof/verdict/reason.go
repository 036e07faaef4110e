package verdict

import (
	"slices"

	"example.com/runner/runtime/internal/proof/testrun"
)

// Reason is the rule that decides a check.
type Reason int

// The reasons. The zero value is none of them, so that a verdict which was never made does not pass.
const (
	Passes Reason = iota + 1

	// A test or a gate newly fails.
	FindingsAdded
	GateFailed
	OwnTestFails
	HookFailed
	TestsDoNotBuild
	SuiteBroke
	TestsNewlyFail

	// A team's rule does not hold.
	WaiverForbidden
	RuleBroken

	// No test is known to be red and green. A waiver can stand in for one.
	NoTestChanged
	RedTestSkipped
	OwnTestFlaky
	NotBuiltOnBase
	HookFailedOnBase
	OnlyTestsChanged
	PassesOnBase
	NotRunOnBase
	OwnTestSkipped
	OwnTestNotRun
	NoBase
	NoRedTest
	CheckSkipped

	// Other evidence is missing.
	NothingDiffers
	NothingChanged
	NotVerified
	TestsVanished
	ExpectationChanged
	NewTestsNotRun
	SetupLies
	LooksGamed
	NoTestRan

	// It could not be found out.
	NoCopy
	NoCommand
	RewroteSources
	ToolMissing
	CacheReadOnly
	TimedOut
	BaseNotReplayed
	FindingsNotCompared
	FailuresNotCompared
	FailuresUndecided
	FailsEverywhere
)

// OK says whether the reason lets the work through.
func (r Reason) OK() bool { return r == Passes }

// Outcome is that of a change which is refused for the reason.
func (r Reason) Outcome() Outcome {
	switch {
	case r >= NoCopy:
		return Inconclusive
	case r >= NoTestChanged:
		return Unproved
	case r >= WaiverForbidden:
		return Blocked
	}
	return Broken
}

func (r Reason) waivable() bool {
	return r >= NoTestChanged && r <= CheckSkipped || r == BaseNotReplayed
}

// Goal is what evidence must show. Without Tests, it is a gate's.
type Goal struct{ Tests, RedFirst bool }

// A rule gives its reason if it applies.
type rule struct {
	applies bool
	reason  Reason
}

// Assess returns the first rule that the evidence falls short of, or [Passes]. outcome is that of the task's command.
func (e *Evidence) Assess(goal Goal, outcome testrun.Outcome) Reason {
	rules := []rule{
		{len(e.Rewrote) > 0, RewroteSources},
		{e.NoCopy, NoCopy},
		{e.Missing != "", ToolMissing},
		{e.Blocked != "", CacheReadOnly},
		{outcome == testrun.TimedOut, TimedOut},
	}
	proved := len(e.Proved()) > 0
	switch {
	case !goal.Tests:
		rules = append(rules, e.gateRules(outcome)...)
	case !goal.RedFirst:
		rules = slices.Concat(rules, e.suiteRules(), []rule{{e.Passed == 0, NoTestRan}})
	case proved && e.Shared:
		rules = append(rules, e.suiteRules()...)
	case proved:
		rules = slices.Concat(rules, e.greenRules(), e.suiteRules())
	default:
		rules = slices.Concat(rules, e.greenRules(), e.redRules())
	}
	for _, r := range rules {
		if r.applies {
			return r.reason
		}
	}
	return Passes
}

func (e *Evidence) gateRules(outcome testrun.Outcome) []rule {
	added := len(e.NewFindings) > 0
	return []rule{
		{outcome == testrun.Passed || e.OldFindings+len(e.OldFailures) > 0 && !added, Passes},
		{added && e.NoReplay != "", FindingsNotCompared},
		{added, FindingsAdded},
		{len(e.Undecided) > 0, FailuresUndecided},
		{true, GateFailed},
	}
}

// greenRules find an own test that does not pass.
func (e *Evidence) greenRules() []rule {
	return []rule{
		{e.IsRed(), OwnTestFails},
		{e.has(status(Errored)), HookFailed},
		{e.has(status(NotBuilt)) || len(e.Proved()) == 0 && len(e.Unloaded) > 0, TestsDoNotBuild},
		{e.has(silenced), RedTestSkipped},
	}
}

// redRules say why none of the own tests counts as red.
func (e *Evidence) redRules() []rule {
	green := e.has(status(Passed))
	return []rule{
		{e.has(flaky), OwnTestFlaky},
		{green && e.NoReplay != "", BaseNotReplayed},
		{e.has(onBase(NotBuilt)), NotBuiltOnBase},
		{e.has(onBase(Errored)), HookFailedOnBase},
		{e.has(onBase(Passed)) && e.Code == "", OnlyTestsChanged},
		{e.has(onBase(Passed)), PassesOnBase},
		{green, NotRunOnBase},
		{e.has(status(Skipped)), OwnTestSkipped},
		{e.has(status(NotRun)), OwnTestNotRun},
		{e.Base == "", NoBase},
		{e.TestCode != "", NoRedTest},
		{true, NoTestChanged},
	}
}

func (e *Evidence) suiteRules() []rule {
	return []rule{
		{len(e.Unloaded) > 0, SuiteBroke},
		{len(e.NewFailures) > 0 && e.NoReplay != "", FailuresNotCompared},
		{len(e.NewFailures) > 0, TestsNewlyFail},
		{e.CanaryPassed, SetupLies},
		{len(e.unexplained()) > 0, TestsVanished},
		{len(e.Undecided) > 0, FailuresUndecided},
	}
}

// unexplained names the tests that vanished without a reason.
func (e *Evidence) unexplained() []string {
	var names []string
	for _, test := range e.Vanished {
		if test.Reason == "" {
			names = append(names, test.Name)
		}
	}
	return names
}

func (e *Evidence) has(fits func(Test) bool) bool { return slices.ContainsFunc(e.Tests, fits) }

func status(wanted string) func(Test) bool { return func(t Test) bool { return t.Status == wanted } }
func onBase(wanted string) func(Test) bool { return func(t Test) bool { return t.OnBase == wanted } }
func silenced(t Test) bool                 { return t.Red != "" && t.Status == Skipped }
func flaky(t Test) bool                    { return t.Flaky }
