package prove

import (
	"context"
	"slices"

	"example.com/runner/runtime/internal/commands/inspect"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/testrun"
)

// nearestTests returns a command for the few tests that the change is likeliest to break, to run
// before a task's large suite. Its Run is empty where that would gain nothing.
func (v *verifier) nearestTests(ctx context.Context, task facts.Task) (testrun.Command, error) {
	rules, scan, changed := v.policy.Affected.First, v.session.Scanned(), v.session.Changed()
	if task.RedFirst || task.Command.Kind != "test" || len(task.Command.Tests) > 0 || rules.Tests == 0 ||
		len(changed) == 0 ||
		len(scan.Files) < rules.From {
		return testrun.Command{}, nil
	}
	found, err := inspect.AffectedBy(ctx, v.Workspace, v.policy, changed)
	if err != nil || found.TestFiles < rules.From {
		return testrun.Command{}, err
	}
	// Only tests of the task's own command may hold it back.
	tests := slices.DeleteFunc(
		inspect.TestPaths(found.Tests[:min(len(found.Tests), 10*rules.Tests)]),
		func(test string) bool {
			gate := testrun.Gate(scan, &v.policy.Testing, "test", test)
			return gate.Run != task.Command.Run || gate.Dir != task.Command.Dir
		},
	)
	for _, command := range testrun.Cover(scan, &v.policy.Testing, tests[:min(len(tests), rules.Tests)], nil, rules.Tests) {
		if len(command.Tests) > 0 {
			return command, nil
		}
	}
	return testrun.Command{}, nil
}
