package verdict

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
)

var ourFile = regexp.MustCompile(`(^|[\s/])(\.runner/(local|memory|aidlc)/|aidlc/spaces/|\.claude/(auto-|plans/|project-profile))`)

// avoidOurFiles runs a gate again in the copy, which lacks runner's files, if it complains of those.
// A linter does if it reads only the root's .gitignore, or none.
func (c *check) avoidOurFiles() error {
	r := c.runs[0]
	if r.Outcome != testrun.Failed || c.judge.Current.Copy || !ourFile.MatchString(r.Output) {
		return nil
	}
	inCopy, err := c.run(whole(r), WithChange)
	if err == nil {
		c.runs[0], c.Outcome, c.Exit, c.Output = inCopy, inCopy.Outcome, inCopy.Exit, inCopy.Output
	}
	return c.tolerate(err)
}

// compareFindings sorts a gate's findings into old and new ones.
func (c *check) compareFindings() error {
	r := c.runs[0]
	// A team's own gate may well fail on the base, as one does that asks for a changelog entry.
	fromCI := testrun.FromCI(c.judge.Scan, r.Command)
	usual := fromCI || slices.Contains(testrun.Kinds, r.Command.Kind)
	if r.Outcome == testrun.Passed || len(r.Findings) == 0 && !usual {
		return nil
	}
	c.NewFindings = r.Findings
	base, err := c.failingBase(whole(r), func(base *Run) bool { return base.Outcome != testrun.Passed })
	if err != nil {
		return c.tolerate(err)
	}
	c.NewFindings = findings.Added(r.Findings, base.Findings)
	c.OldFindings = len(r.Findings) - len(c.NewFindings)
	switch {
	case len(r.Findings)+len(base.Findings) > 0 || base.Outcome == testrun.Passed:
	case fromCI && failsAlike(r, base):
		c.OldFailures = []string{r.Command.Run}
	default:
		c.Undecided = []string{r.Command.Run}
	}
	return nil
}

var duration = regexp.MustCompile(`\b[0-9.]+ ?m?s\b`)

// failsAlike compares two runs that named no finding.
func failsAlike(a, b *Run) bool {
	return a.Exit == b.Exit && duration.ReplaceAllString(a.Output, "") == duration.ReplaceAllString(b.Output, "")
}

// failingBase runs on the base. If that fails and the change touches installed dependencies, the
// new ones may be why, so the base gets its own.
func (c *check) failingBase(tests selection, fails func(*Run) bool) (*Run, error) {
	base, err := c.onBase(tests, OnBase)
	if err == nil && fails(base) && c.change.Any(func(f *change.File) bool { return f.ChangesInstalled }) {
		return c.onBase(tests, OnBase.withOwnDependencies())
	}
	return base, err
}

// compareFailures sorts the failures that are not the task's own into old, new and flaky ones.
func (c *check) compareFailures() error {
	seen := map[string]bool{}
	for _, r := range c.runs {
		c.Weak = c.Weak || r.unnamed()
		if err := c.sortFailures(r, c.count(r, seen)); err != nil {
			return err
		}
		if err := c.sortFaults(r); err != nil {
			return err
		}
	}
	return nil
}

// count counts the cases that pass and were not seen yet, and returns those that fail and are not the task's own.
func (c *check) count(r *Run, seen map[string]bool) (others []report.Test) {
	flaky := c.knownFlaky()
	for _, test := range r.Tests {
		switch {
		case seen[test.ID]:
		case test.Status == report.Passed:
			c.Passed++
			if len(flaky) > 0 && flaky[identity(test.ID)] && !c.owned[test.ID] {
				c.Flaky = append(c.Flaky, test.ID)
			}
		case failing(test) && !c.owned[test.ID]:
			others = append(others, test)
		}
		seen[test.ID] = true
	}
	return others
}

func (c *check) sortFailures(r *Run, failed []report.Test) error {
	if len(failed) == 0 {
		return nil
	}
	tests, failed, err := c.retry(r, failed)
	if err != nil || len(failed) == 0 {
		return err
	}
	base, err := c.failingBase(tests, func(base *Run) bool { return slices.ContainsFunc(failed, base.fails) })
	if err := c.tolerate(err); err != nil {
		return err
	}
	for _, test := range failed {
		age := newFailure
		if base != nil && base.fails(test) {
			if age, err = c.ageOf(test, r, base, tests); err != nil {
				return err
			}
		}
		c.file(age, r, test)
	}
	return nil
}

// retry runs the failed tests again, and returns those that still fail, with the selection that shows it.
// A test that passes alone may fail because of those around it, so only the whole command can call it flaky.
func (c *check) retry(r *Run, failed []report.Test) (selection, []report.Test, error) {
	tests := c.narrow(r, failed)
	again, err := c.run(tests, c.judge.Current.repeated())
	if err == nil && !every(failed, again.fails) {
		tests = whole(r)
		again, err = c.run(tests, c.judge.Current.repeated())
	}
	if err != nil {
		return whole(r), failed, c.tolerate(err)
	}
	return tests, slices.DeleteFunc(failed, func(test report.Test) bool {
		flaky := again.statusOf(test.ID) == Passed
		if flaky {
			c.Flaky = append(c.Flaky, test.ID)
			c.Passed++
		}
		return flaky
	}), nil
}

