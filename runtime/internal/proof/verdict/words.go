package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/testrun"
)

// Words say why a change or a task is refused, and what to do about it.
type Words struct{ Why, Next string }

func (w Words) String() string { return strings.TrimSuffix(w.Why+"; "+w.Next, "; ") }

// Explain says what a reason means for this evidence.
func (e *Evidence) Explain(reason Reason) Words {
	const seeLog = "see the log for why"
	findings := text.Count(len(e.NewFindings), "finding")
	return map[Reason]Words{
		FindingsAdded: {"the change adds " + findings, "fix what is listed"},
		GateFailed:    {"the command failed, and named no finding to compare with the base", "fix what its output says"},
		OwnTestFails:  {e.names(status(Failed)) + " fails with the change", "make it pass"},
		HookFailed:    {"a fixture or hook of " + e.names(status(Errored)) + " failed, which is not red", "fix that"},
		TestsDoNotBuild: {
			"the tests do not build or load, which is not red",
			"fix the build, write the code that they call, or install what they need",
		},
		SuiteBroke:     {"the command broke with no test failing: " + Few(e.Unloaded), "fix the build or install what it needs"},
		TestsNewlyFail: {Few(e.NewFailures) + " newly failed", "fix that"},

		WaiverForbidden: {"the policy allows no waiver", "add a test that fails without the change"},

		NoTestChanged:  {"the change adds or alters no test", "add one that fails without it"},
		RedTestSkipped: {e.names(silenced) + " was red and is now skipped, which is not green", "let it run"},
		OwnTestFlaky: {
			e.names(flaky) + " was red and then green on the same sources, so it is flaky and proves nothing",
			"rewrite it so that it does not depend on chance",
		},
		NotBuiltOnBase: {
			e.names(onBase(NotBuilt)) + " does not build without the change, or only misses a new name, which shows no bug",
			"test through code that the base has",
		},
		HookFailedOnBase: {
			"without the change, only a fixture or hook of " + e.names(onBase(Errored)) + " fails", "assert in the test itself",
		},
		OnlyTestsChanged: {
			e.names(onBase(Passed)) + " passes without the change too, since only tests have changed",
			"make it show the fault, or list a fixed file that only looks like a test in the policy's proof: productFiles",
		},
		PassesOnBase:   {e.names(onBase(Passed)) + " passes without the change too", "make it show the fault"},
		NotRunOnBase:   {e.names(status(Passed)) + " did not run without the change", seeLog},
		OwnTestSkipped: {e.names(status(Skipped)) + " is skipped, which is neither red nor green", "let it run"},
		OwnTestNotRun:  {e.names(status(NotRun)) + " did not run", "see that the test command picks it up"},
		NoBase:         {"with no base it is not known which tests are new", "name yours with test=PATH::NAME"},
		NoRedTest:      {"no test that the change adds or alters fails without it", "add one that does"},
		CheckSkipped:   {"a check was skipped", "verify it, or accept that with `runner finish --allow-skips`"},

		NothingDiffers: {"nothing differs from the base", "name an earlier one with base=REF"},
		NothingChanged: {"green, but no file has changed since the plan was made", ""},
		NotVerified:    {"not every check has been made on the working tree", "run `runner verify`"},
		TestsVanished:  {"the change removes, skips or weakens " + Few(e.unexplained()), "undo that"},
		ExpectationChanged: {
			"the base's version of " + fewTests(e.Expectations) + " fails on the new code, so this is no refactor",
			"keep the old behaviour, or prove the change as a fix or a feature",
		},
		NewTestsNotRun: {"no command runs " + fewTests(e.NotRun), "see that the test command picks it up"},
		SetupLies: {
			"the changed test set-up reported a planted test, which must fail, as passed", "undo the change to the set-up",
		},
		NoTestRan: {"no test ran and passed, which is no pass", "write one, or name it with test=PATH"},

		NoCopy:    {"the change cannot be replayed: " + e.NoReplay, "fix that, and run the command again"},
		NoCommand: {"no test command is known", `name it in the policy as detect: commands: ".": test: "…"`},
		RewroteSources: {
			"the command changed " + Few(e.Rewrote) + ", so the run does not count", "use a form of it that only reads",
		},
		ToolMissing: {
			e.Missing + " is not installed, so nothing was checked", "install it, or run `runner setup` if the project depends on it",
		},
		CacheReadOnly:       {"nothing was checked, since " + e.Blocked, "then run the command again"},
		TimedOut:            {"the time ran out", "allow more with timeout="},
		BaseNotReplayed:     {"the base cannot be replayed: " + e.NoReplay, seeLog},
		FindingsNotCompared: {"the command has " + findings + ", and whether the base has them is not known: " + e.NoReplay, "fix them"},
		FailuresNotCompared: {Few(e.NewFailures) + " failed, and whether the base fails too is not known: " + e.NoReplay, "make it pass"},
		FailuresUndecided: {
			Few(e.Undecided) + " fails, and fails in a copy of the base too, but perhaps for another reason", "make it pass",
		},
		FailsEverywhere: {"the tests fail on the base too: " + Few(e.OldFailures), "run `runner setup`, or " + seeLog},
	}[reason]
}

