package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/wasm/abi"
)

// VerifyOptions mirror those of package runtime.
type VerifyOptions struct {
	Tasks                     []string
	Test, Skip, Removed, Base string
	Timeout                   time.Duration

	Before  func(Task)
	Running func(Run)
	Output  io.Writer
	After   func(Verdict)
}

// Verdict is one task's check. Result is empty for a skip.
type Verdict struct {
	Task     Task
	Result   verdict.Result
	Evidence string
}

// Verified is what [Workspace.Verify] did.
type Verified struct {
	OK       bool
	Verdicts []Verdict
	Plan     *Plan
	Log      string
}

// verifier is one call of Verify. It holds no lock while a command runs.
type verifier struct {
	*Workspace
	VerifyOptions
	Verified
	policy  *policy.Policy
	dir     string
	stored  *plan.Stored
	session *proof.Session
	log     *commandLog
	// current is the task whose commands are running.
	current Task
}

// Verify checks tasks and stores the evidence.
func (w *Workspace) Verify(ctx context.Context, opts VerifyOptions) (*Verified, error) {
	opts.Skip, opts.Removed = text.OneLine(opts.Skip), text.OneLine(opts.Removed)
	if (opts.Test != "" || opts.Skip != "") && len(opts.Tasks) != 1 || opts.Test != "" && opts.Skip != "" {
		return nil, fault.Usage("test= and skip= each go alone, with exactly one task; `runner tasks` lists them")
	}
	v := &verifier{Workspace: w, VerifyOptions: opts, Verified: Verified{OK: true, Verdicts: []Verdict{}}}
	err := w.needDir("verify")
	if err == nil {
		v.dir, v.stored, v.Plan, err = w.activePlan()
	}
	if err != nil {
		return nil, err
	}
	order, err := v.order()
	if err != nil {
		return nil, err
	}
	v.log = w.newLog("verify", v.announce, opts.Output)
	defer v.log.close()
	if err := v.open(ctx); err != nil {
		return nil, err
	}
	defer w.closeSession(v.session)
	w.noticeDrift(v.policy, v.session.Scanned(), v.Plan)
	defer w.settleClaims(ctx, v.dir, v.Plan)

	for _, id := range order {
		// By id, since someone may change the plan while a command runs.
		i, err := v.stored.Find(id)
		if err != nil {
			return &v.Verified, err
		}
		task := v.Plan.Tasks[i]
		fresh := task.Status == facts.Passing && task.Sources == v.session.Sources() && opts.Base == ""
		if len(opts.Tasks) == 0 && (task.Group > v.Plan.Current || task.Status == facts.Skipped || fresh) {
			continue
		}
		verdict, err := v.verify(ctx, task)
		if err != nil {
			return &v.Verified, err
		}
		if verdict.Result.Rewrite != nil {
			v.Log = v.log.path
			return &v.Verified, w.markStale(ctx, v.policy, v.stored, v.Plan)
		}
	}
	if len(v.Verdicts) == 0 {
		// A run that was killed after its last evidence has left the views behind.
		err = w.update(ctx, v.policy, func(*store.Overlay) error { return nil })
	}
	plan.MarkStale(v.Plan, v.session.Sources())
	v.Log = v.log.path
	return &v.Verified, err
}

func (v *verifier) announce(run Run) {
	if v.Before != nil {
		task := v.current
		task.Command.Run, task.Command.Dir = run.Command, run.Dir
		v.Before(task)
	}
	if v.Running != nil {
		v.Running(run)
	}
}

// open starts the session, on the base that the user names or else on the plan's.
func (v *verifier) open(ctx context.Context) (err error) {
	v.warm()
	if v.policy, err = v.Workspace.policy(v.opts.Team); err != nil {
		return err
	}
	if v.Base != "" {
		_, commit, err := v.forkPoint(ctx, v.Base)
		if err != nil {
			return err
		}
		v.stored.Base, v.stored.BaseByHand = commit, v.stored.BaseByHand || commit != v.stored.Base
	}
	config := v.proofConfig(v.policy, v.log, v.Timeout)
	config.Filter.Byproducts, config.ByHand = v.stored.Byproducts, v.stored.BaseByHand
	if config.Base, config.NoBase, err = v.baseOf(ctx, v.stored); err != nil {
		return err
	}
	v.session, err = proof.Open(ctx, config, os.Environ())
	return err
}

// forkPoint returns the commit at which HEAD left a ref or, with none, the default branch.
func (w *Workspace) forkPoint(ctx context.Context, ref string) (*git.Repo, string, error) {
	repo, err := git.Open(ctx, w.opts.Dir)
	if repo == nil {
		return nil, "", cmp.Or(err, errors.New("a base is a commit, and git is not installed or does not track this workspace; run this in a clone"))
	}
	commit, err := repo.Fork(ctx, ref)
	return repo, commit, err
}

// order returns the ids of the tasks that were asked for, group by group.
func (v *verifier) order() ([]string, error) {
	var order []int
	for _, name := range v.VerifyOptions.Tasks {
		i, err := v.stored.Find(name)
		if err != nil {
			return nil, err
		}
		order = append(order, i)
	}
	if order == nil {
		for i := range v.Plan.Tasks {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(v.Plan.Tasks[a].Group-v.Plan.Tasks[b].Group, a-b) })
	var ids []string
	for _, i := range slices.Compact(order) {
		ids = append(ids, v.Plan.Tasks[i].ID)
	}
	return ids, nil
}

