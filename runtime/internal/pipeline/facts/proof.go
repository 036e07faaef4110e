package facts

import (
	"slices"

	"example.com/runner/runtime/internal/base/text"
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
	// How is "removed", "skipped" or "weakened", and Reason is the user's, if one was given.
	How    string `json:"how"`
	Reason string `json:"reason"`
}

// Finding is something at a line of a file that is not as it should be.
type Finding struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// ProofOf gives the part of the evidence that is shown. Unlike the stored form, it has every key and no null.
func ProofOf(e *verdict.Evidence) *Proof {
	if e == nil {
		return nil
	}
	shown := &Proof{
		Base:        e.Base,
		NoReplay:    e.NoReplay,
		Weak:        e.Weak,
		Passed:      e.Passed,
		Tests:       []ProofTest{},
		NewFailures: text.NotNil(slices.Concat(e.NewFailures, e.Unloaded, e.Undecided)),
		OldFailures: text.NotNil(e.OldFailures),
		Flaky:       text.NotNil(e.Flaky),
		Vanished:    []VanishedTest{},
		Altered:     text.NotNil(e.Altered),
		NewFindings: []Finding{},
		OldFindings: e.OldFindings,
	}
	for _, test := range e.Tests {
		shown.Tests = append(shown.Tests, ProofTest{Name: test.Name, File: test.File, Status: test.Status, Red: test.Red})
	}
	for _, test := range e.Vanished {
		shown.Vanished = append(shown.Vanished, VanishedTest(test))
	}
	for _, found := range e.NewFindings {
		shown.NewFindings = append(shown.NewFindings, Finding{Path: found.File, Line: found.Line, Message: found.Text})
	}
	return shown
}
