package record

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// Join makes one file of two branches' versions of a record's state or log. It is nil for another
// file, and where a person must choose.
func Join(name string, ours, theirs []byte) []byte {
	switch {
	case path.Base(name) == stateFile:
		return furtherState(ours, theirs)
	case path.Base(path.Dir(name)) == "audit":
		return joinLogs(ours, theirs)
	}
	return nil
}

// joinLogs appends the blocks that only theirs has. Readers order the events by time.
func joinLogs(ours, theirs []byte) []byte {
	const end = "\n---\n"
	unmatched := map[string]int{}
	for _, block := range strings.SplitAfter(text.LF(string(ours)), end) {
		unmatched[block]++
	}
	var added strings.Builder
	for _, block := range strings.SplitAfter(text.LF(string(theirs)), end) {
		unmatched[block]--
		if unmatched[block] < 0 {
			added.WriteString(strings.TrimPrefix(block, logTitle))
		}
	}
	return slices.Concat(ours, text.Like(ours, added.String()))
}

// progressFields change as the work moves on, with the stage rows and the phases.
var progressFields = []string{
	"Start Date", "Active Agent", "Stages to Execute", "Stages to Skip",
	"Total Stages", "Completed", "In Progress", "Revision Count",
	"Lifecycle Phase", "Current Stage", "Next Stage", "Status", "Last Updated",
	"Last Completed Stage", "Next Action", "Pending Artifacts",
}

// furtherState takes the version that has got further, if the two differ in nothing but progress.
func furtherState(ours, theirs []byte) []byte {
	left, right := parseState(ours), parseState(theirs)
	if !slices.Equal(left.withoutProgress(), right.withoutProgress()) {
		return nil
	}
	further, other, data := left, right, ours
	if cmp.Or(left.openRows()-right.openRows(), strings.Compare(right.Get("Last Updated"), left.Get("Last Updated"))) > 0 {
		further, other, data = right, left, theirs
	}
	for _, row := range other.Rows() {
		if kept, _ := further.Row(row.Slug); row.Mark == Finished && kept.Mark != Finished {
			return nil // an approval would be lost
		}
	}
	return data
}

func (s *State) openRows() int {
	return len(slices.DeleteFunc(s.Rows(), func(row Row) bool { return !row.Open() }))
}

func (s *State) withoutProgress() []string {
	return slices.DeleteFunc(slices.Clone(s.lines), func(line string) bool {
		isField := func(name string) bool { return strings.HasPrefix(line, fieldPrefix(name)) }
		return rowPattern().MatchString(line) || slices.ContainsFunc(progressFields, isField) ||
			slices.ContainsFunc(policy.Phases, func(phase string) bool { return isField(title(phase)) })
	})
}
