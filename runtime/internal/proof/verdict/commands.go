package verdict

import (
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

// selection is a command and, if not all of them, the tests that it should run.
type selection struct {
	command testrun.Command
	only    []report.Test
}

func whole(r *Run) selection { return selection{command: r.Command} }

// narrow selects some of a run's cases, by their files and their names.
func (c *check) narrow(r *Run, cases []report.Test) selection {
	if !r.Named {
		return whole(r)
	}
	var files []string
	for _, test := range cases {
		if declared := c.declared(test); declared != nil {
			test.File = declared.File
		}
		// A doctest lies in a file of the product, which a runner cannot be given.
		if f := c.change.File(test.File); test.File == "" || f != nil && f.ChangesDoctest() {
			return selection{r.Command, cases}
		}
		files = append(files, test.File)
	}
	return selection{c.commandFor(r, files), cases}
}

// commandFor returns a command for just these files of a run, or else the run's own.
func (c *check) commandFor(r *Run, files []string) testrun.Command {
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	if len(r.Command.Tests) > 0 || len(files) > mostFocused {
		return r.Command
	}
	command := c.focus(files)
	if !every(files, func(file string) bool { return slices.Contains(command.Tests, file) }) {
		return r.Command
	}
	return command
}

// mostFocused is the most files for which narrowing is worth a run of its own.
const mostFocused = 8

// declared finds a case's test in the working tree.
func (c *check) declared(test report.Test) *change.Test {
	if found := c.after.Find(test); found != nil {
		return found
	}
	return c.judge.Unchanged.Find(test)
}

// suiteOf returns the test command of the package around a file.
func (j *Judge) suiteOf(file string) testrun.Command {
	return testrun.Gate(j.Scan, j.Testing, testKind, file)
}

// SameCommand says whether two commands run the same line in the same folder.
func SameCommand(a, b testrun.Command) bool { return a.Run == b.Run && a.Dir == b.Dir }

// focus returns a command for the first file's tests, and for as many of the others' as it can take.
func (c *check) focus(files []string) testrun.Command {
	hints := make([]abi.Hint, len(files))
	for i, file := range files {
		hints[i] = abi.Hint{Path: file, Tests: []string{file}}
	}
	return c.meetConditions(testrun.Focus(c.judge.Scan, c.judge.Testing, hints))
}

func (c *check) meetConditions(command testrun.Command) testrun.Command {
	// With other settings, the base may not know what a test file asks for, and refuse the whole command.
	if c.change.Any(func(f *change.File) bool { return f.IsSettings }) {
		return command
	}
	var lines []string
	for _, name := range command.Tests {
		if f := c.change.File(name); f != nil && f.New != nil {
			lines = append(lines, f.New.Lines...)
		}
	}
	return testrun.MeetConditions(command, c.judge.Testing, lines)
}

// withoutDeleted returns the command for those of its files that are still there.
func (c *check) withoutDeleted(command testrun.Command) testrun.Command {
	left := slices.DeleteFunc(slices.Clone(command.Tests), c.change.Deletes)
	switch {
	case len(left) == len(command.Tests):
		return command
	case len(left) == 0:
		return c.judge.suiteOf(command.Tests[0])
	}
	return c.focus(left)
}

func hasOwnTests(f *change.File) bool {
	return slices.ContainsFunc(f.New.Tests(), (*change.Test).NewOrAltered)
}

// runOwnTests runs the changed test files that the check's commands have not reached.
func (c *check) runOwnTests() error {
	if c.task.Named.File != "" {
		return nil
	}
	files := c.change.Paths(hasOwnTests)
	for _, f := range c.change.Files {
		switch {
		case f.New == nil || hasOwnTests(f):
		case f.ChangesSupport && len(f.New.Tests()) > 0:
			files = append(files, f.Path)
		// Helpers, data and doctests take the whole suite to run, so they wait until nothing else can prove the task.
		case (f.ChangesSupport || f.ChangesDoctest()) && !c.change.Any(hasOwnTests):
			if err := c.add(c.judge.suiteOf(f.Path)); err != nil {
				return err
			}
		}
	}
	return c.runFiles(files)
}

// runFiles tries the project's command on the files, then its whole suite, then the runner itself.
func (c *check) runFiles(files []string) error {
	direct := func(files []string) testrun.Command {
		return c.meetConditions(testrun.Direct(c.judge.Scan, c.judge.Testing, files))
	}
	focus := func(files []string) testrun.Command {
		if len(files) > mostFocused {
			return c.judge.suiteOf(files[0])
		}
		return c.focus(files)
	}
	suite := func(files []string) testrun.Command { return c.judge.suiteOf(files[0]) }
	for _, commandFor := range []func([]string) testrun.Command{focus, suite, direct} {
		files = c.unreached(files)
		for left := files; len(left) > 0 && !c.stopped(); {
			command := commandFor(left)
			if err := c.addIfItRuns(command); err != nil {
				return err
			}
			left = c.unreached(c.notTried(left, command))
		}
	}
	return c.runSwitchedOff(files)
}

// runSwitchedOff asks for the options behind which tests may lie. Some options exclude each other,
// so a run counts only if it reaches the file's tests.
func (c *check) runSwitchedOff(files []string) error {
	for _, file := range files {
		direct := testrun.Direct(c.judge.Scan, c.judge.Testing, []string{file})
		for _, command := range testrun.SwitchedOn(direct, c.judge.Testing, c.change.File(file).New.Lines) {
			if c.stopped() || len(c.unreached([]string{file})) == 0 {
				break
			}
			r, err := c.run(selection{command: command}, c.judge.Current)
			if err != nil {
				return err
			}
			alone := &check{judge: c.judge, change: c.change, after: c.after, runs: []*Run{r}}
			if len(r.Unloaded) > 0 || len(alone.unreached([]string{file})) > 0 {
				continue
			}
			if err := c.add(command); err != nil {
				return err
			}
		}
	}
	return nil
}

// notTried drops the first file, and the others that the command was meant for.
func (c *check) notTried(files []string, command testrun.Command) []string {
	named := map[string]bool{}
	for _, file := range command.Tests {
		named[file] = true
	}
	return keep(files[1:], func(file string) bool {
		return !named[file] && (len(named) > 0 || !SameCommand(c.judge.suiteOf(file), command))
	})
}

// addIfItRuns leaves out a narrowed run that found no test: narrowing goes by conventions, which a project need not keep.
func (c *check) addIfItRuns(command testrun.Command) error {
	if command.Run == "" {
		return nil
	}
	r, err := c.run(selection{command: command}, c.judge.Current)
	if err != nil || len(command.Tests) > 0 && !r.inconclusive() && len(r.Unloaded)+len(r.Tests) == 0 {
		return err
	}
	return c.add(command)
}

// unreached returns the files whose own tests none of the check's runs has run, or failed to load.
func (c *check) unreached(files []string) []string {
	reached := map[string]bool{}
	for _, r := range c.runs {
		for _, test := range r.Tests {
			if declared := c.after.Find(test); declared != nil {
				reached[declared.File] = reached[declared.File] || declared.NewOrAltered() || !hasOwnTests(c.change.File(declared.File))
			}
		}
	}
	return keep(files, func(file string) bool {
		// A command with no report stands for all the tests that it may have run.
		stoodFor := func(r *Run) bool {
			return r.unnamed() && (slices.Contains(r.Command.Tests, file) || SameCommand(r.Command, c.judge.suiteOf(file)))
		}
		return !reached[file] && !slices.ContainsFunc(c.runs, func(r *Run) bool { return r.failedToLoad(file) || stoodFor(r) })
	})
}