// age is what the base says of a failure.
type age int

const (
	newFailure age = iota
	oldFailure
	// undecided means that the base fails too, perhaps for another reason.
	undecided
	// onlyInCopy means that the test passes in the workspace.
	onlyInCopy
)

func (c *check) file(age age, r *Run, test report.Test) {
	switch age {
	case newFailure:
		c.NewFailures = append(c.NewFailures, test.ID)
		c.show(r, test.ID, test.Message)
	case undecided:
		c.Undecided = append(c.Undecided, test.ID)
		c.show(r, test.ID, test.Message)
	case oldFailure:
		c.OldFailures = append(c.OldFailures, test.ID)
	case onlyInCopy:
		c.Passed++
	}
}

// ageOf is for a test that fails on the base too. The base runs in a copy, which may be the whole cause.
func (c *check) ageOf(test report.Test, r, base *Run, tests selection) (age, error) {
	now, before := r.failure(test.ID), base.failure(test.ID).moved(c.change)
	switch {
	case !r.Named || !base.Named:
		return undecided, nil
	case c.judge.Current.Copy && !now.sameAs(before):
		return newFailure, nil
	case c.judge.Current.Copy:
		return c.ageInWorkspace(test, now, tests)
	case now.sameAs(before) && now.message == before.message:
		return oldFailure, nil
	}
	control, err := c.run(tests, WithChange)
	if err != nil {
		return undecided, c.tolerate(err)
	}
	switch inCopy := control.failure(test.ID); {
	case !inCopy.sameAs(now) || inCopy.message == before.message && inCopy.message != now.message:
		return undecided, nil
	case now.sameAs(before):
		return oldFailure, nil
	}
	return newFailure, nil
}

// ageInWorkspace asks the workspace, without writing to it, about a test that fails alike in both copies.
func (c *check) ageInWorkspace(test report.Test, inCopy failure, tests selection) (age, error) {
	inWorkspace, err := c.run(tests, ReadOnlyWorkspace)
	switch {
	case isNeed(err):
		return undecided, err
	case err != nil:
		return oldFailure, nil
	case inWorkspace.statusOf(test.ID) == Passed:
		return onlyInCopy, nil
	case inWorkspace.fails(test) && !inWorkspace.failure(test.ID).sameAs(inCopy):
		return undecided, nil
	}
	return oldFailure, nil
}

// sortFaults does the same for what does not load, and for an exit code that nothing explains.
func (c *check) sortFaults(r *Run) error {
	broken := func(r *Run) bool { return len(r.Unloaded) > 0 || r.unexplained() }
	if !broken(r) {
		return nil
	}
	base, err := c.failingBase(whole(r), broken)
	if err := c.tolerate(err); err != nil {
		return err
	}
	base = cmp.Or(base, new(Run))
	c.HidesNoTest = c.isBesideTheTests(r.Command)
	for _, fault := range r.Unloaded {
		name, message := UnloadedName(fault), cmp.Or(fault.Message, r.Output)
		same := func(old report.LoadError) bool {
			return UnloadedName(old) == name && errorKind(old.Message) == errorKind(fault.Message)
		}
		c.fileFault(r, name, message, slices.ContainsFunc(base.Unloaded, same), base.Named)
	}
	if r.unexplained() {
		c.fileFault(r, r.ExitName(), r.Output, base.unexplained() && base.Exit == r.Exit, base.Named)
	}
	return nil
}

// fileFault takes a fault of the base for the same one only if the base's other tests ran.
func (c *check) fileFault(r *Run, name, message string, onBase, baseRan bool) {
	list := &c.Unloaded
	switch {
	case onBase && baseRan:
		list = &c.OldFailures
	case onBase:
		list = &c.Undecided
	}
	if slices.Contains(*list, name) {
		return
	}
	*list = append(*list, name)
	if list != &c.OldFailures {
		c.show(r, name, message)
	}
}

// isBesideTheTests says that a command is that of an inner package in which the change reaches no test,
// such as a crate that is only there to be cross-compiled.
func (c *check) isBesideTheTests(command testrun.Command) bool {
	isWithin := func(file string) bool { return strings.HasPrefix(file, command.Dir+"/") }
	return path.Clean(command.Dir) != "." && !slices.ContainsFunc(c.judge.Reached, isWithin)
}

// shownFailures is the most that get their details.
const shownFailures = 50

func (c *check) show(r *Run, name, message string) {
	if len(c.Failures) < shownFailures {
		c.Failures = append(c.Failures, Failure{Name: name, Message: message, Frames: r.Frames[name]})
	}
}
