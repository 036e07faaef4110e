package plan

import (
	"slices"

	"example.com/runner/runtime/internal/files/store"
)

// checksID names the evidence of the checks that a change needs and no task makes. No task's id starts so.
const checksID = "_change"

// Checks returns the latest run of each check that no task makes.
func Checks(files *store.Overlay, dir string) ([]Run, error) { return Runs(files, dir, checksID) }

// SetCheck stages such a run, in place of the one before.
func SetCheck(files *store.Overlay, dir string, run Run) error {
	runs, err := Checks(files, dir)
	if err != nil {
		return err
	}
	runs = slices.DeleteFunc(runs, func(old Run) bool { return old.Command == run.Command && old.Dir == run.Dir })
	return write(files, EvidencePath(dir, checksID), evidence{evidenceVersion, checksID, append(runs, run)})
}

// strengthID names the evidence of the trials.
const strengthID = "_strength"

// Trials returns the latest trials of the change's hunks. The run is empty if none were made.
func Trials(files *store.Overlay, dir string) (Run, error) {
	runs, err := Runs(files, dir, strengthID)
	if len(runs) == 0 {
		return Run{}, err
	}
	return runs[0], err
}

// SetTrials stages them, in place of those before.
func SetTrials(files *store.Overlay, dir string, run Run) error {
	return write(files, EvidencePath(dir, strengthID), evidence{evidenceVersion, strengthID, []Run{run}})
}
