package verdict

import (
	"cmp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
)

// match says how closely a test belongs to a task.
type match int

const (
	unrelated match = iota
	// affected means that a helper, a table or data changed, so that any test may have.
	affected
	// inChangedFile means the same of its own file.
	inChangedFile
	// inNamedFile means that the user named its file, or that an earlier red run mentions it.
	inNamedFile
	// direct means that its text is new or changed, or that the user named it. It must pass.
	direct
)

// ownTest is a declared test, or one that only its runner knows, with its cases on the working tree.
type ownTest struct {
	Test
	match match
	cases []report.Test
	run   *Run
	// text is empty unless a changed or named file declares it.
	text string
	// mentioned says that an earlier red run, which named no tests, printed its name.
	mentioned bool
}

func (t *ownTest) isRed() bool { return t.Red != "" }

// findProof runs the task's own tests, and finds out which of those that pass were red.
func (c *check) findProof() error {
	if err := c.runOwnTests(); err != nil || c.stopped() {
		return err
	}
	c.collect()
	c.Shared = len(c.task.OpenTitles) > 0
	blocked := slices.ContainsFunc(c.own, func(t *ownTest) bool {
		return t.match == direct && (t.Status == Failed || t.Status == Errored || t.Status == NotBuilt)
	})
	if !blocked || c.Shared {
		if err := c.tolerate(c.findRed()); err != nil {
			return err
		}
	}
	c.leaveToOthers()
	c.findDropped()
	return c.listOwn()
}

// candidates gathers the tests that may prove a task, each once.
type candidates struct {
	tests []*ownTest
	byKey map[string]*ownTest
}

func (s *candidates) add(test Test, m match) *ownTest {
	key := test.Key()
	if s.byKey[key] == nil {
		s.byKey[key] = &ownTest{Test: test}
		s.tests = append(s.tests, s.byKey[key])
	}
	s.byKey[key].match = max(s.byKey[key].match, m)
	return s.byKey[key]
}

func testOf(declared *change.Test) Test {
	return Test{Name: declared.Label(), File: declared.File, Digest: declared.Digest}
}

// collect groups the working tree's cases into the tests that may prove the task.
func (c *check) collect() {
	index := c.after
	if c.task.Named.File != "" {
		index = change.NewIndex(c.task.Named.Version)
	}
	c.sharedSupport = c.change.Any(func(f *change.File) bool { return f.ChangesSupport && f.New != nil && len(f.New.Tests()) == 0 })
	found := &candidates{byKey: map[string]*ownTest{}}
	for _, r := range c.runs {
		for _, reported := range r.Tests {
			c.collectCase(found, r, reported, index.Find(reported))
		}
	}
	// A command with no report stands for all the tests that it may have run.
	if !slices.ContainsFunc(c.runs, (*Run).unnamed) {
		for _, declared := range index.Tests {
			if c.matchOf(declared, testOf(declared), true, true) == direct {
				found.add(testOf(declared), direct)
			}
		}
	}
	c.own = slices.DeleteFunc(found.tests, c.usedElsewhere)
	for _, t := range c.own {
		t.Status = statusOf(t.cases)
		if t.Status == NotRun && slices.ContainsFunc(c.runs, func(r *Run) bool { return r.failedToLoad(t.File) }) {
			t.Status = NotBuilt
		}
	}
}

// collectCase takes one case. declared is nil unless a changed or named file declares it.
func (c *check) collectCase(found *candidates, r *Run, reported report.Test, declared *change.Test) {
	test := Test{Name: change.Label(reported.Suites, reported.Name), File: cmp.Or(reported.File, reported.Place), Digest: c.TestCode}
	if declared != nil {
		test = testOf(declared)
	}
	m := c.matchOf(declared, test, declared != nil || c.mayLieInNamedFile(reported), r.Named)
	mentioned := c.mentionedByRedRun(reported, r.Named)
	if mentioned {
		m = max(m, inNamedFile)
	}
	if m == unrelated {
		return
	}
	if own := found.add(test, m); own.run == nil || own.run == r {
		own.run, own.mentioned = r, mentioned
		own.cases = append(own.cases, reported)
		if declared != nil {
			own.text = declared.Text
		}
	}
}

// mayLieInNamedFile is for a case that the named file does not declare.
func (c *check) mayLieInNamedFile(reported report.Test) bool {
	named := c.task.Named
	return reported.MayLieIn(named.File) && (reported.File != "" || len(named.Version.Tests()) == 0)
}

func (c *check) matchOf(declared *change.Test, test Test, inNamed, hasReport bool) match {
	changed := c.change.File(test.File)
	file, name := c.task.Named.File, strings.ReplaceAll(c.task.Named.Name, "::", " > ")
	switch {
	case file != "" && !inNamed:
		return unrelated
	case name != "" && !hasReport:
		return inNamedFile
	case name != "" && (test.Name == name || strings.HasSuffix(test.Name, " > "+name)):
		return direct
	case name != "":
		return unrelated
	case declared != nil && declared.NewOrAltered():
		return direct
	case file != "":
		return inNamedFile
	case changed != nil && (changed.ChangesSupport || declared == nil && changed.ChangesDoctest()):
		return inChangedFile
	case c.sharedSupport || c.TestCode != "" && !hasReport:
		return affected
	}
	return unrelated
}

func (c *check) usedElsewhere(t *ownTest) bool {
	key := t.Key()
	same := func(other Test) bool { return other.Digest == t.Digest && other.Key() == key }
	return slices.Contains(c.task.UsedByOtherTasks, key) || slices.ContainsFunc(c.task.UsedByOtherIntents, same)
}

// listOwn puts the tests that are the task's own into the evidence.
func (c *check) listOwn() error {
	settled := slices.ContainsFunc(c.own, func(t *ownTest) bool { return t.match == direct || t.isRed() })
	for _, t := range c.own {
		own := t.match == direct || t.isRed() || t.match == inNamedFile && !settled
		// On the base's code, a test that newly fails can only have been changed through its helpers.
		if t.match <= inChangedFile && t.Status == Failed && c.Code == "" {
			failed, err := c.failedOnBase(t, whole(t.run), idsOf(t.cases, report.Failed))
			if err := c.tolerate(err); err != nil {
				return err
			}
			own = err == nil && !failed
		}
		if own {
			c.list(t)
		}
	}
	return nil
}

func (c *check) list(t *ownTest) {
	if t.Status == Failed {
		t.Cases = idsOf(t.cases, report.Failed)
	}
	if t.Flaky && !slices.Contains(c.Flaky, t.cases[0].ID) {
		c.Flaky = append(c.Flaky, t.cases[0].ID)
	}
	if t.Status == Skipped && c.wasRed(t) {
		t.Red = Seen
	}
	for _, test := range t.cases {
		c.owned[test.ID] = true
		if failing(test) {
			c.show(t.run, test.ID, test.Message)
		}
	}
	c.Tests = append(c.Tests, t.Test)
}
