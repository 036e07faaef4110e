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

// Explain says what a reason means for this evidence, and what to do.
func (e *Evidence) Explain(reason Reason) string {
	findings := text.Count(len(e.NewFindings), "finding")
	return map[Reason]string{
		NothingDiffers: "nothing differs from the base; name an earlier one with base=REF",
		NothingChanged: "green, but no file has changed since the plan was made",
		NoCopy:         "the change cannot be replayed: " + e.NoReplay,
		NoTestChanged:  "the change adds or alters no test; add one that fails without it",
		NoCommand: "the change alters no test that a known command runs; " +
			`add one, or name the command in the policy as detect: commands: ".": test: "…"`,

		RewroteSources: "the command changed " + Few(e.Rewrote) + ", so the run does not count; use a form of it that only reads",
		ToolMissing: e.Missing + " is not installed, so nothing was checked; " +
			"install it, or run `runner setup` if the project depends on it",
		TimedOut: "the time ran out; allow more with timeout=",

		FindingsAdded:       "the change adds " + findings + "; fix what is listed",
		FindingsNotCompared: "the command has " + findings + ", and whether the base has them is not known: " + e.NoReplay,
		GateFailed:          "the command failed, and named no finding to compare with the base; fix what its output says",

		OwnTestFails: e.names(status(Failed)) + " fails with the change",
		HookFailed:   "a fixture or hook of " + e.names(status(Errored)) + " failed, which is not red; fix that",
		TestsDoNotBuild: "the tests do not build or load, which is not red; " +
			"fix the build, write the code that they call, or install what they need",
		RedTestSkipped: e.names(silenced) + " was red and is now skipped, which is not green; let it run",

		OwnTestFlaky:    Few(e.Flaky) + " was red and then green on the same sources, so it is flaky and proves nothing",
		BaseNotReplayed: "the base cannot be replayed: " + e.NoReplay,
		NotBuiltOnBase: e.names(onBase(NotBuilt)) + " does not build without the change, which shows no bug; " +
			"test through code that the base has",
		HookFailedOnBase: "without the change, only a fixture or hook of " + e.names(onBase(Errored)) + " fails; assert in the test itself",
		OnlyTestsChanged: e.names(onBase(Passed)) + " passes without the change too, since only tests have changed; " +
			"make it show the fault, or list a fixed file that only looks like a test in the policy's proof: productFiles",
		PassesOnBase:   e.names(onBase(Passed)) + " passes without the change too; make it show the fault",
		NotRunOnBase:   e.names(status(Passed)) + " did not run without the change; see the log for why",
		OwnTestSkipped: e.names(status(Skipped)) + " is skipped, which is neither red nor green; let it run",
		OwnTestNotRun:  e.names(status(NotRun)) + " did not run; see that the test command picks it up",
		NoRedTest:      "no test that the change adds or alters fails without it",

		SuiteBroke:          "the command broke with no test failing: " + Few(e.Unloaded) + "; fix the build or install what it needs",
		FailuresNotCompared: Few(e.NewFailures) + " failed, and whether the base fails too is not known: " + e.NoReplay,
		TestsNewlyFail:      Few(e.NewFailures) + " newly failed; fix that",
		TestsVanished:       "the change removes or skips " + Few(e.unexplained()) + "; undo that",
		NoTestRan:           "no test ran and passed, which is no pass; write one, or name it with test=PATH",
	}[reason]
}

// ExplainChange is [Evidence.Explain] for a whole change, whose commits give reasons in a trailer.
func (e *Evidence) ExplainChange(reason Reason, trailer string) string {
	if reason == TestsVanished {
		return e.Explain(reason) + ", or give the reason in a commit's `" + trailer + ":` trailer, or with removed="
	}
	return e.Explain(reason)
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
		return unseen + ", and " + e.Explain(reason) + "; undo the change, verify, and put it back"
	case NotBuiltOnBase, HookFailedOnBase, OnlyTestsChanged, PassesOnBase, NotRunOnBase, OwnTestSkipped, OwnTestNotRun:
		return unseen + ": " + e.Explain(reason)
	case NoBase:
		return unseen + ", and with no base it is not known which tests are new; name yours with " + name
	case NoRedTest:
		return unseen + ": no test of this task fails without the change; " + add
	case NoTestChanged:
		return unseen + ", since no test is new or changed; " + add
	case TestsVanished:
		return e.Explain(reason) + ", or run `runner verify removed=\"the reason\"`"
	}
	return e.Explain(reason)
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

// Words say where a command runs. They are empty for the workspace.
func (s Scenario) Words() string {
	switch {
	case !s.Copy:
		return ""
	case s.Code == change.After:
		return "in a copy, with the change"
	case s.Tests == change.Before:
		return "in a copy of the base"
	case s.Settings == change.After:
		return "in a copy, without the change to the code"
	case s.Repeat:
		return "in a copy, once more without the change"
	}
	return "in a copy, with today's tests and without the change"
}

// NoBaseline says why a run on the base tells nothing about it. It is empty if the run does.
func (r *Run) NoBaseline() string {
	switch {
	case r.Rewrite != nil:
		return "the command changed " + Few(slices.Concat(r.Rewrite.Changed, r.Rewrite.Created))
	case r.Missing != "":
		return r.Missing + " is not installed"
	case r.Outcome == testrun.TimedOut:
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
