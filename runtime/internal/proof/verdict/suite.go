package verdict

import (
	"slices"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
)

// inSuite says whether the check's first command answers for a file: as that of its package, or of one
// around it that runs the package's tests too.
func (c *check) inSuite(file string) bool {
	own := c.judge.suiteOf(file)
	return SameCommand(own, c.runs[0].Command) || slices.Contains(c.Covers, commandKey(own)) ||
		slices.Contains(c.runs[0].Command.Tests, file)
}

// noteCovered lists the suites of other packages whose tests the command has run, as a workspace's does.
func (c *check) noteCovered() error {
	suite := c.runs[0]
	seen := map[string]bool{}
	for _, test := range suite.Tests {
		if declared := c.declared(test); declared != nil {
			test.File = declared.File
		}
		if test.File == "" || seen[test.File] || len(suite.Command.Tests) > 0 {
			continue
		}
		seen[test.File] = true
		inner := c.judge.suiteOf(test.File)
		key := commandKey(inner)
		if !SameCommand(inner, suite.Command) && paths.Contains(suite.Command.Dir, inner.Dir) && !slices.Contains(c.Covers, key) {
			c.Covers = append(c.Covers, key)
		}
	}
	return nil
}

// runChangedTests sees to it that the change's tests run, whether or not the project's command reaches them.
func (c *check) runChangedTests() error {
	files := keep(c.change.Paths(hasOwnTests), c.inSuite)
	alone := &check{judge: c.judge, change: c.change, after: c.after, runs: c.runs[:1]}
	missed := alone.unreached(files)
	if err := c.runFiles(missed); err != nil {
		return err
	}
	still := c.unreached(missed)
	if len(c.runs[0].Command.Tests) == 0 {
		c.RanDirectly = keep(missed, func(file string) bool { return !slices.Contains(still, file) })
	}
	if slices.ContainsFunc(c.runs, (*Run).unnamed) {
		return nil
	}
	_, ran := group(c.allCases(), c.after)
	for _, t := range c.after.Tests {
		if t.Other != nil || t.Dynamic || !c.inSuite(t.File) {
			continue
		}
		switch reported := ran[testKey{t.Label(), t.File}]; {
		case reported == nil:
			c.NotRun = append(c.NotRun, TestName{Name: t.Label(), File: t.File})
		case !reported.ran():
			c.vanish(t.Label(), t.File, Skipped)
		}
	}
	return nil
}

// missingTests selects the base's tests that a suite skipped or left out. Only those need to run on the
// base, to see whether they did before. The scanner lists them, so the others do not run twice.
func (c *check) missingTests(suite *Run) (tests selection, missing bool) {
	reported := map[*change.Test]bool{}
	var skipped []report.Test
	for _, test := range suite.Tests {
		declared := c.declared(test)
		reported[declared] = true
		if test.Status == report.Skipped && (declared == nil || declared.Other != nil) {
			skipped = append(skipped, test)
		}
	}
	// Where the scanner reads none of the tests, only a whole run can list them.
	if delete(reported, nil); len(reported) == 0 && c.change.Any(touchesTests) {
		return whole(suite), true
	}
	tests = selection{suite.Command, skipped}
	for _, t := range slices.Concat(c.after.Tests, c.judge.Unchanged.Tests) {
		if t.Other != nil && !t.Dynamic && !reported[t] && c.inSuite(t.File) {
			tests.only = append(tests.only, caseOf(t.Other))
		}
	}
	if len(tests.only) == len(skipped) && len(skipped) > 0 {
		tests = c.narrow(suite, skipped)
	}
	return tests, len(tests.only) > 0
}

func touchesTests(f *change.File) bool { return f.Effect == change.OnTests || f.ChangesTestSetup }
