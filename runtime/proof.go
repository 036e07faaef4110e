package runtime

import (
	"example.com/runner/runtime/internal/app"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/verdict"
)

// Proof is what a run showed, test by test.
type Proof struct {
	// Base is the commit or snapshot that the change was held against, if one is known.
	Base string `json:"base"`
	// NoReplay says why the base could not be run. It is then not known which failures and findings are new.
	NoReplay string `json:"noReplay"`
	// Weak says that no report named the tests, so that the exit code and the summary had to do.
	Weak bool `json:"weak"`
	// Passed counts the tests that passed.
	Passed int `json:"passed"`
	// Tests are the work's own.
	Tests []ProofTest `json:"tests"`
	// NewFailures are other tests that fail and did not on the base. OldFailures did.
	NewFailures []string `json:"newFailures"`
	OldFailures []string `json:"oldFailures"`
	// Flaky tests failed and then passed on the same sources.
	Flaky []string `json:"flaky"`
	// Vanished and Altered are the base's tests that no longer run, and those whose text changed.
	Vanished []VanishedTest `json:"vanished"`
	Altered  []string       `json:"altered"`
	// NewFindings are those of a linter that the base does not have, and OldFindings counts the rest.
	NewFindings []Finding `json:"newFindings"`
	OldFindings int       `json:"oldFindings"`
}

// ProofTest is a test that is new or changed, or that the user named.
type ProofTest struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Status is today's: passed, failed, errored, skipped, not-built or not-run.
	Status string `json:"status"`
	// Red says how it is known to fail without the change: "seen" in an earlier run, by "replay", or
	// as "new-code" that does not build on the base. It is empty if that is not known.
	Red string `json:"red"`
}

// VanishedTest is one that the base ran, or that was red.
type VanishedTest struct {
	Name string `json:"name"`
	File string `json:"file"`
	// How is "removed" or "skipped", and Reason is the user's, if one was given.
	How    string `json:"how"`
	Reason string `json:"reason"`
}

// Failure is a test that failed, or something that did not load. Secrets are taken out of it.
type Failure struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	// Frames are the "path:line" of its trace that lie in the repository, innermost first.
	Frames []string `json:"frames"`
}

// Rewrite is what a command did to the sources, which it should only have read.
type Rewrite struct {
	// Changed were edited or deleted, and Created are new source files.
	Changed []string `json:"changed"`
	Created []string `json:"created"`
	// Saved is the folder that has what the changed files held, apart from those in Lost.
	Saved string   `json:"saved"`
	Lost  []string `json:"lost"`
}

// Run is one of the repository's commands, about to run.
type Run struct {
	// Task is the id of the task that it checks, if any.
	Task    string
	Command string
	Dir     string
	// Where says on which copy it runs, in words. It is empty for the workspace itself.
	Where string
}

func proofOf(e verdict.Evidence) Proof {
	return Proof{
		Base: e.Base, NoReplay: e.NoReplay, Weak: e.Weak, Passed: e.Passed,
		Tests: list(each(e.Tests, func(t verdict.Test) ProofTest {
			return ProofTest{Name: t.Name, File: t.File, Status: t.Status, Red: t.Red}
		})),
		NewFailures: append(list(e.NewFailures), e.Unloaded...), OldFailures: list(e.OldFailures), Flaky: list(e.Flaky),
		Vanished: list(each(e.Vanished, func(v verdict.Vanished) VanishedTest { return VanishedTest(v) })), Altered: list(e.Altered),
		NewFindings: list(each(e.NewFindings, func(f findings.Finding) Finding { return Finding{Path: f.File, Line: f.Line, Message: f.Text} })),
		OldFindings: e.OldFindings,
	}
}

func failuresOf(failures []verdict.Failure) []Failure {
	return list(each(failures, func(f verdict.Failure) Failure {
		return Failure{Name: f.Name, Message: f.Message, Frames: list(f.Frames)}
	}))
}

func rewriteOf(r verdict.Rewrite) Rewrite {
	return Rewrite{Changed: list(r.Changed), Created: list(r.Created), Saved: r.Saved, Lost: list(r.Lost)}
}

func runningOf(running func(Run)) func(app.Run) {
	if running == nil {
		return nil
	}
	return func(run app.Run) { running(Run(run)) }
}
