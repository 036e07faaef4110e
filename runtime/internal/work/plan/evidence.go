package plan

import (
	"slices"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

const evidenceVersion = 2

// keptRuns bounds a task's evidence. Its latest red run is kept besides.
const keptRuns = 10

// Run is one piece of evidence.
type Run struct {
	At      string          `json:"at"`
	Command string          `json:"command"`
	Dir     string          `json:"dir"`
	Outcome testrun.Outcome `json:"outcome"`
	Exit    int             `json:"exit"`
	// Output is the end of what the command printed, in a run of version 1 that is yet to be converted.
	Output string `json:"output,omitempty"`
	// Sources is the digest of the sources that it ran on.
	Sources string `json:"sources"`
	// Tested leaves out the documents that the command cannot read. It is empty if it may read any.
	Tested string            `json:"tested,omitempty"`
	Proof  *verdict.Evidence `json:"proof,omitempty"`
	// Strength is set in place of Proof, in the one run that holds the trials.
	Strength *verdict.Measurement `json:"strength,omitempty"`
	// Skipped is the user's reason for not doing the task. Nothing was run.
	Skipped string `json:"skipped,omitempty"`
}

type evidence struct {
	Version int    `json:"version"`
	Task    string `json:"task"`
	Runs    []Run  `json:"runs"`
}

// EvidencePath is where a record's folder keeps a task's runs.
func EvidencePath(dir, id string) string { return dir + "/verification/" + id + ".json" }

// Runs returns a task's evidence, the oldest first.
func Runs(files *store.Overlay, dir, id string) ([]Run, error) {
	var file evidence
	_, err := read(files, EvidencePath(dir, id), &file, &file.Version, evidenceVersion, "delete it and verify the task again")
	convertVersion1(file.Runs)
	return file.Runs, err
}

// AddRun stages a new piece of evidence for a task, and redacts what the older ones printed.
func AddRun(files *store.Overlay, dir, id string, run Run, redact func(string) string) error {
	runs, err := Runs(files, dir, id)
	if err != nil {
		return err
	}
	runs = append(runs, run)
	red := -1
	for i, r := range runs {
		if r.Proof != nil {
			r.Proof.RedOutput = redact(r.Proof.RedOutput)
		}
		if r.isRed() {
			red = i
		}
	}
	if first := len(runs) - keptRuns; red >= 0 && red < first {
		runs = slices.Concat(runs[red:red+1], runs[first:])
	} else if first > 0 {
		runs = runs[first:]
	}
	return write(files, EvidencePath(dir, id), evidence{evidenceVersion, id, runs})
}

func (r Run) isRed() bool { return r.Proof != nil && r.Proof.IsRed() }

func (r Run) isOf(planned facts.PlannedTask) bool {
	return r.Command != "" && r.Command == planned.Command.Run && r.Dir == planned.Command.Dir
}

// judge reads a task's evidence. first is the digest of the sources when the plan was made.
func judge(planned facts.PlannedTask, runs []Run, first string) facts.Task {
	task := facts.Task{PlannedTask: planned, Status: facts.Failing}
	if planned.RedFirst {
		task.Note = "write a test that fails without the change, make the change, and verify"
	}
	goal := verdict.Goal{Tests: planned.Command.Kind == "test", RedFirst: planned.RedFirst}
	for _, run := range runs {
		if run.Skipped != "" {
			task.Status, task.Note, task.Evidence = facts.Skipped, run.Skipped, nil
		}
		if !run.isOf(planned) {
			continue
		}
		// Converted evidence does not know its command's kind, and only tests can be of the weaker one.
		run.Proof.Weak = run.Proof.Weak && goal.Tests
		task.Status, task.Sources, task.Evidence = facts.Failing, run.Sources, run.Proof
		task.Tested, task.Outcome = run.Tested, run.Outcome
		task.Runs++
		if planned.RedFirst && (run.isRed() || len(run.Proof.Proved()) > 0) {
			task.SeenRed = true
		}
		reason := run.Proof.Assess(goal, run.Outcome)
		if reason.OK() && planned.MustChange && run.Sources == first {
			reason = verdict.NothingChanged
		}
		task.Note = run.Proof.ExplainTask(reason, planned.ID, run.Outcome)
		if reason.OK() {
			task.Status, task.Note = facts.Passing, run.Proof.Caveat()
		}
	}
	task.Proof = facts.ProofOf(task.Evidence)
	return task
}
