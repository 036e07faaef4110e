// Package prove has the commands that judge work: setup, verify, prove, finish, check --done and the stop guard.
package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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

	// Removed is the reason for the code and the tests that are gone.
	Removed string
	// Waive gives up the tasks that need a red test, for this reason. The others still run.
	// It also answers for a sign of gamed tests.
	Waive string
	// Base, if set, moves the plan's base to where HEAD left this ref.
	Base string
	// NoStrength leaves out the trials that show which hunks the tests hold.
	NoStrength bool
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
	// OK says that no task which was run is failing and, once all are done, that the verdict is no refusal.
	OK bool `json:"ok"`
	facts.Judgement
	// Failures are those of the checks that the change needs and no task makes.
	Failures []verdict.Failure `json:"failures"`
	Verdicts []Verdict         `json:"verdicts"`
	Plan     *facts.Plan       `json:"plan"`
	// Log is the file with all that the commands printed. It is empty if none ran.
	Log string `json:"log"`
}

// verifier is one call of Verify. It holds no lock while a command runs.
type verifier struct {
	desk
	VerifyOptions
	Verified
	log *commandLog
}

// Verify checks tasks and stores the evidence. Once they are done, it judges the whole change.
func Verify(ctx context.Context, w *workspace.Workspace, opts VerifyOptions) (*Verified, error) {
	opts.Skip, opts.Removed, opts.Waive = text.OneLine(opts.Skip), text.OneLine(opts.Removed), text.OneLine(opts.Waive)
	if (opts.Test != "" || opts.Skip != "") && len(opts.Tasks) != 1 || opts.Test != "" && opts.Skip != "" {
		return nil, fault.Usage("test= and skip= each go alone, with exactly one task; `runner tasks` lists them")
	}
	v := &verifier{desk: desk{Workspace: w}, VerifyOptions: opts}
	err := needDir(w, "verify")
	if err == nil {
		v.dir, v.stored, v.progress, err = tasks.ActivePlan(w)
	}
	if err != nil {
		return nil, err
	}
	v.Verified = Verified{OK: true, Verdicts: []Verdict{}, Failures: shownFailures(nil), Plan: v.progress}
	order, err := v.order()
	if err != nil {
		return nil, err
	}
	v.log = newLog(w, "verify", opts.Running, opts.Output)
	defer v.log.close()
	if err := v.openSession(ctx); err != nil {
		return nil, err
	}
	defer closeSession(w, v.session)
	tasks.NoticeDrift(w, v.policy, v.session.Scanned(), v.Plan)
	defer tasks.SettleClaims(ctx, w, v.dir, v.Plan)

	rewrote, err := v.verifyAll(ctx, order)
	if err == nil && !rewrote && len(opts.Tasks) == 0 {
		if err = v.checkRemaining(ctx); err == nil {
			err = v.measure(ctx)
		}
	}
	if err == nil {
		err = v.judge(ctx)
	}
	if err == nil && rewrote {
		err = tasks.MarkStale(ctx, w, v.policy, v.stored, v.Plan)
	}
	v.Log = v.log.path
	return &v.Verified, err
}

// verifyAll stops at a command that rewrites the sources.
func (v *verifier) verifyAll(ctx context.Context, order []string) (rewrote bool, err error) {
	for _, id := range order {
		// By id, since someone may change the plan while a command runs.
		i, err := v.stored.Find(id)
		if err != nil {
			return false, err
		}
		if task := v.Plan.Tasks[i]; len(v.Tasks) > 0 || v.isDue(ctx, task) {
			if done, err := v.verify(ctx, task); err != nil || done.Rewrite != nil {
				return err == nil, err
			}
		}
	}
	if len(v.Verdicts) == 0 {
		// A run that was killed after its last evidence has left the views behind.
		err = job.Update(ctx, v.Workspace, v.policy, func(files *store.Overlay) error { return v.keepReason(files) })
	}
	return false, err
}

func (v *verifier) isDue(ctx context.Context, task facts.Task) bool {
	fresh := task.Status == facts.Passing && v.Base == "" && v.session.Fingerprint().Holds(ctx, task.Sources, task.Tested)
	return task.Group <= v.Plan.Current && task.Status != facts.Skipped && !fresh
}

