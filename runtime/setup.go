package runtime

import (
	"context"
	"io"
	"slices"
	"time"

	"example.com/runner/runtime/internal/app"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/wasm/abi"
)

// SetupOptions configure [Workspace.Setup].
type SetupOptions struct {
	// DryRun runs nothing and writes nothing.
	DryRun bool
	// All sets up every package, and not only those in which the active plan's commands run.
	All bool
	// Skip holds the numbers of the steps to leave out, from 1.
	Skip []int
	// Run holds the numbers of the steps that may touch a database. Where CI is set, all may.
	Run []int
	// These are as in [VerifyOptions].
	Timeout time.Duration
	Running func(Run)
	Output  io.Writer
}

// Setup is what [Workspace.Setup] did.
type Setup struct {
	// OK says that no step failed, and that every gate could be run.
	OK     bool `json:"ok"`
	DryRun bool `json:"dryRun"`
	// Planned says that there is an active plan.
	Planned bool        `json:"planned"`
	Steps   []SetupStep `json:"steps"`
	Needs   []Need      `json:"needs"`
	// Created are the new files and folders that git does not ignore. They do not count as the work's change.
	Created []string `json:"created"`
	// NewSources are new files that a person may have written. They count as the work's change.
	NewSources []string `json:"newSources"`
	// Kept changed and stay so, as a database does after a migration. KeptIn is the folder with what they held.
	Kept   []string `json:"kept"`
	KeptIn string   `json:"keptIn"`
	// PutBack are the user's files that changed while the steps ran, and Saved is the folder with those
	// versions. Lost changed too, and there is no copy of them.
	PutBack []string `json:"putBack"`
	Saved   string   `json:"saved"`
	Lost    []string `json:"lost"`
	// Baseline is nil in a dry run, and after a step has failed.
	Baseline *Baseline `json:"baseline,omitempty"`
	Log      string    `json:"log"`
	// Warnings are the scan's. A CI file or a manifest that cannot be parsed gives no step and no need.
	Warnings []abi.Warning `json:"warnings,omitempty"`
}

// SetupStep is an install command, or one that CI runs before the tests.
type SetupStep struct {
	Run      string `json:"run"`
	Dir      string `json:"dir"`
	Evidence string `json:"evidence"`
	// Status is pending, done, failed, timed-out, skipped or not-run. Reason says why it is not-run.
	Status string `json:"status"`
	Reason string `json:"reason"`
	// Held says that the step touches a database, and would run if [SetupOptions.Run] named it.
	Held bool `json:"held"`
	// Missing is the program that a failed step lacked, and Output the end of what it printed.
	Missing string `json:"missing"`
	Output  string `json:"output"`
}

// Need is something that no step supplies.
type Need struct {
	// Kind is tool, system, service or variable.
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	Version  string `json:"version"`
	Evidence string `json:"evidence"`
	// Status is present, missing, other-version or unchecked. Found is the version that is installed.
	Status string `json:"status"`
	Found  string `json:"found"`
}

// Setup runs the project's own install commands, names what is missing, and takes the baseline.
// It runs the repository's code, and needs [Options.Dir].
func (w *Workspace) Setup(ctx context.Context, opts SetupOptions) (*Setup, error) {
	done, err := w.app.Setup(ctx, app.SetupOptions{
		DryRun: opts.DryRun, All: opts.All, Skip: opts.Skip, Run: opts.Run,
		Timeout: opts.Timeout, Running: runningOf(opts.Running), Output: opts.Output,
	})
	return optional(done, func(s app.Setup) Setup {
		baseline := optional(s.Baseline, baselineOf)
		return Setup{
			OK:     !slices.ContainsFunc(s.Steps, app.SetupStep.Failed) && (opts.DryRun || baseline != nil && baseline.OK),
			DryRun: opts.DryRun, Planned: s.Planned, Steps: each(s.Steps, setupStepOf), Needs: each(s.Needs, needOf), Baseline: baseline, Log: s.Log,
			Created: list(s.Restored.Created), PutBack: list(s.Restored.PutBack), Saved: s.Restored.ReplacedFolder, Lost: list(s.Restored.Lost),
			NewSources: list(s.Restored.NewSources), Kept: list(s.Restored.Kept), KeptIn: s.Restored.KeptFolder,
			Warnings: s.Warnings,
		}
	}), publicError(err)
}

func setupStepOf(s app.SetupStep) SetupStep {
	return SetupStep{
		Run: s.Run, Dir: s.Dir, Evidence: s.Evidence,
		Status: s.Status, Reason: s.NotRun, Held: s.Held, Missing: s.Missing, Output: s.Output,
	}
}

func needOf(n setup.Checked) Need {
	return Need{Kind: n.Kind, Name: n.Name, Version: n.Version, Evidence: n.Evidence, Status: n.Status, Found: n.Found}
}
