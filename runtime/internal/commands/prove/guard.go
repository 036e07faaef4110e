package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/runner/runtime/internal/agent/hook"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// guardTime is less than the limit that the installed hooks give their harness.
const guardTime = 25 * time.Second

// StopGuard returns the words that send an agent back to its work, or none to let it stop.
func StopGuard(ctx context.Context, w *workspace.Workspace, stop hook.Payload) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, guardTime)
	defer cancel()
	active, err := w.ViewActive()
	if errors.Is(err, workspace.ErrNoIntent) {
		return "", nil
	}
	if err != nil || stop.Early || active.Status() != record.Running {
		return "", err
	}
	session := cmp.Or(stop.Session, active.Path())
	if hook.Nudges(w.FS, session) >= hook.MostNudges {
		return "", nil
	}
	open, err := whatIsOpen(ctx, w, active.Path())
	if open == "" || err != nil {
		return "", err
	}
	// A nudge that cannot be counted is not given, or it could repeat without end.
	_, release, err := w.LockForWriting(ctx, w.FS)
	if err != nil {
		return "", err
	}
	defer release()
	number := hook.Nudges(w.FS, session) + 1
	if number > hook.MostNudges {
		return "", nil
	}
	if err := hook.AddNudge(w.FS, session); err != nil {
		return "", err
	}
	return wordNudge(open, number), nil
}

// whatIsOpen says what keeps a record's work from being proved. It is empty if nothing does, or if no
// source is known to have changed. It quotes nothing from the repository, since some harnesses send a
// nudge as the user's own words.
func whatIsOpen(ctx context.Context, w *workspace.Workspace, dir string) (open string, err error) {
	d := &desk{Workspace: w, dir: dir}
	if d.stored, d.progress, err = tasks.ReadPlan(w, dir); d.stored == nil || err != nil || w.Options.Dir == "" {
		return "", err
	}
	if err := d.loadPolicy(ctx); err != nil {
		d.policy = policy.Builtin() // verify, which the nudge asks for, names the mistake
	}
	if touched, err := touchedSources(ctx, w, d.policy, d.stored); !touched || err != nil {
		return "", err
	}
	if err := tasks.MarkStale(ctx, w, d.policy, d.stored, d.progress); err != nil {
		return "", err
	}
	if open := openTasks(d.progress); open != "" {
		return open, nil
	}
	if err := d.openToRead(ctx); err != nil {
		return "", err
	}
	v, err := d.conclude(ctx)
	if err != nil || settled(v) {
		return "", err
	}
	return "the tasks are done, but the change is " + string(v.Outcome), nil
}

func touchedSources(ctx context.Context, w *workspace.Workspace, p *policy.Policy, stored *plan.Stored) (bool, error) {
	base, _, err := baseOf(ctx, w, stored)
	if base == nil || err != nil {
		return false, err
	}
	touched, err := proof.Touched(ctx, proof.Config{
		Base: base, Disk: w.FS, Filter: proof.Filter{Rules: &p.Proof, Byproducts: stored.Byproducts},
		Scan: func(ctx context.Context) (*abi.Scan, error) { return w.ScanFiles(ctx, p) },
	})
	return len(touched) > 0, err
}

var plainTaskID = regexp.MustCompile(`^task-\d{1,6}$`)

func openTasks(progress *facts.Plan) string {
	open := slices.DeleteFunc(slices.Clone(progress.Tasks), func(task facts.Task) bool {
		return task.Status == facts.Skipped || !task.Stale && task.Status != facts.Failing
	})
	if len(open) == 0 {
		return ""
	}
	first, state := open[0], "is failing"
	if first.Stale {
		state = "passed before the last edit"
	} else if first.Runs == 0 {
		state = "has not been verified"
	}
	summary := cmp.Or(plainTaskID.FindString(first.ID), "a task") + " " + state
	if len(open) > 1 {
		summary += ", with " + text.Count(len(open)-1, "more task") + " open"
	}
	return summary
}

func wordNudge(open string, number int) string {
	id, _, _ := strings.Cut(open, " ")
	return fmt.Sprintf("Sources have changed, and the work is not proved: %s. Run `runner verify` and do what it says. "+
		"If a task cannot be done, run `runner verify %s skip=\"the reason\"` and tell the user. "+
		"If you are waiting for the user, say so and stop. (runner, reminder %d of %d)",
		open, cmp.Or(plainTaskID.FindString(id), "TASK"), number, hook.MostNudges)
}