func fewTests(tests []TestName) string {
	var names []string
	for _, test := range tests {
		names = append(names, test.Name)
	}
	return Few(names)
}

// Explain gives the verdict's reason and, if it is a refusal, the way out.
func (v *Verdict) Explain(rules *Rules) Words {
	words := v.Decisive.Explain(v.Reason)
	switch {
	case v.Reason.OK():
		return Words{Why: v.whyItPasses()}
	case v.Reason == RuleBroken:
		return v.explainBreaches()
	case v.Reason == LooksGamed:
		words = Words{"the tests may be gamed: " + v.sign, "make the code work for any input, and test what it does"}
		if rules.Waiver.Allowed {
			words.Next += "; if this is meant, give the reason with waive= or in a commit's `" + rules.Waiver.Trailer + ":` trailer"
		}
	case v.Reason == TestsVanished:
		words.Next += ", or give the reason in a commit's `" + rules.Trailer + ":` trailer, or with removed="
	case v.Reason.waivable() && v.Reason != CheckSkipped:
		if v.Kind.By == "" {
			words.Next += "; if no behaviour changes, give a commit the trailer `" + rules.KindTrailer + ": " + rules.SameBehaviour() + "`"
		}
		if rules.Waiver.Allowed {
			words.Next += "; if no test can show it, give a commit the trailer `" + rules.Waiver.Trailer + ": REASON`"
		}
	case v.Reason == GateFailed || v.Reason == FindingsAdded:
		at := slices.IndexFunc(v.Checks, func(c Checked) bool { return c.Evidence == v.Decisive })
		words.Why = shorten(v.Checks[at].Command.Run) + " fails"
		if v.Reason == FindingsAdded {
			words.Why += ", with " + text.Count(len(v.Decisive.NewFindings), "new finding")
		}
	}
	return words
}

func (v *Verdict) whyItPasses() string {
	e, old := &v.Evidence, ""
	if len(e.OldFailures) > 0 {
		old = fmt.Sprintf(", apart from %d that failed before too", len(e.OldFailures))
	}
	switch v.Outcome {
	case Proved:
		proof := "1 test fails without the change and passes"
		if count := len(e.Proved()); count > 1 {
			proof = fmt.Sprint(count, " tests fail without the change and pass")
		}
		return proof + " with it, and the other tests pass" + old
	case Waived:
		return "the tests pass" + old + ", and a reason stands in for a new one"
	case NothingToProve:
		if v.Kind.Suite {
			return "no test was found that the change could affect"
		}
		return "only documents, comments, CI files or the policy changed"
	}
	kind := "by its files, the change is of the kind " + v.Kind.Name
	if v.Kind.By != "" {
		kind = v.Kind.By + " declared the change a " + v.Kind.Name
	}
	return "the tests still pass" + old + "; " + kind
}

// ExplainTask is [Evidence.Explain] for a plan's task, which may be verified again and given a test.
func (e *Evidence) ExplainTask(reason Reason, id string, outcome testrun.Outcome) string {
	name := "`runner verify " + id + " test=PATH::NAME`"
	add := "add a test that fails without the change, or name one that fails already with " + name
	unseen := "never seen failing"
	if e.has(status(Passed)) || len(e.Tests) == 0 && outcome == testrun.Passed {
		unseen = "green, but " + unseen
	}
	switch reason {
	case OwnTestFails:
		return "red, as it must be first; now make " + cmp.Or(e.names(status(Failed)), "it") + " pass"
	case BaseNotReplayed:
		return unseen + ", and " + e.Explain(reason).Why + "; undo the change, verify, and put it back"
	case NotBuiltOnBase, HookFailedOnBase, OnlyTestsChanged, PassesOnBase, NotRunOnBase, OwnTestSkipped, OwnTestNotRun:
		return unseen + ": " + e.Explain(reason).String()
	case NoBase:
		return unseen + ", and with no base it is not known which tests are new; name yours with " + name
	case NoRedTest:
		return unseen + ": no test of this task fails without the change; " + add
	case NoTestChanged:
		return unseen + ", since no test is new or changed; " + add
	case TestsVanished:
		return e.Explain(reason).String() + ", or run `runner verify removed=\"the reason\"`"
	}
	return e.Explain(reason).String()
}

