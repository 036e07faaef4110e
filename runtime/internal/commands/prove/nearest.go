package prove

import (
	"slices"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

// nearestTests returns a command for the few tests that the change is likeliest to break, to run
// before a task's large suite. Its Run is empty where that would gain nothing.
func (v *verifier) nearestTests(task facts.Task) testrun.Command {
	rules, scan, nearest := v.policy.Affected.First, v.session.Scanned(), v.session.NearestTests()
	isSuite := !task.RedFirst && task.Command.Kind == "test" && len(task.Command.Tests) == 0
	// A proof has just run the nearest tests, and none should run twice for nothing.
	proved := slices.ContainsFunc(v.progress.Tasks, func(other facts.Task) bool { return other.RedFirst && other.Status == facts.Passing })
	if !isSuite || proved || rules.Tests == 0 || v.session.TestFiles() < rules.From {
		return testrun.Command{}
	}
	// Only tests of the task's own command may hold it back.
	tests := slices.DeleteFunc(nearest[:min(len(nearest), 10*rules.Tests)], func(test string) bool {
		return !verdict.SameCommand(testrun.Gate(scan, &v.policy.Testing, "test", test), task.Command)
	})
	for _, command := range testrun.Cover(scan, &v.policy.Testing, tests[:min(len(tests), rules.Tests)], nil, rules.Tests) {
		if len(command.Tests) > 0 {
			return command
		}
	}
	return testrun.Command{}
}
