package verdict

import (
	"slices"
	"time"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
)

// findRed marks the passing tests that are known to fail without the change. A replay decides.
// A red that was only seen may have had another cause, so it counts where a replay cannot tell.
func (c *check) findRed() error {
	green := keep(c.own, func(t *ownTest) bool {
		t.Flaky = t.Status == Passed && c.flaky(t)
		return t.Status == Passed && !t.Flaky
	})
	// With no change to the code, the working tree's run is itself the run without it.
	if c.Code == "" && c.Base != "" {
		for _, t := range green {
			t.OnBase = Passed
		}
		return nil
	}
	known := keep(green, c.takeEarlierReplay)
	if len(known) > 0 && !c.Shared {
		return nil
	}
	green = slices.DeleteFunc(green, (*ownTest).isRed)
	err := c.replayAll(green)
	for _, t := range green {
		if !t.isRed() && t.OnBase != Passed && !c.takeSeenRed(t) && t.mentioned {
			t.Red, c.Weak = Seen, true
		}
	}
	return err
}

// replayAll takes the closest matches first, and the others only if those show nothing.
func (c *check) replayAll(green []*ownTest) error {
	for m := direct; m > unrelated; m-- {
		for _, r := range c.runs {
			tests := keep(green, func(t *ownTest) bool { return t.match == m && t.run == r })
			if len(tests) == 0 || m != direct && slices.ContainsFunc(green, (*ownTest).isRed) {
				continue
			}
			if err := c.replay(r, tests); err != nil {
				return err
			}
		}
	}
	return nil
}

// A trial is some tests that pass in the copy with the change, and are now to be run without it.
type trial struct {
	selection
	tests []*ownTest
	// limit is many times what they took. A run that reaches it may hang.
	limit time.Duration
}

// replay marks the tests that fail for the lack of the change.
func (c *check) replay(current *Run, tests []*ownTest) error {
	t, err := c.control(current, tests)
	if err != nil {
		return err
	}
	for _, scenario := range c.scenariosWithout(t) {
		if scenario.Race {
			if raced, err := c.run(t.selection, WithChange.withRace()); err != nil || !every(t.tests, raced.passes) {
				return onlyNeeds(err)
			}
		}
		if err := c.replayIn(t, scenario); err != nil || slices.ContainsFunc(tests, (*ownTest).isRed) {
			return err
		}
	}
	// Passing there says nothing if the copy ran the workspace's code.
	if err = c.isolated(t.command); err != nil {
		for _, test := range tests {
			test.OnBase = ""
		}
	}
	return err
}

// control runs the tests in the copy with the change. Only if they pass there is it the change that
// makes the difference, and not the copy or the way in which they were selected.
func (c *check) control(current *Run, tests []*ownTest) (trial, error) {
	var cases []report.Test
	for _, t := range tests {
		cases = append(cases, t.cases...)
	}
	selected := c.narrow(current, cases)
	control, err := c.run(selected, WithChange)
	if err == nil && !every(tests, control.passes) {
		selected = whole(current)
		control, err = c.run(selected, WithChange)
	}
	if err != nil {
		return trial{}, err
	}
	if tests = keep(tests, control.passes); len(tests) == 0 {
		return trial{}, controlFailed(control.TooLarge)
	}
	return trial{selected, tests, 15*time.Second + 5*control.Took}, nil
}

// passes says that each case of a test that passes on the working tree passes in this run too.
func (r *Run) passes(t *ownTest) bool {
	return every(idsOf(t.cases, report.Passed), func(id string) bool { return r.statusOf(id) == Passed })
}

// scenariosWithout lists the ways in which tests can fail without the change, the usual one first.
func (c *check) scenariosWithout(t trial) []Scenario {
	scenarios := []Scenario{WithoutChange}
	if c.change.Any(func(f *change.File) bool { return f.ChangesInstalled }) {
		scenarios = append(scenarios, WithoutChange.withOwnDependencies())
	}
	concurrent := func(test *ownTest) bool { return c.judge.Rules.Signs.Concurrency.Match(test.text) }
	if c.judge.Testing.FindsRaces(t.command) && slices.ContainsFunc(t.tests, concurrent) {
		scenarios = append(scenarios, WithoutChange.withRace())
	}
	return scenarios
}

