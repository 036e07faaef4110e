package verdict

import (
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
)

// keepPromises runs the base's versions of the altered tests, tables, snapshots and test settings on the new code.
func (c *check) keepPromises() error {
	suite := c.runs[0]
	tests, altered := c.oldVersions(suite)
	if !altered || !c.change.ReachesProduct() || c.broken() {
		return nil
	}
	old, err := c.run(tests, OldTestsOnNewCode)
	if err != nil || old.inconclusive() {
		return c.tolerate(err)
	}
	if old.Named && !suite.Named {
		c.vanish("the tests of "+suite.Command.Run, "", removed)
		return nil
	}
	broken := c.brokenPromises(old)
	if len(broken) == 0 {
		return nil
	}
	return c.tolerate(c.findWeakened(suite, tests, broken))
}

func (c *check) broken() bool {
	return len(c.NewFailures)+len(c.Unloaded)+len(c.Undecided) > 0 || c.IsRed()
}

// oldVersions selects the base's tests that the change alters, directly or not.
func (c *check) oldVersions(suite *Run) (tests selection, altered bool) {
	var files []string
	byName := suite.Named
	for _, f := range c.change.Files {
		shared := f.ChangesTestSetup || f.ChangesSupport && f.Old != nil && len(f.Old.Tests()) == 0
		old := keep(f.Old.Tests(), func(t *change.Test) bool { return t.Altered() || t.Other != nil && f.ChangesSupport })
		if !shared && len(old) == 0 || !c.inSuite(f.Path) {
			continue
		}
		if shared {
			return whole(suite), true
		}
		files = append(files, f.Path)
		for _, t := range old {
			byName = byName && !t.Dynamic
			tests.only = append(tests.only, caseOf(t))
		}
	}
	if !byName {
		tests.only = nil
	}
	if len(files) > 0 {
		tests.command = c.commandFor(suite, files)
	}
	return tests, len(files) > 0
}

func caseOf(t *change.Test) report.Test {
	return report.Test{Name: t.Name, Suites: t.Suites, File: t.File}
}

// A promise is one of the base's tests, with its counterpart in the working tree.
type promise struct{ old, current *reportedTest }

// brokenPromises returns the base's tests that do not hold on the new code, though their new versions pass.
// One that only misses a name, and expects the same as before, has followed a rename.
func (c *check) brokenPromises(old *Run) []promise {
	tests, byKey := group(old.Tests, c.before)
	for _, t := range c.before.Tests {
		if byKey[testKey{t.Label(), t.File}] == nil && old.failedToLoad(t.File) {
			tests = append(tests, &reportedTest{name: t.Label(), file: t.File, declared: t})
		}
	}
	_, current := group(c.allCases(), c.after)
	missesName := func(test report.Test) bool { return c.judge.Rules.Signs.MissingNames.Match(test.Message) }
	var broken []promise
	for _, t := range tests {
		failures, counterpart := keep(t.cases, failing), current[t.newKey()]
		held := len(t.cases) > 0 && len(failures) == 0
		if held || counterpart == nil || statusOf(counterpart.cases) != Passed {
			continue
		}
		if !every(failures, missesName) || c.dropsExpectation(t) {
			broken = append(broken, promise{t, counterpart})
		}
	}
	return broken
}

func (c *check) dropsExpectation(t *reportedTest) bool {
	f := c.change.File(t.file)
	return t.declared != nil && t.declared.DropsExpectation() || f != nil && f.SupportDropsExpectation
}

func (c *check) allCases() []report.Test {
	var cases []report.Test
	for _, r := range c.runs {
		cases = append(cases, r.Tests...)
	}
	return cases
}

// findWeakened tells the tests that expect something new from those that now pass with and without the change.
func (c *check) findWeakened(suite *Run, oldVersions selection, broken []promise) error {
	var cases []report.Test
	for _, p := range broken {
		cases = append(cases, p.current.cases...)
	}
	without, err := c.run(c.narrow(suite, cases), WithoutChange)
	if isNeed(err) {
		return err
	}
	for _, p := range broken {
		if without == nil || !without.passes(&ownTest{cases: p.current.cases}) {
			c.Expectations = append(c.Expectations, TestName{Name: p.current.name, File: p.current.file})
			continue
		}
		// A test that failed already promised nothing.
		base, err := c.onBase(oldVersions, OnBase)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(keep(p.old.cases, failing), base.fails) {
			c.vanish(p.current.name, p.current.file, weakened)
		}
	}
	return err
}

// plantCanary adds a test that must fail, where the change touches what runs the tests or reports on them.
func (c *check) plantCanary() error {
	suite := c.runs[0]
	touched := func(f *change.File) bool { return f.ChangesTestSetup && c.inSuite(f.Path) }
	if !c.change.Any(touched) || c.broken() {
		return nil
	}
	for _, test := range suite.Tests {
		beside := c.declared(test)
		if beside == nil || test.Status != report.Passed {
			continue
		}
		scenario := WithChange
		scenario.CanaryBeside = beside.File
		planted, err := c.run(whole(suite), scenario)
		if err == nil && planted.Canary != nil {
			isCanary := func(t report.Test) bool { return t.Name == planted.Canary.Name && t.Status == report.Passed }
			c.CanaryPassed = slices.ContainsFunc(planted.Tests, isCanary)
		}
		return c.tolerate(err)
	}
	return nil
}
