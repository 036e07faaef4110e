package plan

import (
	"slices"

	"example.com/runner/runtime/internal/pipeline/facts"
)

// Summarize gathers what a reviewer should know from the tasks' latest evidence.
func Summarize(progress *facts.Plan) facts.Summary {
	var summary facts.Summary
	for _, task := range progress.Tasks {
		if task.Status == facts.Skipped {
			summary.Skipped = append(summary.Skipped, task)
		}
		if task.Status != facts.Passing {
			continue
		}
		evidence := task.Evidence
		if task.Note != "" {
			summary.Caveats = append(summary.Caveats, task)
		}
		gate := facts.Gate{Task: task, OldFindings: evidence.OldFindings}
		// Without names, the number of tests is not known.
		if !evidence.Weak {
			gate.Passed = evidence.Passed
		}
		summary.Gates = append(summary.Gates, gate)
		summary.Proved = append(summary.Proved, evidence.Proved()...)
		summary.OldFailures = addNew(summary.OldFailures, evidence.OldFailures)
		summary.Flaky = addNew(summary.Flaky, evidence.Flaky)
		summary.Vanished = addNew(summary.Vanished, evidence.Vanished)
		summary.Altered = addNew(summary.Altered, evidence.Altered)
	}
	// A narrowed command says nothing that the suite does not.
	all := slices.Clone(summary.Gates)
	summary.Gates = slices.DeleteFunc(summary.Gates, func(gate facts.Gate) bool {
		return slices.ContainsFunc(all, func(later facts.Gate) bool {
			return later.Command.Kind == gate.Command.Kind && slices.Contains(later.Needs, gate.ID)
		})
	})
	return summary
}

func addNew[T comparable](list, more []T) []T {
	known := map[T]bool{}
	for _, item := range list {
		known[item] = true
	}
	return append(list, slices.DeleteFunc(slices.Clone(more), func(item T) bool { return known[item] })...)
}
