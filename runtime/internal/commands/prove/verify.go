// Package prove has the commands that judge work: setup, verify, prove, finish, check --done and the stop guard.
package prove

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
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// VerifyOptions say which tasks to verify.
type VerifyOptions struct {
	// Tasks are ids or numbers. With none, the groups are verified in order until one is not done;
	// a task that has passed on these very sources is not run again.
	Tasks []string
	// Test binds the one task that is named to a test file, as PATH, or to one test, as PATH::NAME.
	Test string
	// Skip gives up the one task that is named, for this reason. Nothing is run.
	Skip string
	// Timeout bounds each command; by default the policy does.
	Timeout time.Duration

	// Running hears of each command before it runs, and Output takes what it prints.
	Running func(Run)
	Output  io.Writer

	// Removed is the reason for the base's tests that are now removed or skipped.
	Removed string
	// Base, if set, moves the plan's base to where HEAD left this ref.
	Base string
}

// Verdict is one task's run.
type Verdict struct {
	// Task is as it stands after the run.
	Task facts.Task `json:"task"`
	// Outcome is passed, failed, broken, no-tests or timed-out; it is empty for a skip.
	Outcome string `json:"outcome"`
	Exit    int    `json:"exit"`
	// Output is the end of what the task's command printed, with secrets taken out.
	Output string `json:"output"`
	// Evidence is the file that holds the run.
	Evidence string `json:"evidence"`
	// Failures are the task's own tests that fail, and whatever newly does.
	Failures []verdict.Failure `json:"failures"`
	// Rewrite is set if the command changed the sources.
	Rewrite *verdict.Rewrite `json:"rewrite,omitempty"`
}

// Verified is what [Verify] did.
type Verified struct {
	// OK says that no task which was run is failing.
	OK       bool        `json:"ok"`
	Verdicts []Verdict   `json:"verdicts"`
	Plan     *facts.Plan `json:"plan"`
	// Log is the file with all that the commands printed. It is empty if none ran.
	Log string `json:"log"`
}

// verifier is one call of Verify. It holds no lock while a command runs.
type verifier struct {
	*workspace.Workspace
	VerifyOptions
	Verified
	policy  *policy.Policy
	dir     string
	stored  *plan.Stored
	session *proof.Session
	log     *commandLog
}

// Verify checks tasks and stores the evidence.
func Verify(ctx context.Context, w *workspace.Workspace, opts VerifyOptions) (*Verified, error) {
	opts.Skip, opts.Removed = text.OneLine(opts.Skip), text.OneLine(opts.Removed)
	if (opts.Test != "" || opts.Skip != "") && len(opts.Tasks) != 1 || opts.Test != "" && opts.Skip != "" {
		return nil, fault.Usage("test= and skip= each go alone, with exactly one task; `runner tasks` lists them")
	}
	v := &verifier{Workspace: w, VerifyOptions: opts, Verified: Verified{OK: true, Verdicts: []Verdict{}}}
	err := needDir(w, "verify")
	if err == nil {
		v.dir, v.stored, v.Plan, err = tasks.ActivePlan(w)
	}
	if err != nil {
		return nil, err
	}
	order, err := v.order()
	if err != nil {
		return nil, err
	}
	v.log = newLog(w, "verify", opts.Running, opts.Output)
	defer v.log.close()
	if err := v.open(ctx); err != nil {
		return nil, err
	}
	defer closeSession(w, v.session)
	tasks.NoticeDrift(w, v.policy, v.session.Scanned(), v.Plan)
	defer tasks.SettleClaims(ctx, w, v.dir, v.Plan)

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
		if verdict.Rewrite != nil {
			v.Log = v.log.path
			return &v.Verified, tasks.MarkStale(ctx, w, v.policy, v.stored, v.Plan)
		}
	}
	if len(v.Verdicts) == 0 {
		// A run that was killed after its last evidence has left the views behind.
		err = job.Update(ctx, w, v.policy, func(*store.Overlay) error { return nil })
	}
	plan.MarkStale(v.Plan, v.session.Sources())
	v.Log = v.log.path
	return &v.Verified, err
}

