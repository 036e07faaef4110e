package verdict

import (
	"cmp"
	"slices"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/testrun"
)

// Required lists the checks that a change of its kind must pass: the suites, red and green, and the gates.
// gates are the kinds of command, of which each entry's first that the repository has counts.
func (j *Judge) Required(kind Kind, gates [][]string) []Task {
	if j.Base == "" {
		return nil
	}
	var tasks []Task
	var suites []testrun.Command
	if kind.Suite {
		suites = j.suites()
	}
	for _, suite := range suites {
		tasks = append(tasks, Task{Command: suite, Suite: true, Reason: kind.Removed})
	}
	if kind.Red {
		red := Task{Command: testrun.Command{Kind: testKind}, RedFirst: true, NewCode: kind.NewCode, Reason: kind.Removed}
		red.Observed = suites
		tasks = append(tasks, red)
	}
	for _, command := range j.gates(gates) {
		tasks = append(tasks, Task{Command: command})
	}
	return tasks
}

// suites returns each package's test command, the outermost first, since it may run the others' tests.
func (j *Judge) suites() []testrun.Command {
	var commands []testrun.Command
	if j.Rules.Suite == "affected" {
		commands = j.Affected
	} else {
		commands = testrun.Cover(j.Scan, j.Testing, nil, packageFolders(j), 0)
	}
	commands = slices.Clone(commands)
	slices.SortStableFunc(commands, func(a, b testrun.Command) int { return cmp.Compare(len(a.Dir), len(b.Dir)) })
	return commands
}

func packageFolders(j *Judge) []string {
	var folders []string
	for _, p := range j.Scan.Packages {
		folders = append(folders, p.Path)
	}
	return folders
}

// gates returns those of the packages that the change touches.
func (j *Judge) gates(gates [][]string) []testrun.Command {
	files := j.Change.Paths(func(f *change.File) bool { return f.Effect != change.NoEffect })
	if len(files) == 0 {
		files = []string{""}
	}
	var commands []testrun.Command
	for _, kinds := range gates {
		for _, file := range files {
			command := j.firstGate(kinds, file)
			known := slices.ContainsFunc(commands, func(other testrun.Command) bool { return SameCommand(other, command) })
			if command.Run != "" && command.Kind != testKind && !known {
				commands = append(commands, command)
			}
		}
	}
	return commands
}

func (j *Judge) firstGate(kinds []string, file string) testrun.Command {
	for _, kind := range kinds {
		if command := testrun.Gate(j.Scan, j.Testing, kind, file); command.Run != "" {
			return command
		}
	}
	return testrun.Command{}
}

func commandKey(command testrun.Command) string { return command.Dir + ": " + command.Run }

// Checked is a check that was made, given up, or is still to be made.
type Checked struct {
	Command testrun.Command
	Goal    Goal
	// Evidence is nil if it was not made on the working tree. Skipped is then the user's reason, if there is one.
	Evidence *Evidence
	Outcome  testrun.Outcome
	Skipped  string
}

// Goal is what a task's evidence must show.
func (t Task) Goal() Goal { return Goal{Tests: t.Command.Kind == testKind, RedFirst: t.RedFirst} }

// Answers says whether a required check need not be made besides this one.
func (c Checked) Answers(required Task) bool {
	switch {
	case required.RedFirst:
		return c.Goal.RedFirst
	case c.Goal.RedFirst && c.Skipped != "": // a waiver excuses no failure
		return false
	}
	covers := c.Evidence != nil && slices.Contains(c.Evidence.Covers, commandKey(required.Command))
	return covers || SameCommand(c.Command, required.Command)
}
