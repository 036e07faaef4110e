package facts

import (
	"reflect"

	"example.com/runner/runtime/internal/proof/verdict"
)

// Summary is the item of the pull request's template: what the evidence of finished work says.
type Summary struct {
	// Proved are the tests that were red and are green.
	Proved []verdict.Test `json:"proved"`
	// Gates are the last tasks to pass of each kind of command, and Skipped those that were given up.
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
}

// WithSummary returns the data with item bound to a summary.
func (d Data) WithSummary(summary Summary) Data { return d.With(plain(reflect.ValueOf(summary), nil)) }