// Caveat says in which way a proof is less than a named test that was red and is green.
func (e *Evidence) Caveat() string {
	proved := e.Proved()
	switch {
	case e.BaseByHand && len(proved) > 0 && !e.Weak:
		return "its base was moved by hand, to " + e.Base[:min(12, len(e.Base))]
	case e.Weak:
		return "its proof is of the weaker kind, by exit code and summary and not by named tests"
	case len(proved) > 0 && every(proved, func(t Test) bool { return t.Red == NewCode }):
		return "its tests do not build on the base, because what they call is new"
	case e.NoReplay != "" && len(proved) == 0:
		return "the base could not be run, so tests that the change hides would not be noticed: " + e.NoReplay
	}
	return ""
}

// Words say which tests run, and where. They are empty for all of them in the workspace.
func (n *Need) Words() string {
	_, tests := group(n.Only, nil)
	if len(tests) == 0 {
		return n.Scenario.words()
	}
	return strings.TrimSuffix(text.Count(len(tests), "test")+", "+n.Scenario.words(), ", ")
}

func (s Scenario) words() string {
	switch {
	case s.ReadOnly:
		return "in the workspace, read-only"
	case !s.Copy && s.Repeat:
		return "once more"
	case !s.Copy:
		return ""
	}
	words := map[change.Tree]string{
		WithChange.Tree:        "in a copy, with the change",
		WithoutChange.Tree:     "in a copy, with the new tests and without the change",
		WithoutCode.Tree:       "in a copy, without the change to the code",
		OnBase.Tree:            "in a copy of the base",
		OldTestsOnNewCode.Tree: "in a copy, with the base's tests on the new code",
	}[s.Tree]
	switch {
	case s.OwnDependencies:
		words += ", with its own dependencies"
	case s.Race:
		words += ", looking for data races"
	case s.Mutant != "":
		words = "in a copy, with one thing broken at a time"
	case s.CanaryBeside != "":
		words += " and a planted test that must fail"
	}
	if s.Repeat {
		words += ", once more"
	}
	return words
}

// NoBaseline says why a run on the base tells nothing about it. It is empty if the run does.
func (r *Run) NoBaseline() string {
	switch {
	case r.Rewrite != nil:
		return "the command changed " + Few(slices.Concat(r.Rewrite.Changed, r.Rewrite.Created))
	case r.Missing != "":
		return r.Missing + " is not installed"
	case r.Blocked != "":
		return r.Blocked
	case r.timedOut():
		return "the time ran out on the base; allow more with timeout="
	}
	return ""
}

const timedOutWithoutChange = noReplay("the time ran out without the change; allow more with timeout=, or give the test a limit of its own")

func missingInCopy(tool string) error { return noReplay(tool + " is not found in the copy") }

func controlFailed(tooLarge []string) error {
	why := "in a copy the tests fail with the change too, so they need something that only the workspace has"
	if len(tooLarge) > 0 {
		why += ", perhaps " + Few(tooLarge) + ", which is too large to copy"
	}
	return noReplay(why)
}

func (e *Evidence) names(fits func(Test) bool) string {
	var names []string
	for _, test := range keep(e.Tests, fits) {
		names = append(names, test.Name)
	}
	return Few(names)
}

// Few names the first of a list, on one line.
func Few(names []string) string {
	const most = 3
	shown := make([]string, min(most, len(names)))
	for i := range shown {
		shown[i] = text.Shorten(80, text.OneLine(names[i]))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}

// Tally counts the hunks by their status, as in "2 of 3 hunks tested, 1 untested". It is empty if there are none.
func (s Strength) Tally() string {
	if len(s.Hunks) == 0 {
		return ""
	}
	words := fmt.Sprintf("%d of %s tested", len(s.With(Tested)), text.Count(len(s.Hunks), "hunk"))
	for _, status := range []string{Untested, Unknown} {
		if count := len(s.With(status)); count > 0 {
			words += fmt.Sprintf(", %d %s", count, status)
		}
	}
	return words
}
