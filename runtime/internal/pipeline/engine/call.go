package engine

import (
	"context"
	"fmt"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// A Verb carries out a step. It may return what the step adds to the facts.
type Verb func(ctx context.Context, call *Call) (AddFacts, error)

// AddFacts adds a step's results to the facts of the steps that follow it.
type AddFacts func(*facts.Facts)

// Call is one step as its verb sees it.
type Call struct {
	Step *policy.Compiled
	// Facts hold the results of the steps that go before this one, and of no others, so a run's
	// outcome does not depend on timing.
	Facts *facts.Facts
	// Items are the facts once for each element of each that passed when.
	Items []facts.Data
	// Files take the step's writes, which are dropped if it fails.
	Files *store.Overlay

	skipped  bool
	notices  []string
	saved    []Saved
	findings []facts.Finding
}

// Find reports a finding of the check command.
func (c *Call) Find(path string, line int, format string, args ...any) {
	c.findings = append(c.findings, facts.Finding{Path: path, Line: max(line, 1), Message: fmt.Sprintf(format, args...)})
}

// Saved is a file that was removed or held somebody else's text, and where its copy is, if it needed one.
type Saved struct {
	Path, Copy string
	Removed    bool
}

// Removed notes that a file was taken away.
func (c *Call) Removed(path, copied string) {
	c.saved = append(c.saved, Saved{Path: path, Copy: copied, Removed: true})
}

// Saved notes that a file was copied before it was replaced. An empty copy means that it was not.
func (c *Call) Saved(path, copied string) {
	if copied != "" {
		c.saved = append(c.saved, Saved{Path: path, Copy: copied})
	}
}

// Skip says that the step has no result yet, so that the steps which need it are skipped too.
func (c *Call) Skip() { c.skipped = true }

// Notice tells the user something that does not stop the run.
func (c *Call) Notice(format string, args ...any) {
	c.notices = append(c.notices, fmt.Sprintf(format, args...))
}
