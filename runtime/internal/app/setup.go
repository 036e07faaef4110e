package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/process"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/wasm/abi"
)

// SetupOptions mirror those of package runtime.
type SetupOptions struct {
	DryRun, All bool
	Skip, Run   []int
	Timeout     time.Duration
	Running     func(Run)
	Output      io.Writer
}

// SetupStep is a step, and how it went.
type SetupStep struct {
	abi.SetupStep
	Status, Missing, Output string
	// Held says that it would run if the user named it.
	Held bool
	// detected is the step as the scan gave it, before a Python was chosen.
	detected abi.SetupStep
}

// Setup is what [Workspace.Setup] did.
type Setup struct {
	Planned  bool
	Steps    []SetupStep
	Needs    []setup.Checked
	Restored proof.Restored
	Baseline *Baseline
	Log      string
	Warnings []abi.Warning
}

// Setup installs what the active plan's commands need or, with no plan, what every package does.
// Unless a step fails, it then takes the baseline.
func (w *Workspace) Setup(ctx context.Context, opts SetupOptions) (*Setup, error) {
	if err := w.needDir("setup"); err != nil {
		return nil, err
	}
	p, _, err := w.prepare()
	if err != nil {
		return nil, err
	}
	dir, stored, _, err := w.activePlan()
	if errors.Is(err, ErrNoIntent) || errors.Is(err, ErrNoPlan) {
		dir, stored, err = "", new(plan.Stored), nil
	}
	if err != nil {
		return nil, err
	}
	scan, err := w.scanFiles(ctx, p)
	if err != nil {
		return nil, err
	}
	var commands []testrun.Command
	for _, task := range stored.Tasks {
		if !opts.All {
			commands = append(commands, task.Command)
		}
	}
	chosen := setup.For(scan, commands)
	done := &Setup{Planned: dir != "", Warnings: scan.Warnings}
	if done.Steps, err = stepsToRun(w.opts.Dir, chosen.Steps, opts); err != nil {
		return nil, err
	}
	machine := setup.Machine{Root: w.opts.Dir, Tools: p.Detect.Setup.Tools, Ask: !opts.DryRun}
	needs := w.withPins(p, machine, chosen.Needs)
	for i := range done.Steps {
		var python string
		done.Steps[i].Run, python = machine.WithPython(ctx, done.Steps[i].SetupStep, needs)
		machine.Python = cmp.Or(machine.Python, python)
	}
	if !opts.DryRun {
		if err := w.runSetup(ctx, p, dir, done, opts); err != nil {
			// The caller gets no result, and must still hear of the files.
			for _, line := range done.Restored.Notices() {
				w.noticef("setup %s", line)
			}
			return nil, err
		}
	}
	// A step may have written the file that sets the variables.
	machine.Defined = proposal.Variables(w.fsys, ".env")
	done.Needs = machine.Check(ctx, append(needs, proposal.ExampleVariables(w.fsys, p.Proposal)...))
	if opts.DryRun || slices.ContainsFunc(done.Steps, SetupStep.Failed) {
		return done, nil
	}
	done.Baseline, err = w.Baseline(ctx, BaselineOptions{Timeout: opts.Timeout, Running: opts.Running, Output: opts.Output})
	return done, err
}

// Failed reports whether the step ran and did not pass.
func (s SetupStep) Failed() bool { return s.Status == "failed" || s.Status == "timed-out" }

func stepsToRun(root string, found []abi.SetupStep, opts SetupOptions) ([]SetupStep, error) {
	for _, number := range opts.Run {
		if number < 1 || number > len(found) {
			return nil, fault.Usage("there is no step %d to run; `runner setup --dry-run` lists them", number)
		}
		if step := found[number-1]; step.NotRun != "" && !setup.OnlyDatabase(step) {
			return nil, fault.Usage("setup never runs step %d, since %s; run it yourself if you want it", number, step.NotRun)
		}
	}
	steps := []SetupStep{}
	for i, detected := range found {
		step := SetupStep{SetupStep: detected, Status: "pending", detected: detected}
		step.Held = setup.OnlyDatabase(detected)
		if step.Held && (setup.InCI() || slices.Contains(opts.Run, i+1)) {
			step.Held, step.NotRun = false, ""
		}
		if target := setup.ExistingTarget(root, detected); target != "" && step.NotRun == "" {
			step.NotRun = target + " exists already"
		}
		if step.NotRun != "" {
			step.Status = "not-run"
		}
		steps = append(steps, step)
	}
	for _, number := range opts.Skip {
		if number < 1 || number > len(steps) {
			return nil, fault.Usage("there is no step %d to skip; `runner setup --dry-run` lists them", number)
		}
		steps[number-1].Status = "skipped"
	}
	return steps, nil
}

