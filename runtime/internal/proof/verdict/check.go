// Package verdict holds the rules of proof. It is a pure function from observations to a verdict, or
// to the next observation that it needs. It starts no process and reads no file. docs/proof.md gives the rules.
package verdict

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

const testKind = "test"

// Judge is all that is known of one state of the sources.
type Judge struct {
	Change *change.Change
	Rules  *Rules
	// Unchanged holds the tests, in files that did not change, which the change can reach. Affected runs them.
	Unchanged *change.Index
	Affected  []testrun.Command
	// Reached are the test files that the change can reach.
	Reached []string
	// Base is the commit or snapshot, or empty if none is known. BaseByHand says that the user moved it.
	Base       string
	BaseByHand bool
	// Sources is the digest of the working tree.
	Sources string
	// Scan and Testing give the commands that run a file's tests.
	Scan    *abi.Scan
	Testing *testrun.Rules
	// Current is where the working tree's tests run: in the workspace, or in a copy.
	Current Scenario

	// Parts are the change's hunks, as the scanner reads them.
	Parts    abi.Hunks
	Strength *StrengthRules
	// Reach lists the test files that import a changed file, the nearest first. It lacks a file of which that is not known.
	Reach map[string][]string
	// Measured is nil unless trials were made on the working tree. Excuse is the user's reason for a sign of gamed tests.
	Measured *Measurement
	Excuse   string

	Observations
}

// Task is what a check must show.
type Task struct {
	Title   string
	Command testrun.Command
	// KeepCommand says that the user chose the command, so that it runs whatever the task's own tests are.
	KeepCommand bool
	// First, if set, runs a part of Command's tests. A new failure there ends the check early.
	First testrun.Command
	// Observed are suites that run anyway. The task's own tests are looked for there first.
	Observed []testrun.Command
	// RedFirst asks for a test of its own that was red and is green. With NewCode, one that does not
	// build on the base will do.
	RedFirst, NewCode bool
	// Named is the user's choice of its tests.
	Named NamedTests
	// UsedByOtherTasks has the keys of the tests that prove other tasks, and OpenTitles the titles of
	// the other tasks that still need one.
	UsedByOtherTasks []string
	OpenTitles       []string
	// UsedByOtherIntents proved other work on the same base. They prove nothing more until they change.
	UsedByOtherIntents []Test
	// Suite says that it answers for the tests that vanish, and Reason is the user's for those that have.
	Suite  bool
	Reason string
	// Earlier are its earlier checks, the oldest first.
	Earlier []Earlier
}

// NamedTests is a file of tests or, with Name, one test in it.
type NamedTests struct {
	File, Name string
	// Version is the file in the working tree. It is nil if the file cannot be read.
	Version *change.Version
	// Code and Tests stand in for the change's digests where there is no base.
	Code, Tests string
}

// Result is a check's evidence, with the details that are shown and not stored.
type Result struct {
	Evidence
	// Outcome, Exit and Output are those of the task's command.
	Outcome testrun.Outcome
	Exit    int
	Output  string
	// Failures are what holds the task back.
	Failures []Failure
	Rewrite  *Rewrite
}

// Failure is a test that failed, or something that did not load.
type Failure struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	// Frames are the "path:line" of its trace that lie in the repository.
	Frames []string `json:"frames"`
}

// Check returns what a task's observations show or, if they are not enough, the next that it needs.
func (j *Judge) Check(task Task) (*Result, *Need) {
	if task.First.Run != "" {
		early, need := j.Check(Task{Command: task.First, Earlier: task.Earlier})
		if need != nil || early.endsEarly() {
			if early != nil {
				early.Partial = true
			}
			return early, need
		}
	}
	c := j.newCheck(task)
	err := c.checkTask()
	if need, ok := errors.AsType[*Need](err); ok {
		return nil, need
	}
	c.NoCopy = err != nil
	_ = c.tolerate(err) // it can only be a noReplay
	return &c.Result, nil
}

// endsEarly is false for anything less than a named test that passed on the base, which may come of running only a part.
func (r *Result) endsEarly() bool {
	return r.Rewrite != nil || len(r.NewFailures) > 0 && !r.Weak && r.NoReplay == ""
}

// check is the working state of one call of [Judge.Check]. Its methods return a *Need or a noReplay as their error.
type check struct {
	judge  *Judge
	change *change.Change
	task   Task
	Result
	// runs are on the working tree.
	runs []*Run
	// before and after hold the tests that the changed files declare.
	before, after *change.Index
	// own are the task's tests and those that might be, and owned has the ids of the cases that are.
	own   []*ownTest
	owned map[string]bool
	// sharedSupport says that a helper or data changed which any test may use.
	sharedSupport bool
}