// open starts the session, on the base that the user names or else on the plan's.
func (v *verifier) open(ctx context.Context) (err error) {
	v.Warm()
	if v.policy, err = v.LoadPolicy(v.Options.Team); err != nil {
		return err
	}
	if v.Base != "" {
		_, commit, err := forkPoint(ctx, v.Workspace, v.Base)
		if err != nil {
			return err
		}
		v.stored.Base, v.stored.BaseByHand = commit, v.stored.BaseByHand || commit != v.stored.Base
	}
	config := proofConfig(v.Workspace, v.policy, v.log, v.Timeout)
	config.Filter.Byproducts, config.ByHand = v.stored.Byproducts, v.stored.BaseByHand
	if config.Base, config.NoBase, err = baseOf(ctx, v.Workspace, v.stored); err != nil {
		return err
	}
	v.session, err = proof.Open(ctx, config, os.Environ())
	return err
}

// forkPoint returns the commit at which HEAD left a ref or, with none, the default branch.
func forkPoint(ctx context.Context, w *workspace.Workspace, ref string) (*git.Repo, string, error) {
	repo, err := git.Open(ctx, w.Options.Dir)
	if repo == nil {
		return nil, "", cmp.Or(
			err,
			errors.New(
				"a base is a commit, and git is not installed or does not track this workspace; run this in a clone",
			),
		)
	}
	commit, err := repo.Fork(ctx, ref)
	return repo, commit, err
}

// order returns the ids of the tasks that were asked for, group by group.
func (v *verifier) order() ([]string, error) {
	var order []int
	for _, name := range v.Tasks {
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

func (v *verifier) verify(ctx context.Context, task facts.Task) (Verdict, error) {
	verdict := Verdict{Evidence: plan.EvidencePath(v.dir, task.ID), Failures: shownFailures(nil)}
	run := plan.Run{Sources: v.session.Sources(), Skipped: v.session.Redact(v.Skip)}
	if v.Skip == "" {
		if err := v.bind(&task); err != nil {
			return verdict, err
		}
		result, err := v.check(ctx, task)
		if err != nil {
			return verdict, fmt.Errorf("%s: %w", task.ID, err)
		}
		verdict.Outcome, verdict.Exit, verdict.Output = string(result.Outcome), result.Exit, result.Output
		verdict.Failures, verdict.Rewrite = shownFailures(result.Failures), shownRewrite(result.Rewrite)
		run.Command, run.Dir, run.Outcome, run.Exit, run.Proof = task.Command.Run, task.Command.Dir, result.Outcome, result.Exit, &result.Evidence
	}
	run.At = v.Options.Now().UTC().Format(time.RFC3339)
	if err := job.Update(
		ctx,
		v.Workspace,
		v.policy,
		func(files *store.Overlay) error { return v.keep(files, task.PlannedTask, run) },
	); err != nil {
		return verdict, err
	}
	i, err := v.stored.Find(task.ID)
	if err != nil {
		return verdict, err
	}
	verdict.Task = v.Plan.Tasks[i]
	v.Verdicts, v.OK = append(v.Verdicts, verdict), v.OK && verdict.Task.Status != facts.Failing
	return verdict, nil
}

func (v *verifier) check(ctx context.Context, task facts.Task) (*verdict.Result, error) {
	files, err := v.View(v.FS)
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
	v.log.task = task.ID
	if asked.First, err = v.nearestTests(ctx, task); err != nil {
		return nil, err
	}
	return v.session.Check(ctx, asked)
}

// spentTests returns those that prove other intents on the same base, whose work was not committed
// when this one began.
func (v *verifier) spentTests(files *store.Overlay) ([]verdict.Test, error) {
	space, err := v.Space(files)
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
				spent = append(spent, task.Evidence.Proved()...)
			}
		}
	}
	return spent, err
}

// bind gives a task the test that the user names, or the command of a project that is new.
func (v *verifier) bind(task *facts.Task) error {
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
			v.Noticef("no command is known that runs %s alone, so %s runs all the tests of its package", file, task.ID)
		}
	} else if task.Command.Run == "" {
		task.Command = testrun.Gate(scan, rules, task.Command.Kind, "")
	}
	if task.Command.Run == "" {
		return fmt.Errorf(
			`%s: the scan finds no test command; add one to the project, or to %s as detect: commands: ".": test: "…"`,
			task.ID,
			workspace.RepoPolicy,
		)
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
		editor, err := tasks.PlanEditor(v.Workspace, files, v.dir)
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
