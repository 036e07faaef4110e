package verdict

import (
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

// suiteOf returns the test command of the package around a file.
func (c *check) suiteOf(file string) testrun.Command {
	return testrun.Gate(c.judge.Scan, c.judge.Testing, testKind, file)
}

// focus returns a command for the first file's tests, and for as many of the others' as it can take.
func (c *check) focus(files []string) testrun.Command {
	hints := make([]abi.Hint, len(files))
	for i, file := range files {
		hints[i] = abi.Hint{Path: file, Tests: []string{file}}
	}
	command := testrun.Focus(c.judge.Scan, c.judge.Testing, hints)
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

func hasOwnTests(f *change.File) bool {
	return slices.ContainsFunc(f.New.Tests(), (*change.Test).NewOrAltered)
}

// runOwnTests runs the changed test files that the check's commands have not reached.
func (c *check) runOwnTests() error {
	if c.task.Named.File != "" {
		return nil
	}
	files := c.change.Paths(hasOwnTests)
	support := c.change.Paths(func(f *change.File) bool {
		return c.change.Indirect && f.New != nil && !hasOwnTests(f) && (f.IsTest || f.HasInlineTests())
	})
	if len(files) > 0 {
		// Helpers and data would take the whole suite to run, and are not needed for a proof.
		support = keep(support, func(file string) bool { return len(c.focus([]string{file}).Tests) > 0 })
	}
	files = append(files, support...)
	// The base can run only the files that it has, so they get commands of their own.
	added := keep(files, c.change.Adds)
	if err := c.runFiles(slices.DeleteFunc(files, c.change.Adds)); err != nil {
		return err
	}
	return c.runFiles(added)
}

func (c *check) runFiles(files []string) error {
	files = slices.DeleteFunc(files, c.reached)
	for len(files) > 0 && !c.stopped() {
		if err := c.runFocused(files); err != nil {
			return err
		}
		files = slices.DeleteFunc(files[1:], c.reached)
	}
	return nil
}

func (c *check) runFocused(files []string) error {
	command := c.focus(files)
	if command.Run == "" {
		return nil
	}
	r, err := c.run(command, c.judge.Current)
	if err != nil {
		return err
	}
	// Narrowing goes by conventions, which a project need not keep.
	if len(command.Tests) > 0 && !r.inconclusive() && len(r.Unloaded)+len(r.Tests) == 0 {
		c.runs = slices.DeleteFunc(c.runs, func(other *Run) bool { return other == r })
		command = c.suiteOf(files[0])
	}
	return c.add(command)
}

// reached says whether one of the check's runs has run a file's own tests, or failed to load it.
func (c *check) reached(file string) bool {
	hasOwn := hasOwnTests(c.change.File(file))
	isOfFile := func(test report.Test) bool {
		if !hasOwn || !test.MayLieIn(file) {
			return test.File == file
		}
		declared := c.after.Find(test)
		return declared != nil && declared.File == file && declared.NewOrAltered()
	}
	return slices.ContainsFunc(c.runs, func(r *Run) bool {
		return slices.Contains(r.Command.Tests, file) || r.failedToLoad(file) || r.Named && slices.ContainsFunc(r.Tests, isOfFile)
	})
}