// runSetup runs the steps until one fails. However that ends, it puts the user's files back as they were.
func (w *Workspace) runSetup(ctx context.Context, p *policy.Policy, dir string, done *Setup, opts SetupOptions) error {
	if len(done.Steps) == 0 {
		return nil
	}
	log := w.newLog("setup", opts.Running, opts.Output)
	defer log.close()
	state, config := setup.ReadState(w.fsys), w.proofConfig(p, log, opts.Timeout)
	config.Filter.Byproducts = state.Byproducts
	session, err := proof.Open(ctx, config, os.Environ())
	if err != nil {
		return err
	}
	defer w.closeSession(session)
	tracked, err := w.trackedFiles(ctx)
	if err != nil {
		return err
	}
	guard, err := session.Guard(tracked)
	if err != nil {
		return err
	}

	var stopped error
	for i := range done.Steps {
		step := &done.Steps[i]
		if step.Status == "pending" {
			err := guard.Step(step.Database != "", func() { stopped = w.runSetupStep(ctx, session, step) })
			stopped = errors.Join(stopped, err)
		}
		if stopped != nil || step.Failed() {
			break
		}
		state.End(step.detected)
	}
	state.Due = stopped != nil || slices.ContainsFunc(done.Steps, SetupStep.Failed)
	ctx, done.Log = context.WithoutCancel(ctx), log.path
	done.Restored, err = guard.Finish(ctx)
	state.Byproducts = append(state.Byproducts, done.Restored.Created...)
	err = errors.Join(stopped, err, state.Save(w.fsys))
	if dir == "" || len(state.Byproducts) == 0 {
		return err
	}
	return errors.Join(err, w.update(ctx, p, func(files *store.Overlay) error {
		current, err := plan.Load(files, dir)
		if current == nil {
			return err
		}
		current.AddByproducts(state.Byproducts)
		return current.Save(files, dir)
	}))
}

// trackedFiles is empty outside a checkout.
func (w *Workspace) trackedFiles(ctx context.Context) ([]string, error) {
	repo, err := git.Open(ctx, w.opts.Dir)
	if repo == nil {
		return nil, err
	}
	return repo.Tracked(ctx)
}

func (w *Workspace) runSetupStep(ctx context.Context, session *proof.Session, step *SetupStep) error {
	command := testrun.Command{Kind: "setup", Run: step.Run, Dir: step.Dir}
	output, finished := session.Announce(command, verdict.InWorkspace)
	result, err := testrun.Run(ctx, command, session.Testing, testrun.Options{Root: session.Root, Limit: session.Limit, Live: output, Shell: process.Shell{}})
	finished()
	switch {
	case err != nil:
		return err
	case result.Outcome == testrun.TimedOut:
		step.Status = "timed-out"
	case result.Exit != 0:
		step.Status, step.Missing = "failed", result.Missing
	default:
		step.Status = "done"
	}
	if step.Failed() {
		step.Output = session.Redact(result.Output)
	}
	// Before 3.13, Python leaves a new environment for git to list.
	for _, name := range session.Testing.VirtualEnvironments {
		made, _ := afero.Exists(w.fsys, path.Join(step.Dir, name, "pyvenv.cfg"))
		ignore := path.Join(step.Dir, name, ".gitignore")
		if ignored, _ := afero.Exists(w.fsys, ignore); made && !ignored {
			err = cmp.Or(err, store.Replace(w.fsys, ignore, []byte("*\n")))
		}
	}
	return err
}

// withPins adds what the root's files pin. A pin comes first, since it is the most exact.
func (w *Workspace) withPins(p *policy.Policy, machine setup.Machine, needs []abi.Need) []abi.Need {
	pins := slices.DeleteFunc(proposal.Pins(w.fsys, p.Proposal), func(pin abi.Need) bool {
		// A tool that the table knows, and that none of the chosen packages needs, is another package's.
		name := machine.ToolName(pin.Name)
		return machine.Tools[name].Enabled && !slices.ContainsFunc(needs, func(need abi.Need) bool { return strings.EqualFold(need.Name, name) })
	})
	return slices.Concat(pins, needs)
}

// SetupDue reports whether some step that the plan's commands need has not been run in this copy of the
// workspace. Unless the run was dry, it notes the answer for [Workspace.Next].
func (w *Workspace) SetupDue(result *Result) bool {
	if result.Scan == nil || result.Plan == nil {
		return false
	}
	var commands []testrun.Command
	for _, task := range result.Plan.Tasks {
		commands = append(commands, task.Command)
	}
	state := setup.ReadState(w.fsys)
	due := slices.ContainsFunc(setup.For(result.Scan, commands).Steps, state.Lacks)
	if due != state.Due && !result.DryRun {
		state.Due = due
		_ = state.Save(w.fsys) // without the note, next only goes straight to the task
	}
	return due
}