func (v *verifier) verify(ctx context.Context, task Task) (Verdict, error) {
	verdict := Verdict{Evidence: plan.EvidencePath(v.dir, task.ID)}
	run := plan.Run{Sources: v.session.Sources(), Skipped: v.session.Redact(v.Skip)}
	if v.Skip == "" {
		if err := v.bind(&task); err != nil {
			return verdict, err
		}
		result, err := v.check(ctx, task)
		if err != nil {
			return verdict, fmt.Errorf("%s: %w", task.ID, err)
		}
		verdict.Result = *result
		run.Command, run.Dir, run.Outcome, run.Exit, run.Proof = task.Command.Run, task.Command.Dir, result.Outcome, result.Exit, &result.Evidence
	}
	run.At = v.opts.Now().UTC().Format(time.RFC3339)
	if err := v.update(ctx, v.policy, func(files *store.Overlay) error { return v.keep(files, task.PlannedTask, run) }); err != nil {
		return verdict, err
	}
	i, err := v.stored.Find(task.ID)
	if err != nil {
		return verdict, err
	}
	verdict.Task = v.Plan.Tasks[i]
	v.Verdicts, v.OK = append(v.Verdicts, verdict), v.OK && verdict.Task.Status != facts.Failing
	if v.After != nil {
		v.After(verdict)
	}
	return verdict, nil
}

func (v *verifier) check(ctx context.Context, task Task) (*verdict.Result, error) {
	files, err := v.view(v.fsys)
	if err != nil {
		return nil, err
	}
	runs, err := plan.Runs(files, v.dir, task.ID)
	if err != nil {
		return nil, err
	}
	asked := plan.ToCheck(v.Plan, task.PlannedTask, runs)
	asked.NewCode, asked.Reason = v.policy.Plans[v.Plan.Template].NewCode, v.Removed
	if task.RedFirst && task.Test == "" {
		if asked.UsedByOtherIntents, err = v.spentTests(files); err != nil {
			return nil, err
		}
	}
	v.current, v.log.task = task, task.ID
	if asked.First, err = v.nearestTests(ctx, task); err != nil {
		return nil, err
	}
	return v.session.Check(ctx, asked)
}

// spentTests returns those that prove other intents on the same base, whose work was not committed
// when this one began.
func (v *verifier) spentTests(files *store.Overlay) ([]verdict.Test, error) {
	space, err := v.space(files)
	if err != nil {
		return nil, err
	}
	records, err := space.Records()
	var spent []verdict.Test
	for _, r := range records {
		other, _ := plan.Load(files, r.Path()) // a damaged plan proves nothing
		if other == nil || r.Path() == v.dir || other.Base != v.stored.Base {
			continue
		}
		progress, _ := other.Progress(files, r.Path())
		for _, task := range progress.Tasks {
			if task.Status == facts.Passing {
				spent = append(spent, task.Proof.Proved()...)
			}
		}
	}
	return spent, err
}

// bind gives a task the test that the user names, or the command of a project that is new.
func (v *verifier) bind(task *Task) error {
	for _, other := range v.Plan.Tasks {
		if other.Status == facts.Failing && slices.Contains(task.Needs, other.ID) {
			return fmt.Errorf("%s waits for %s; verify that first", task.ID, other.ID)
		}
	}
	scan, rules := v.session.Scanned(), &v.policy.Testing
	if v.Test != "" {
		given, name := proof.SplitNamed(v.Test)
		file := path.Clean(filepath.ToSlash(given))
		if _, found := slices.BinarySearch(scan.Files, file); !found {
			return fault.Usage("test=%s is no file that git would track; give its path from the workspace's root", given)
		}
		task.Test = strings.TrimSuffix(file+"::"+name, "::")
		task.Command = testrun.Focus(scan, rules, []abi.Hint{{Path: file, Tests: []string{file}, Score: 100}})
		if task.Command.Run != "" && len(task.Command.Tests) == 0 {
			v.noticef("no command is known that runs %s alone, so %s runs all the tests of its package", file, task.ID)
		}
	} else if task.Command.Run == "" {
		task.Command = testrun.Gate(scan, rules, task.Command.Kind, "")
	}
	if task.Command.Run == "" {
		return fmt.Errorf(`%s: the scan finds no test command; add one to the project, or to %s as detect: commands: ".": test: "…"`, task.ID, policyFile)
	}
	return nil
}

// keep stores a run, and what the check has added to the plan.
func (v *verifier) keep(files *store.Overlay, task facts.PlannedTask, run plan.Run) error {
	stored, err := plan.Load(files, v.dir)
	if err != nil {
		return err
	}
	i := -1
	if stored != nil && stored.Created == v.Plan.Created {
		i = slices.IndexFunc(stored.Tasks, func(other facts.PlannedTask) bool { return other.ID == task.ID })
	}
	if i < 0 {
		return fmt.Errorf("the plan changed while %s ran; verify it again", task.ID)
	}
	if v.Test != "" || stored.Tasks[i].Command.Run == "" {
		editor, err := v.planEditor(files, v.dir)
		if err != nil {
			return err
		}
		editor.Bind(task)
		if err := editor.Finish(); err != nil {
			return err
		}
		stored = editor.Stored
	}
	if v.Base != "" {
		stored.Base, stored.BaseByHand = v.stored.Base, v.stored.BaseByHand
	}
	stored.AddByproducts(v.session.Filter.Byproducts)
	if err := cmp.Or(stored.Save(files, v.dir), plan.AddRun(files, v.dir, task.ID, run, v.session.Redact)); err != nil {
		return err
	}
	v.stored = stored
	*v.Plan, err = stored.Progress(files, v.dir)
	return err
}
