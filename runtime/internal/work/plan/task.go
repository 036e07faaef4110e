package plan

import (
	"slices"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/verdict"
)

// ToCheck says what a check of one of the plan's tasks must show, given the others and its own runs.
func ToCheck(progress *facts.Plan, task facts.PlannedTask, runs []Run) verdict.Task {
	asked := verdict.Task{Title: task.Title, Command: task.Command, RedFirst: task.RedFirst, Suite: task.Command.Kind == "test"}
	asked.KeepCommand = byHand(task, commandField)
	asked.Named.File, asked.Named.Name = proof.SplitNamed(task.Test)
	for _, other := range progress.Tasks {
		switch {
		case other.ID == task.ID || !other.RedFirst:
		case other.Status == facts.Failing:
			asked.OpenTitles = append(asked.OpenTitles, other.Title)
		case other.Status == facts.Passing:
			for _, test := range other.Evidence.Proved() {
				asked.UsedByOtherTasks = append(asked.UsedByOtherTasks, test.Key())
			}
		}
		// The last tests to run answer for those that vanish.
		if other.Command.Kind == "test" && other.Status != facts.Skipped && slices.Contains(other.Needs, task.ID) {
			asked.Suite = false
		}
	}
	for _, run := range runs {
		// Or a command that always fails, then edited to one that always passes, would go from red to green.
		if byHand(task, commandField) && !run.isOf(task) {
			continue
		}
		if run.Proof != nil {
			asked.Earlier = append(asked.Earlier, verdict.Earlier{Sources: run.Sources, Evidence: run.Proof})
		}
	}
	return asked
}

// MarkStale compares a plan with the working tree. A task that passed on other sources still
// lets the next one begin, but the plan is not done until it has passed again.
func MarkStale(progress *facts.Plan, holds func(sources, tested string) bool) {
	for i := range progress.Tasks {
		if task := &progress.Tasks[i]; task.Status == facts.Passing && !holds(task.Sources, task.Tested) {
			task.Stale, progress.Stale, progress.Done = true, true, false
		}
	}
}
