package prove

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
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// SetupOptions configure [RunSetup].
type SetupOptions struct {
	// DryRun runs nothing and writes nothing.
	DryRun bool
	// All sets up every package, and not only those whose commands verify would run.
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

	// detected is the step as the scan gave it, before a Python was chosen.
	detected abi.SetupStep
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

// Setup is what [RunSetup] did.
type Setup struct {
	// OK says that no step failed, and that nothing was found to keep the tests from running.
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
	// Trials has one entry for each suite. It is empty in a dry run, and after a step has failed.
	Trials []Trial `json:"trials"`
	Log    string  `json:"log"`
	// Warnings are the scan's. A CI file or a manifest that cannot be parsed gives no step and no need.
	Warnings []abi.Warning `json:"warnings,omitempty"`
}

// setFiles says what became of the user's files.
func (s *Setup) setFiles(restored proof.Restored) {
	s.Created = text.NotNil(restored.Created)
	s.NewSources = text.NotNil(restored.NewSources)
	s.Kept, s.KeptIn = text.NotNil(restored.Kept), restored.KeptFolder
	s.PutBack, s.Saved = text.NotNil(restored.PutBack), restored.ReplacedFolder
	s.Lost = text.NotNil(restored.Lost)
}

// RunSetup installs what the commands of verify need or, with no plan, what every package does.
// Unless a step fails, it then tries a few tests of each suite.
func RunSetup(ctx context.Context, w *workspace.Workspace, opts SetupOptions) (*Setup, error) {
	if err := needDir(w, "setup"); err != nil {
		return nil, err
	}
	w.Warm()
	p, err := w.ActivePolicy()
	if err != nil {
		return nil, err
	}
	dir, stored, _, err := tasks.ActivePlan(w)
	if errors.Is(err, workspace.ErrNoIntent) || errors.Is(err, tasks.ErrNoPlan) {
		dir, stored, err = "", new(plan.Stored), nil
	}
	if err != nil {
		return nil, err
	}
	scan, err := w.ScanFiles(ctx, p)
	if err != nil {
		return nil, err
	}
	var commands []testrun.Command
	for _, task := range stored.Tasks {
		if !opts.All {
			commands = append(commands, task.Command)
		}
	}
	commands = setup.WithSuites(scan, &p.Testing, p.Proof.Suite, commands)
	chosen, suites := setup.For(scan, commands), suitesAmong(scan, p, commands)
	done := &Setup{DryRun: opts.DryRun, Planned: dir != "", Trials: []Trial{}, Warnings: scan.Warnings}
	done.setFiles(proof.Restored{})
	if done.Steps, err = stepsToRun(w.Options.Dir, chosen.Steps, opts); err != nil {
		return nil, err
	}
	machine := setup.Machine{Root: w.Options.Dir, Tools: p.Detect.Setup.Tools, Ask: !opts.DryRun}
	needs := withPins(w, p, machine, chosen.Needs)
	for i := range done.Steps {
		var python string
		done.Steps[i].Run, python = machine.WithPython(ctx, done.Steps[i].detected, needs)
		machine.Python = cmp.Or(machine.Python, python)
	}
	if !opts.DryRun {
		restored, err := runSteps(ctx, w, p, dir, suites, done, opts)
		if err != nil {
			// The caller gets no result, and must still hear of the files.
			for _, line := range restored.Notices() {
				w.Noticef("setup %s", line)
			}
			return nil, err
		}
		done.setFiles(restored)
	}
	// A step may have written the file that sets the variables.
	machine.Defined = proposal.Variables(w.FS, ".env")
	done.Needs = shownNeeds(machine.Check(ctx, append(needs, proposal.ExampleVariables(w.FS, p.Proposal)...)))
	if opts.DryRun || slices.ContainsFunc(done.Steps, SetupStep.Failed) {
		done.OK = opts.DryRun
		return done, nil
	}
	for _, tool := range missingGateTools(w.Options.Dir, p, scan, suites) {
		if !slices.ContainsFunc(done.Needs, func(need Need) bool { return need.Name == tool.Name && need.Status == tool.Status }) {
			done.Needs = append(done.Needs, tool)
		}
	}
	done.OK = !slices.ContainsFunc(done.Trials, func(trial Trial) bool { return trial.Problem != "" })
	return done, nil
}

// suitesAmong returns the suites that the commands are, or are narrowed from. With no command, it returns all.
func suitesAmong(scan *abi.Scan, p *policy.Policy, commands []testrun.Command) []testrun.Command {
	return slices.DeleteFunc(setup.Suites(scan, &p.Testing), func(suite testrun.Command) bool {
		runsThere := func(command testrun.Command) bool { return command.Kind == suite.Kind && command.Dir == suite.Dir }
		return len(commands) > 0 && !slices.ContainsFunc(commands, runsThere)
	})
}

// Failed reports whether the step ran and did not pass.
func (s SetupStep) Failed() bool { return s.Status == "failed" || s.Status == "timed-out" }

func stepsToRun(root string, found []abi.SetupStep, opts SetupOptions) ([]SetupStep, error) {
	for _, number := range opts.Run {
		if number < 1 || number > len(found) {
			return nil, fault.Usage("there is no step %d to run; `runner setup --dry-run` lists them", number)
		}
		if step := found[number-1]; step.NotRun != "" && !setup.OnlyDatabase(step) {
			return nil, fault.Usage(
				"setup never runs step %d, since %s; run it yourself if you want it",
				number,
				step.NotRun,
			)
		}
	}
	steps := []SetupStep{}
	for i, detected := range found {
		step := SetupStep{
			Run:      detected.Run,
			Dir:      detected.Dir,
			Evidence: detected.Evidence,
			Reason:   detected.NotRun,
			Status:   "pending",
			detected: detected,
		}
		step.Held = setup.OnlyDatabase(detected)
		if step.Held && (setup.InCI() || slices.Contains(opts.Run, i+1)) {
			step.Held, step.Reason = false, ""
		}
		if target := setup.ExistingTarget(root, detected); target != "" && step.Reason == "" {
			step.Reason = target + " exists already"
		}
		if step.Reason != "" {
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

// runSteps runs the steps until one fails, and then the trials. However that ends, it puts the user's files back.
func runSteps(
	ctx context.Context,
	w *workspace.Workspace,
	p *policy.Policy,
	dir string,
	suites []testrun.Command,
	done *Setup,
	opts SetupOptions,
) (restored proof.Restored, err error) {
	if len(done.Steps)+len(suites) == 0 {
		return restored, nil
	}
	if err := w.MakeRoom(p); err != nil {
		return restored, err
	}
	log := newLog(w, "setup", opts.Running, opts.Output)
	defer log.close()
	state, config := setup.ReadState(w.FS), proofConfig(w, p, log, opts.Timeout)
	config.Filter.Byproducts = state.Byproducts
	session, err := proof.Open(ctx, config, os.Environ())
	if err != nil {
		return restored, err
	}
	defer closeSession(w, session)
	tracked, err := trackedFiles(ctx, w)
	if err != nil {
		return restored, err
	}
	guard, err := session.Guard(tracked)
	if err != nil {
		return restored, err
	}

	var stopped error
	for i := range done.Steps {
		step := &done.Steps[i]
		if step.Status == "pending" {
			err := guard.Step(step.detected.Database != "", func() { stopped = runStep(ctx, w, session, step) })
			stopped = errors.Join(stopped, err)
		}
		if stopped != nil || step.Failed() {
			break
		}
		state.End(step.detected)
	}
	state.Due = stopped != nil || slices.ContainsFunc(done.Steps, SetupStep.Failed)
	for i := 0; i < len(suites) && !state.Due && stopped == nil; i++ {
		var trial Trial
		err := guard.Step(false, func() { trial, stopped = trySuite(ctx, session, suites[i]) })
		done.Trials, stopped = append(done.Trials, trial), errors.Join(stopped, err)
	}
	ctx, done.Log = context.WithoutCancel(ctx), log.path
	restored, err = guard.Finish(ctx)
	state.Byproducts = append(state.Byproducts, restored.Created...)
	err = errors.Join(stopped, err, state.Save(w.FS))
	if dir == "" || len(state.Byproducts) == 0 {
		return restored, err
	}
	return restored, errors.Join(err, job.Update(ctx, w, p, func(files *store.Overlay) error {
		current, err := plan.Load(files, dir)
		if current == nil {
			return err
		}
		current.AddByproducts(state.Byproducts)
		return current.Save(files, dir)
	}))
}

// trackedFiles is empty outside a checkout.
func trackedFiles(ctx context.Context, w *workspace.Workspace) ([]string, error) {
	repo, err := git.Open(ctx, w.Options.Dir)
	if repo == nil {
		return nil, err
	}
	return repo.Tracked(ctx)
}

func runStep(ctx context.Context, w *workspace.Workspace, session *proof.Session, step *SetupStep) error {
	command := testrun.Command{Kind: "setup", Run: step.Run, Dir: step.Dir}
	output, finished := session.Announce(command, "")
	result, err := testrun.Run(
		ctx,
		command,
		session.Testing,
		testrun.Options{Root: session.Root, Limit: session.Limit, Live: output, Shell: process.Shell{}},
	)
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
		made, _ := afero.Exists(w.FS, path.Join(step.Dir, name, "pyvenv.cfg"))
		ignore := path.Join(step.Dir, name, ".gitignore")
		if ignored, _ := afero.Exists(w.FS, ignore); made && !ignored {
			err = cmp.Or(err, store.Replace(w.FS, ignore, []byte("*\n")))
		}
	}
	return err
}

// withPins adds what the root's files pin. A pin comes first, since it is the most exact.
func withPins(w *workspace.Workspace, p *policy.Policy, machine setup.Machine, needs []abi.Need) []abi.Need {
	pins := slices.DeleteFunc(proposal.Pins(w.FS, p.Proposal), func(pin abi.Need) bool {
		// A tool that the table knows, and that none of the chosen packages needs, is another package's.
		name := machine.ToolName(pin.Name)
		return machine.Tools[name].Enabled &&
			!slices.ContainsFunc(needs, func(need abi.Need) bool { return strings.EqualFold(need.Name, name) })
	})
	return slices.Concat(pins, needs)
}
