package verdict

import (
	"fmt"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
)

// Entry is something that the reviewer should look at.
type Entry struct {
	Kind string `json:"kind"`
	// Path is empty, and Line is 0, where no place is known.
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Diff shows a changed expectation.
	Diff string `json:"diff,omitempty"`
}

// reviewer gathers the entries on one change.
type reviewer struct {
	*Judge
	entries []Entry
	tests   map[testKey]*change.Test
}

func (j *Judge) review(v *Verdict) []Entry {
	r := &reviewer{Judge: j, entries: []Entry{}, tests: map[testKey]*change.Test{}}
	for _, t := range j.afterTests() {
		r.tests[testKey{t.Label(), t.File}] = t
	}
	if v.Kind.Waiver != "" {
		r.entries = append(r.entries, Entry{Kind: "waiver", Message: "No test shows this change. The reason given: " + v.Kind.Waiver})
	}
	for _, sign := range j.signs() {
		r.add(sign.Kind, sign.Path, sign.Line, "%s", sign.Message)
	}
	r.addTests(&v.Evidence)
	for _, f := range j.Change.Files {
		r.addFile(f)
	}
	for _, path := range j.Change.Policies {
		r.add("policy", path, 1, "The policy changes. That takes effect in CI once it is merged.")
	}
	return r.entries
}

func (r *reviewer) add(kind, path string, line int, format string, args ...any) {
	r.entries = append(r.entries, Entry{Kind: kind, Path: path, Line: line, Message: fmt.Sprintf(format, args...)})
}

// addAtTest places an entry at a test, with the change to its text.
func (r *reviewer) addAtTest(kind, name, file, message string) {
	entry := Entry{Kind: kind, Path: file, Message: message}
	if t := r.tests[testKey{name, file}]; t != nil {
		entry.Line = t.First
		if t.Altered() {
			entry.Diff = t.Other.Diff()
		}
	}
	r.entries = append(r.entries, entry)
}

func (r *reviewer) addTests(e *Evidence) {
	for _, t := range e.Vanished {
		what := map[string]string{
			removed:  " no longer runs.",
			Skipped:  " is skipped.",
			weakened: " was weakened: its old version fails on the new code, and its new one passes on both.",
		}[t.How]
		if t.Reason != "" {
			what += " The reason given: " + t.Reason
		}
		r.addAtTest("removed-test", t.Name, t.File, t.Name+what)
	}
	for _, t := range e.Expectations {
		r.addAtTest("changed-expectation", t.Name, t.File, "The base's version of "+t.Name+" fails on the new code"+r.through(t)+".")
	}
	// With the code as it was, no run can show that a test expects less.
	onlyTests := !r.Change.ReachesProduct()
	for _, t := range r.afterTests() {
		if onlyTests && t.Other != nil && t.Other.DropsExpectation() {
			r.addAtTest("changed-expectation", t.Label(), t.File, t.Label()+" no longer expects all that it did.")
		}
	}
	for _, name := range e.Flaky {
		r.add("flaky", "", 0, "%s is flaky: it has failed and passed on the same code.", name)
	}
	for _, file := range e.RanDirectly {
		r.add("test-setup", file, 1, "The project's test command does not run these tests, so their runner was called directly.")
	}
	for _, t := range e.NotRun {
		r.addAtTest("test-setup", t.Name, t.File, t.Name+" is new, and no command ran it.")
	}
}

// through names the data and helpers by which a test with the same text may expect something else.
func (r *reviewer) through(test TestName) string {
	if t := r.tests[testKey{test.Name, test.File}]; t != nil && t.Altered() {
		return ""
	}
	changed := r.Change.Paths(func(f *change.File) bool { return f.ChangesSupport && f.Old != nil || f.ChangesTestSetup })
	return ", through the change to " + Few(changed)
}

func (r *reviewer) addFile(f *change.File) {
	line := 1
	if len(f.Hunks) > 0 && f.New != nil {
		line = f.Hunks[0].New.First
	}
	switch {
	case f.ChangesTestSetup:
		r.add("test-setup", f.Path, line, "What runs the tests is changed.")
	case f.ChangesLintSetup:
		r.add("test-setup", f.Path, line, "What checks the code is changed.")
	}
	if f.IsCode {
		for _, added := range f.AddedLines(r.Rules.Signs.Suppressions) {
			r.add("suppression", f.Path, added, "A linter is told to look away: %s", shorten(f.New.Lines[added-1]))
		}
	}
}

func shorten(line string) string { return Few([]string{strings.TrimSpace(line)}) }
