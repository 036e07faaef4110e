package prove

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// BaselineOptions configure [TakeBaseline]. The fields are as in [VerifyOptions].
type BaselineOptions struct {
	Timeout time.Duration
	Running func(Run)
	Output  io.Writer
}

// Baseline is what the gates say of the sources before the work.
type Baseline struct {
	// OK says that every gate could be run, whatever it found.
	OK    bool             `json:"ok"`
	Base  string           `json:"base"`
	Gates []proof.Baseline `json:"gates"`
	Log   string           `json:"log"`
}

// TakeBaseline runs the active plan's commands on its base or, with no plan, the project's gates on
// the commit that is checked out.
func TakeBaseline(ctx context.Context, w *workspace.Workspace, opts BaselineOptions) (*Baseline, error) {
	if err := needDir(w, "verify"); err != nil {
		return nil, err
	}
	w.Warm()
	p, err := w.ActivePolicy()
	if err != nil {
		return nil, err
	}
	log := newLog(w, "baseline", opts.Running, opts.Output)
	defer log.close()
	dir, stored, _, err := tasks.ActivePlan(w)
	if errors.Is(err, workspace.ErrNoIntent) || errors.Is(err, tasks.ErrNoPlan) {
		dir, stored = "", &plan.Stored{Byproducts: setup.ReadState(w.FS).Byproducts}
		stored.Base, err = job.MarkBase(ctx, w, p, false, func() (*abi.Scan, error) { return w.ScanFiles(ctx, p) })
	}
	if err != nil {
		return nil, err
	}
	config := proofConfig(w, p, log, opts.Timeout)
	config.Filter.Byproducts = stored.Byproducts
	if config.Base, config.NoBase, err = baseOf(ctx, w, stored); err != nil {
		return nil, err
	} else if config.Base == nil {
		return nil, errors.New("no baseline can be taken: " + config.NoBase)
	}
	session, err := proof.Open(ctx, config, os.Environ())
	if err != nil {
		return nil, err
	}
	defer closeSession(w, session)

	taken := &Baseline{OK: true, Base: config.Base.ID(), Gates: []proof.Baseline{}}
	for _, command := range gatesOf(p, stored, session.Scanned()) {
		gate, err := session.TakeBaseline(ctx, command)
		if err != nil {
			return nil, err
		}
		gate.Rewrite = shownRewrite(gate.Rewrite)
		taken.OK = taken.OK && gate.Problem == ""
		taken.Gates, taken.Log = append(taken.Gates, gate), log.path
		if gate.Rewrite != nil {
			break
		}
	}
	if made := session.Filter.Byproducts; dir != "" && len(made) > len(stored.Byproducts) {
		err = job.Update(ctx, w, p, func(files *store.Overlay) error {
			current, err := plan.Load(files, dir)
			if current == nil {
				return err
			}
			current.AddByproducts(made)
			return current.Save(files, dir)
		})
	}
	return taken, err
}

// gatesOf leaves out the narrowed commands, which are quick to look up when one of their tests fails.
func gatesOf(p *policy.Policy, stored *plan.Stored, scan *abi.Scan) []testrun.Command {
	var commands []testrun.Command
	for _, task := range stored.Tasks {
		needed := slices.ContainsFunc(stored.Tasks, func(other facts.PlannedTask) bool {
			return other.Command.Kind == task.Command.Kind && slices.Contains(other.Needs, task.ID)
		})
		if !needed {
			commands = append(commands, task.Command)
		}
	}
	if stored.Tasks == nil {
		for _, kind := range append([]string{"test", "lint", "typecheck"}, p.TeamGates()...) {
			commands = append(commands, testrun.Gate(scan, &p.Testing, kind, ""))
		}
	}
	var gates []testrun.Command
	for _, command := range commands {
		if command.Run != "" &&
			!slices.ContainsFunc(
				gates,
				func(g testrun.Command) bool { return g.Run == command.Run && g.Dir == command.Dir },
			) {
			gates = append(gates, command)
		}
	}
	return gates
}
