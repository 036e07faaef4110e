package plan

import (
	"cmp"

	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

// convertVersion1 gives evidence to the runs that have only an exit code and output. The whole command
// stands for one test, which is red if the same command failed before, on other sources.
func convertVersion1(runs []Run) {
	type command struct{ line, dir string }
	redSources := map[command]string{}
	for i := range runs {
		run := &runs[i]
		if run.Proof != nil || run.Command == "" {
			continue
		}
		key := command{run.Command, run.Dir}
		whole := verdict.Test{Name: run.Command, Status: verdict.Passed}
		run.Proof = &verdict.Evidence{Weak: true}
		switch {
		case run.Outcome == testrun.Failed:
			run.Proof.RedOutput = cmp.Or(run.Output, run.Command)
			run.Proof.NewFailures = []string{run.Command}
			redSources[key] = run.Sources
		case run.Outcome != testrun.Passed || run.Exit != 0:
			run.Proof.Unloaded = []string{"its last run ended as " + string(run.Outcome)}
		default:
			if red, seen := redSources[key]; seen && red != run.Sources {
				whole.Red = verdict.Seen
				run.Proof.Tests = []verdict.Test{whole}
			}
			run.Proof.Passed = 1
		}
		run.Output = ""
	}
}
