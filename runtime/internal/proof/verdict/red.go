package verdict

import (
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
)

// findRed marks the passing tests that are known to fail without the change. A replay decides.
// A red that was only seen may have had another cause, so it counts where a replay cannot tell.
func (c *check) findRed() error {
	green := keep(c.own, func(t *ownTest) bool { return t.Status == Passed && !c.flaky(t) })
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
	slices.SortStableFunc(green, func(a, b *ownTest) int { return int(b.match - a.match) })
	replayed := map[*Run]bool{}
	for _, first := range green {
		if replayed[first.run] || first.match != direct && slices.ContainsFunc(green, (*ownTest).isRed) {
			continue
		}
		replayed[first.run] = true
		if err := c.replay(first.run, keep(green, func(t *ownTest) bool { return t.run == first.run })); err != nil {
			return err
		}
	}
	return nil
}

// replay runs a command's tests without the change, and marks those that fail for the lack of it.
func (c *check) replay(current *Run, tests []*ownTest) error {
	without, err := c.runWithout(current, tests)
	if err != nil {
		return err
	}
	byID := without.casesByID()
	var red []*ownTest
	for _, t := range tests {
		c.noteOnBase(t, without, byID)
		counts, err := c.countsAsRed(t)
		if err != nil {
			return err
		}
		if counts {
			red = append(red, t)
		}
	}
	if len(red) > 0 {
		return c.confirmRed(current, red)
	}
	// Passing there says nothing if the copy ran the workspace's code.
	if err = c.isolated(current.Command); err != nil {
		for _, t := range tests {
			t.OnBase = ""
		}
	}
	return err
}

func (c *check) noteOnBase(t *ownTest, without *Run, byID map[string][]report.Test) {
	var cases []report.Test
	for _, id := range idsOf(t.cases, report.Passed) {
		cases = append(cases, byID[id]...)
	}
	t.OnBase, t.Cases = statusOf(cases), idsOf(cases, report.Failed)
	inNewProductFile := c.change.Adds(t.File) && !c.change.File(t.File).IsTest
	if t.OnBase == NotRun && (inNewProductFile || without.failedToLoad(t.File)) {
		t.OnBase = NotBuilt
	}
}

func (c *check) countsAsRed(t *ownTest) (bool, error) {
	switch {
	case t.OnBase == NotBuilt:
		return c.task.NewCode && (t.match == direct || !t.run.Named), nil
	case t.OnBase == Failed && t.match == affected:
		return c.failsThroughItsHelpers(t)
	}
	return t.OnBase == Failed, nil
}

// runWithout runs the new tests on the base's other files. If they do not load there, that may be
// for want of a dependency which only they need, so it tries the new manifests too.
func (c *check) runWithout(current *Run, tests []*ownTest) (*Run, error) {
	without, err := c.run(current.Command, WithoutChange)
	if err != nil {
		return nil, err
	}
	unloaded := slices.ContainsFunc(tests, func(t *ownTest) bool { return without.failedToLoad(t.File) })
	if unloaded && c.change.Any(func(f *change.File) bool { return f.IsSettings && !f.IsTest && !f.IsCode }) {
		without, err = c.run(current.Command, WithoutCode)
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

// failsThroughItsHelpers rules out the other reasons for which a test with the same text may fail
// without the change: that it failed on the base already, or by chance.
func (c *check) failsThroughItsHelpers(t *ownTest) (bool, error) {
	if failed, err := c.failedOnBase(t, t.Cases); failed || err != nil {
		return false, err
	}
	second, err := c.run(t.run.Command, WithoutChange.repeated())
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(idsOf(second.Tests, report.Failed), func(id string) bool { return slices.Contains(t.Cases, id) }), nil
}

// failedOnBase says whether all of these cases fail on the base as it was, tests and all.
func (c *check) failedOnBase(t *ownTest, ids []string) (bool, error) {
	base, err := c.baseline(t.run.Command)
	if err != nil {
		return false, err
	}
	if !t.run.Named {
		return slices.ContainsFunc(base.Tests, failing), nil
	}
	byID := base.casesByID()
	return every(ids, func(id string) bool { return slices.ContainsFunc(byID[id], failing) }), nil
}

// confirmRed runs the tests in the same copy with the change. If they pass, it is the change that
// made the difference and not the copy, and the copy's code is what ran.
func (c *check) confirmRed(current *Run, red []*ownTest) error {
	control, err := c.run(current.Command, WithChange)
	if err != nil {
		return err
	}
	byID := control.casesByID()
	passes := func(id string) bool { return statusOf(byID[id]) == Passed }
	for _, t := range red {
		switch {
		case t.OnBase == NotBuilt && every(idsOf(t.cases, report.Passed), passes):
			t.Red = NewCode
		case t.OnBase == Failed && every(t.Cases, passes):
			t.Red = Replayed
		default:
			t.OnBase, t.Cases = "", nil
		}
	}
	if !slices.ContainsFunc(red, (*ownTest).isRed) {
		return controlFailed(control.TooLarge)
	}
	return nil
}