func (v *verifier) keepReason(files *store.Overlay) error {
	stored, err := plan.Load(files, v.dir)
	if stored == nil || v.Removed == "" {
		return err
	}
	stored.Removed = v.stored.Removed
	return stored.Save(files, v.dir)
}

// judge gives the verdict. It holds the command back only once no task does.
func (v *verifier) judge(ctx context.Context) error {
	judged, err := v.conclude(ctx)
	if err != nil {
		return err
	}
	v.Judgement = judgementOf(v.policy, judged)
	if len(v.Tasks) == 0 && !settled(judged) {
		v.OK = false
	}
	return nil
}

// openSession starts on the base that the user names or else on the plan's.
func (v *verifier) openSession(ctx context.Context) (err error) {
	v.Warm()
	if v.Base != "" {
		_, commit, err := forkPoint(ctx, v.Workspace, v.Base)
		if err != nil {
			return err
		}
		v.stored.Base, v.stored.BaseByHand = commit, v.stored.BaseByHand || commit != v.stored.Base
	}
	if err := v.loadPolicy(ctx); err != nil {
		return err
	}
	if err := v.open(ctx, proofConfig(v.Workspace, v.policy, v.log, v.Timeout)); err != nil {
		return err
	}
	v.stored.Removed = cmp.Or(v.session.Redact(v.Removed), v.stored.Removed)
	return nil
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
	run := v.newRun()
	run.Skipped = v.session.Redact(v.Skip)
	if task.RedFirst && task.Status == facts.Failing {
		run.Skipped = cmp.Or(run.Skipped, v.session.Redact(v.Waive))
	}
	if run.Skipped == "" {
		if err := v.bind(&task); err != nil {
			return verdict, err
		}
		result, err := v.check(ctx, task)
		if err != nil {
			return verdict, fmt.Errorf("%s: %w", task.ID, err)
		}
		verdict.Outcome, verdict.Exit, verdict.Output = string(result.Outcome), result.Exit, result.Output
		verdict.Failures, verdict.Rewrite = shownFailures(result.Failures), shownRewrite(result.Rewrite)
		if run, err = v.runOf(ctx, task.Command, result); err != nil {
			return verdict, err
		}
	}
	keep := func(files *store.Overlay) error { return v.keep(files, task.PlannedTask, run) }
	if err := job.Update(ctx, v.Workspace, v.policy, keep); err != nil {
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
	asked.NewCode, asked.Reason = v.policy.Plans[v.Plan.Template].NewCode, cmp.Or(v.Removed, v.session.Judge().Change.Trailer(v.policy.Proof.Trailer))
	if task.RedFirst && task.Test == "" {
		if asked.UsedByOtherIntents, err = v.testsOfOtherIntents(files); err != nil {
			return nil, err
		}
	}
	v.log.task = task.ID
	asked.First = v.nearestTests(task)
	return v.session.Check(ctx, asked)
}

// testsOfOtherIntents returns those that prove other intents on the same base, whose work was not committed
// when this one began.
func (v *verifier) testsOfOtherIntents(files *store.Overlay) ([]verdict.Test, error) {
	space, err := v.Space(files)
	if err != nil {
		return nil, err
	}
	records, err := space.Records()
	var used []verdict.Test
	for _, r := range records {
		other, _ := plan.Load(files, r.Path()) // a damaged plan proves nothing
		if other == nil || r.Path() == v.dir || other.Base != v.stored.Base {
			continue
		}
		progress, _ := other.Progress(files, r.Path())
		for _, task := range progress.Tasks {
			if task.Status == facts.Passing {
				used = append(used, task.Evidence.Proved()...)
			}
		}
	}
	return used, err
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
	stored.Removed = cmp.Or(v.stored.Removed, stored.Removed)
	stored.AddByproducts(v.session.Filter.Byproducts)
	if err := cmp.Or(stored.Save(files, v.dir), plan.AddRun(files, v.dir, task.ID, run, v.session.Redact)); err != nil {
		return err
	}
	v.stored = stored
	*v.Plan, err = stored.Progress(files, v.dir)
	return err
}
