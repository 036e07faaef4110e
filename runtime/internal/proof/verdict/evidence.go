package verdict

import (
	"example.com/runner/runtime/internal/proof/findings"
)

// Evidence is what one check of a task showed. It is committed, so it holds names, outcomes and
// digests, and none of what the tests printed.
type Evidence struct {
	// Base is the commit or snapshot that the change was held against, if one is known.
	Base string `json:"base,omitempty"`
	// BaseByHand says that the user moved it from where the work began.
	BaseByHand bool `json:"baseByHand,omitempty"`
	// Code and TestCode identify what had changed since the base, outside the tests and in them.
	Code     string `json:"code,omitempty"`
	TestCode string `json:"testCode,omitempty"`
	// Weak says that no report named the tests, so that the exit code and signs had to do.
	Weak bool `json:"weak,omitempty"`
	// Passed counts the tests that passed.
	Passed int `json:"passed"`
	// Tests are the task's own. Shared says that other open tasks may own some of them.
	Tests  []Test `json:"tests,omitempty"`
	Shared bool   `json:"shared,omitempty"`
	// NewFailures are not the task's own, and did not fail on the base. OldFailures did.
	NewFailures []string `json:"newFailures,omitempty"`
	OldFailures []string `json:"oldFailures,omitempty"`
	// Unloaded names what newly fails to build or load.
	Unloaded []string `json:"unloaded,omitempty"`
	// Undecided fail on the base too, and it is not known whether for the same reason.
	Undecided []string `json:"undecided,omitempty"`
	// Flaky tests failed and then passed on the same sources.
	Flaky []string `json:"flaky,omitempty"`
	// Vanished and Altered are the base's tests that no longer run, and those whose text changed.
	Vanished []Vanished `json:"vanished,omitempty"`
	Altered  []string   `json:"altered,omitempty"`
	// Expectations are the tests whose versions of the base fail on the new code.
	Expectations []TestName `json:"expectations,omitempty"`
	// NotRun are the new tests that no command ran, and RanDirectly the files that only their runner did.
	NotRun      []TestName `json:"notRun,omitempty"`
	RanDirectly []string   `json:"ranDirectly,omitempty"`
	// CanaryPassed says that a planted test, which must fail, was reported as passed.
	CanaryPassed bool `json:"canaryPassed,omitempty"`
	// Covers are the other packages' suites whose tests the command ran, as "folder: command".
	Covers []string `json:"covers,omitempty"`
	// Partial says that fewer tests ran than the task's command has.
	Partial bool `json:"partial,omitempty"`
	// NewFindings are those of a linter that the base does not have, and OldFindings counts the rest.
	NewFindings []findings.Finding `json:"newFindings,omitempty"`
	OldFindings int                `json:"oldFindings,omitempty"`
	// Missing is a tool that is not installed.
	Missing string `json:"missing,omitempty"`
	// Blocked names a cache that the command could not write to.
	Blocked string `json:"blocked,omitempty"`
	// Rewrote are the files that the command changed.
	Rewrote []string `json:"rewrote,omitempty"`
	// NoReplay says why the base could not be run.
	NoReplay string `json:"noReplay,omitempty"`
	// NoCopy says that it kept the check from being made at all.
	NoCopy bool `json:"noCopy,omitempty"`
	// RedOutput is the end of what a red run printed, where nothing else is known of its tests.
	RedOutput string `json:"redOutput,omitempty"`
	// HidesNoTest says that the command broke in a package where the change reaches no test.
	HidesNoTest bool `json:"hidesNoTest,omitempty"`
}

// Test is one of a task's own tests.
type Test struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
	// Status is the working tree's, and OnBase that of a replay: a report's status, or NotBuilt or NotRun.
	Status string `json:"status"`
	OnBase string `json:"onBase,omitempty"`
	// Red says how a test that passes is known to fail without the change. It is empty if it is not.
	Red string `json:"red,omitempty"`
	// Digest identifies its text, and Cases are those of its cases that were red.
	Digest string   `json:"digest"`
	Cases  []string `json:"cases,omitempty"`
	// Flaky says that it has failed and passed on the same sources, with this text.
	Flaky bool `json:"flaky,omitempty"`
}

// TestName says which test is meant.
type TestName struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
}

// The statuses of a test.
const (
	Passed   = "passed"
	Failed   = "failed"
	Errored  = "errored"
	Skipped  = "skipped"
	NotBuilt = "not-built"
	NotRun   = "not-run"
)

// The ways in which a test is known to be red.
const (
	Seen     = "seen"
	Replayed = "replay"
	// NewCode means that it does not build on the base, because what it calls is new.
	NewCode = "new-code"
)

// Vanished is a test that the base ran, or that was red, and that no longer runs.
type Vanished struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
	// How is "removed", "skipped" or "weakened".
	How string `json:"how"`
	// Reason is the user's.
	Reason string `json:"reason,omitempty"`
}

// Key tells a task's test from all others.
func (t Test) Key() string { return t.File + "\x00" + identity(t.Name) }

// Proved returns the tests that were red and are green.
func (e *Evidence) Proved() []Test {
	return keep(e.Tests, func(t Test) bool { return t.Red != "" && t.Status == Passed })
}

// IsRed says that one of the task's own tests ran and failed.
func (e *Evidence) IsRed() bool { return e.RedOutput != "" || e.has(status(Failed)) }
