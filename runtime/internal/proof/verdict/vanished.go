package verdict

import (
	"cmp"
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
)

// The ways in which a test vanishes, besides being skipped.
const (
	removed  = "removed"
	weakened = "weakened"
)

// findVanished lists the base's tests that no longer run: those that no file declares any more, and
// those that the suite ran on the base and now leaves out, whatever hides them.
func (c *check) findVanished() error {
	for _, test := range c.change.Gone {
		c.vanish(test.Label(), test.File, removed)
	}
	for _, test := range keep(c.after.Tests, (*change.Test).Altered) {
		c.Altered = append(c.Altered, test.Label()+" in "+test.File)
	}
	// What does not load is told as that, and not as each of its tests.
	suite := c.runs[0]
	if !suite.Named || len(c.Unloaded) > 0 || len(c.change.Files) == 0 {
		return nil
	}
	tests, missing := c.missingTests(suite)
	if !missing {
		return nil
	}
	base, err := c.onBase(tests, OnBase)
	if err == nil && base.Named {
		c.compareRuns(base, suite)
	}
	return c.tolerate(err)
}

// findDropped lists the tests that were red beside the ones that now prove the task, and that no
// longer run. A proof that has come since stands for one of them, which was rewritten.
func (c *check) findDropped() {
	proofs := keep(c.own, (*ownTest).isRed)
	if c.Shared || c.task.Named.File != "" || len(proofs) == 0 {
		return
	}
	for _, earlier := range c.task.Earlier {
		newcomers := keep(proofs, func(t *ownTest) bool {
			return !slices.ContainsFunc(earlier.Tests, func(result Test) bool { return result.Key() == t.Key() })
		})
		dropped := c.droppedSince(earlier)
		for _, result := range dropped[min(len(newcomers), len(dropped)):] {
			c.vanish(result.Name, result.File, removed)
		}
	}
}

// droppedSince returns the red tests of an earlier check that no longer run, and lists its red cases that are now skipped.
func (c *check) droppedSince(earlier Earlier) (dropped []Test) {
	for _, result := range earlier.Tests {
		key := result.Key()
		if result.Status != Failed || slices.Contains(c.task.UsedByOtherTasks, key) {
			continue
		}
		at := slices.IndexFunc(c.own, func(t *ownTest) bool { return t.Key() == key })
		if at < 0 || c.own[at].Status == NotRun {
			dropped = append(dropped, result)
			continue
		}
		for _, id := range idsOf(c.own[at].cases, report.Skipped) {
			wasRed := slices.ContainsFunc(result.Cases, func(stored string) bool { return identity(stored) == identity(id) })
			if wasRed && c.own[at].Status == Passed {
				c.vanish(id, result.File, Skipped)
			}
		}
	}
	return dropped
}

// reportedTest is all the cases of one test in a run.
type reportedTest struct {
	name, file string
	declared   *change.Test
	cases      []report.Test
}

func (t *reportedTest) ran() bool { return statusOf(t.cases) != Skipped }

type testKey struct{ name, file string }

func group(cases []report.Test, index *change.Index) (tests []*reportedTest, byKey map[testKey]*reportedTest) {
	byKey = map[testKey]*reportedTest{}
	for _, reported := range cases {
		test := &reportedTest{name: change.Label(reported.Suites, reported.Name), file: cmp.Or(reported.File, reported.Place)}
		if test.declared = index.Find(reported); test.declared != nil {
			test.name, test.file = test.declared.Label(), test.declared.File
		}
		key := testKey{test.name, test.file}
		if byKey[key] == nil {
			byKey[key] = test
			tests = append(tests, test)
		}
		byKey[key].cases = append(byKey[key].cases, reported)
	}
	return tests, byKey
}

// newKey is the key under which a test of the base runs with the change.
func (t *reportedTest) newKey() testKey {
	if t.declared != nil && t.declared.Other != nil {
		return testKey{t.declared.Other.Label(), t.declared.Other.File}
	}
	return testKey{t.name, t.file}
}

func (c *check) compareRuns(base, r *Run) {
	old, oldByKey := group(base.Tests, c.before)
	current, byKey := group(r.Tests, c.after)
	spare := keep(current, func(t *reportedTest) bool {
		return oldByKey[testKey{t.name, t.file}] == nil && t.ran() && (t.declared == nil || !t.declared.NewOrAltered())
	})
	// A crash or a runner that stops at the first failure leaves tests out, and the task fails already.
	cutShort := len(c.NewFailures) > 0 || c.IsRed()
	for _, test := range old {
		listed := test.declared != nil && test.declared.Other == nil
		switch counterpart := byKey[test.newKey()]; {
		case !test.ran() || listed:
		case counterpart != nil:
			c.findSkipped(test, counterpart, r)
		case !cutShort && !c.ranElsewhere(test.declared, r) && !c.takeSpare(test, &spare):
			c.vanish(test.name, test.file, removed)
		}
	}
}

func (c *check) findSkipped(old, current *reportedTest, r *Run) {
	if !current.ran() {
		c.vanish(old.name, old.file, Skipped)
		return
	}
	for _, id := range idsOf(old.cases, report.Passed) {
		if r.statusOf(id) == Skipped {
			c.vanish(id, old.file, Skipped)
		}
	}
}

// takeSpare lets a new test of the same file or name stand for one that no changed file declares.
// A title that is made up when the tests run may differ each time, and a whole file may move.
func (c *check) takeSpare(test *reportedTest, spare *[]*reportedTest) bool {
	at := slices.IndexFunc(*spare, func(other *reportedTest) bool {
		return other.name == test.name || other.file == test.file && c.change.File(test.file) == nil
	})
	if test.declared != nil || at < 0 {
		return false
	}
	*spare = slices.Delete(*spare, at, at+1)
	return true
}

// ranElsewhere says that a test has moved to a file which another of the check's commands ran.
func (c *check) ranElsewhere(old *change.Test, here *Run) bool {
	isIt := func(test report.Test) bool { return test.Status != report.Skipped && c.after.Find(test) == old.Other }
	return old != nil && slices.ContainsFunc(c.runs, func(r *Run) bool { return r != here && slices.ContainsFunc(r.Tests, isIt) })
}

// vanish lists a test once, with the reason that the user gives now or gave for it before.
func (c *check) vanish(name, file, how string) {
	same := func(v Vanished) bool { return v.File == file && identity(v.Name) == identity(name) }
	if slices.ContainsFunc(c.Vanished, same) {
		return
	}
	reason := c.task.Reason
	for _, earlier := range c.task.Earlier {
		for _, v := range keep(earlier.Vanished, same) {
			reason = cmp.Or(v.Reason, reason)
		}
	}
	c.Vanished = append(c.Vanished, Vanished{Name: name, File: file, How: how, Reason: reason})
}