func (j *Judge) newCheck(task Task) *check {
	c := &check{judge: j, change: j.Change, task: task, owned: map[string]bool{}}
	c.before, c.after = j.Change.Declarations()
	if j.Unchanged == nil {
		j.Unchanged = change.NewIndex()
	}
	c.Base, c.BaseByHand = j.Base, j.BaseByHand && j.Base != ""
	c.Code = cmp.Or(task.Named.Code, j.Change.Code)
	c.TestCode = cmp.Or(task.Named.Tests, j.Change.Tests)
	return c
}

func (c *check) checkTask() error {
	if c.task.Command.Kind != testKind {
		return c.inOrder(c.runCommand, c.avoidOurFiles, c.compareFindings)
	}
	steps := []func() error{c.runCommand}
	if c.task.RedFirst {
		steps = append(steps, c.findProof)
	}
	if c.task.Suite {
		steps = append(steps, c.noteCovered, c.runChangedTests)
	}
	// The suites answer for their own failures.
	if len(c.task.Observed) == 0 {
		steps = append(steps, c.compareFailures)
	}
	if c.task.Suite {
		steps = append(steps, c.plantCanary, c.keepPromises, c.findVanished)
	}
	return c.inOrder(steps...)
}

// runCommand leaves out the plan's guess once the task's own tests are known.
func (c *check) runCommand() error {
	for _, suite := range c.task.Observed {
		if _, err := c.run(selection{command: suite}, c.judge.Current); isNeed(err) {
			continue // another suite has run its tests
		}
		if err := c.add(suite); err != nil {
			return err
		}
	}
	if c.task.RedFirst && !c.task.Suite && !c.task.KeepCommand && c.task.Named.File == "" && c.change.Any(hasOwnTests) {
		c.Partial = true
		return nil
	}
	return c.add(c.withoutDeleted(c.task.Command))
}

// inOrder stops at an error, or once a run has told nothing about the sources.
func (c *check) inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil || c.stopped() {
			return err
		}
	}
	return nil
}

func (c *check) stopped() bool { return slices.ContainsFunc(c.runs, (*Run).inconclusive) }

func (c *check) run(tests selection, scenario Scenario) (*Run, error) {
	return c.runWithin(0, tests, scenario)
}

func (c *check) runWithin(limit time.Duration, tests selection, scenario Scenario) (*Run, error) {
	return c.judge.get(Need{Command: tests.command, Only: tests.only, Scenario: scenario, Limit: limit})
}

// add takes a command's run on the working tree into the check.
func (c *check) add(command testrun.Command) error {
	if command.Run == "" {
		return nil
	}
	r, err := c.run(selection{command: command}, c.judge.Current)
	if err != nil || slices.Contains(c.runs, r) {
		return err
	}
	if len(c.runs) == 0 || r.inconclusive() {
		c.Outcome, c.Exit, c.Output = r.Outcome, r.Exit, r.Output
		c.Missing, c.Blocked, c.Rewrite = r.Missing, r.Blocked, r.Rewrite
	}
	if r.Rewrite != nil {
		c.Rewrote = slices.Concat(r.Rewrite.Changed, r.Rewrite.Created)
	}
	c.runs = append(c.runs, r)
	return nil
}

// tolerate notes why the base cannot be run, and returns any other error.
func (c *check) tolerate(err error) error {
	if why, cannot := errors.AsType[noReplay](err); cannot {
		c.NoReplay = cmp.Or(c.NoReplay, string(why))
		return nil
	}
	return err
}

// onBase runs tests on the base at this moment. It fails if that run tells nothing about the base.
func (c *check) onBase(tests selection, scenario Scenario) (*Run, error) {
	// A command cannot name a file that the base lacks.
	if i := slices.IndexFunc(tests.command.Tests, c.change.Adds); i >= 0 {
		tests.command = c.judge.suiteOf(tests.command.Tests[i])
	}
	base, err := c.run(tests, scenario)
	switch {
	case err != nil:
		return nil, err
	case base.NoBaseline() != "":
		return nil, noReplay(base.NoBaseline())
	case tests.command.Kind == testKind && !scenario.OwnDependencies:
		err = c.isolated(tests.command)
	}
	if err != nil {
		return nil, err
	}
	return base, nil
}

// isolated fails if the command, in the copy, may run the workspace's code after all.
func (c *check) isolated(command testrun.Command) error {
	_, err := c.judge.get(Need{Command: command, Isolation: true})
	return err
}
