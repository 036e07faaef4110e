package facts

import (
	"reflect"

	"example.com/runner/runtime/internal/proof/verdict"
)

// Summary is the item of the templates that word a verdict.
type Summary struct {
	// Verdict is its word, and OK says that it lets the change through. Next is the way out of a refusal.
	Verdict string `json:"verdict"`
	OK      bool   `json:"ok"`
	Kind    string `json:"kind"`
	Reason  string `json:"reason"`
	Next    string `json:"next"`
	// Folder leads from the repository's root to the workspace. It is empty, or ends in "/".
	Folder string          `json:"folder"`
	Review []verdict.Entry `json:"review"`
	// Strength has every hunk that is worth a trial, and Untested those that no test covers. Tally counts them in words.
	Strength verdict.Strength    `json:"strength"`
	Untested []verdict.TriedHunk `json:"untested"`
	Tally    string              `json:"tally"`
	// Failures and Findings are what the change breaks.
	Failures []verdict.Failure `json:"failures"`
	Findings []Finding         `json:"findings"`
	// Proved are the tests that were red and are green.
	Proved []verdict.Test `json:"proved"`
	// Gates are the suites and the gates that ran, and Skipped the tasks that were given up.
	Gates   []Gate `json:"gates"`
	Skipped []Task `json:"skipped"`
	// Caveats are the passing tasks whose proof is less than whole. Their notes say how.
	Caveats     []Task             `json:"caveats"`
	OldFailures []string           `json:"oldFailures"`
	Flaky       []string           `json:"flaky"`
	Vanished    []verdict.Vanished `json:"vanished"`
	Altered     []string           `json:"altered"`
}

// Gate is a task with the counts of its latest run.
type Gate struct {
	Task
	Passed      int `json:"passed"`
	OldFindings int `json:"oldFindings"`
	// Result says in a few words how it went.
	Result string `json:"result"`
}

// WithSummary returns the data with item bound to a summary.
func (d Data) WithSummary(summary Summary) Data { return d.With(plain(reflect.ValueOf(summary), nil)) }