func (c *check) replayIn(t trial, scenario Scenario) error {
	without, err := c.runWithout(t, &scenario)
	if err != nil && scenario.OwnDependencies {
		return onlyNeeds(err) // the usual replay has given an answer
	}
	if err != nil || without == nil {
		return err
	}
	for _, test := range t.tests {
		c.noteOnBase(test, without)
		switch {
		case test.OnBase == NotBuilt && c.task.NewCode && (test.match == direct || !test.run.Named):
			test.Red = NewCode
		case test.OnBase != Failed:
		case test.match > inChangedFile:
			test.Red = Replayed
		default:
			if err := c.confirmIndirect(test, t.selection, scenario); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *check) noteOnBase(t *ownTest, without *Run) {
	var cases []report.Test
	for _, id := range idsOf(t.cases, report.Passed) {
		cases = append(cases, without.cases(id)...)
	}
	t.OnBase, t.Cases = statusOf(cases), idsOf(cases, report.Failed)
	inNewProductFile := c.change.Adds(t.File) && c.change.File(t.File).Role != change.RoleTest
	unloaded := t.OnBase == NotRun && (inNewProductFile || without.failedToLoad(t.File))
	onlyNewNames := t.OnBase == Failed && !c.task.NewCode && every(keep(cases, failing), c.missesNewName)
	if unloaded || onlyNewNames {
		t.OnBase, t.Cases = NotBuilt, nil
	}
}

// missesNewName says that a case failed because a name which the change brings is not there.
func (c *check) missesNewName(test report.Test) bool {
	return slices.ContainsFunc(c.judge.Rules.Signs.MissingNames.Groups(test.Message), c.change.AddsName)
}

// runWithout runs the new tests on the base's other files. If they do not load there, that may be for want
// of a dependency which only they need, so it tries the new manifests too. It returns no run if a test hangs.
func (c *check) runWithout(t trial, scenario *Scenario) (*Run, error) {
	without, err := c.runWithin(t.limit, t.selection, *scenario)
	if err != nil {
		return nil, err
	}
	unloaded := slices.ContainsFunc(t.tests, func(test *ownTest) bool { return without.failedToLoad(test.File) })
	newManifest := func(f *change.File) bool { return f.IsSettings && f.Role == change.RoleBuild && !f.IsCode }
	// Before a project's first manifest, its tool does not even start.
	ranNothing := len(without.Tests) == 0 && !without.timedOut()
	if (unloaded || ranNothing) && scenario.Settings == change.Before && c.change.Any(newManifest) {
		*scenario = WithoutCode
		return c.runWithout(t, scenario)
	}
	if without.timedOut() {
		if hangs, err := c.findHang(t, *scenario); hangs || err != nil {
			return nil, err
		}
		without, err = c.run(t.selection, *scenario)
	}
	switch {
	case err != nil:
		return nil, err
	case without.Missing != "":
		return nil, missingInCopy(without.Missing)
	case without.inconclusive():
		return nil, timedOutWithoutChange
	}
	return without, nil
}

// findHang marks the first test that does not end without the change. A run of no test comes first,
// so that a slow build is not taken for that.
func (c *check) findHang(t trial, scenario Scenario) (bool, error) {
	const mostTries = 3
	built, err := c.run(selection{t.command, []report.Test{{Name: "TestNothingButTheBuild"}}}, scenario)
	if err != nil || built.timedOut() || t.only == nil {
		return false, err
	}
	for _, test := range t.tests[:min(mostTries, len(t.tests))] {
		alone, err := c.runWithin(t.limit, selection{t.command, test.cases}, scenario.repeated())
		if err != nil {
			return false, err
		}
		if alone.timedOut() && test.match == direct {
			test.Red, test.OnBase = Replayed, Failed
			return true, nil
		}
	}
	return false, nil
}

// confirmIndirect rules out the other reasons for which a test with the same text may fail
// without the change: that it failed on the base already, or by chance.
func (c *check) confirmIndirect(t *ownTest, selected selection, scenario Scenario) error {
	if failed, err := c.failedOnBase(t, selected, t.Cases); failed || err != nil {
		return err
	}
	second, err := c.run(selected, scenario.repeated())
	if err == nil && slices.ContainsFunc(t.Cases, func(id string) bool { return second.statusOf(id) == Failed }) {
		t.Red = Replayed
	}
	return err
}

// failedOnBase says whether all of these cases fail on the base as it was, tests and all.
func (c *check) failedOnBase(t *ownTest, selected selection, ids []string) (bool, error) {
	base, err := c.onBase(selected, OnBase)
	if err != nil {
		return false, err
	}
	if !t.run.Named {
		return slices.ContainsFunc(base.Tests, failing), nil
	}
	return every(ids, func(id string) bool { return slices.ContainsFunc(base.cases(id), failing) }), nil
}
