package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

// measurer is the working state of one call of [Judge.Measure]. Its methods return only a *Need as their error.
type measurer struct {
	*check
	verdict *Verdict
	known   map[string]TriedHunk
	// trials counts the mutants that built, and spent is the time of all of them.
	trials int
	spent  time.Duration
}

// An effect is what a mutant did to some tests.
type effect struct {
	built bool
	// caught says what failed. It is empty if nothing did.
	caught string
	passed int
}

func (m *measurer) unreachable(h abi.Hunk) bool {
	tests, known := m.judge.Reach[h.Path]
	return known && len(tests) == 0
}

// try lets the first mutant that builds decide.
func (m *measurer) try(h abi.Hunk) (TriedHunk, error) {
	unknown := func(why string) (TriedHunk, error) {
		if m.unreachable(h) {
			return TriedHunk{Status: Untested, Trial: "No test imports this file."}, nil
		}
		return TriedHunk{Status: Unknown, Trial: why}, nil
	}
	if m.overBudget() {
		return unknown("The budget for trials was used up.")
	}
	mutants := h.Mutants
	// To undo a refactor changes nothing that a test could see.
	if h.Undo != nil && !m.verdict.Kind.SameExpectations {
		mutants = append([]abi.Mutant{*h.Undo}, mutants...)
	}
	for _, mutant := range mutants {
		result, err := m.tryMutant(h, mutant)
		with := "With " + mutant.Description + ", "
		switch {
		case isNeed(err):
			return TriedHunk{}, err
		case err != nil:
			return unknown("No trial could be made: " + err.Error() + ".")
		case result.caught != "":
			return TriedHunk{Status: Tested, Trial: with + result.caught + "."}, nil
		case result.built:
			return TriedHunk{Status: Untested, Trial: with + stillPass(result.passed)}, nil
		}
	}
	return unknown("No change to it was found that builds.")
}

func stillPass(count int) string {
	if count == 1 {
		return "the 1 test that was run still passes."
	}
	return fmt.Sprintf("all %d tests that were run still pass.", count)
}

func (m *measurer) overBudget() bool {
	var suites time.Duration
	for _, suite := range m.judge.suites() {
		if r := m.observed(suite); r != nil {
			suites += r.Took
		}
	}
	rules := m.judge.Strength
	return m.trials >= rules.Trials && m.spent >= suites*time.Duration(rules.SuitePercent)/100
}

// observed returns a command's run on the working tree, or nil if none was needed so far.
func (m *measurer) observed(command testrun.Command) *Run {
	r, _ := m.run(selection{command: command}, m.judge.Current)
	return r
}

// tryMutant runs ever more tests until one notices: the change's own, the nearest, and the whole suite if that is quick.
func (m *measurer) tryMutant(h abi.Hunk, mutant abi.Mutant) (result effect, err error) {
	patch := m.patch(h.Path, mutant)
	patch.undoes = h.Undo != nil && mutant.Description == h.Undo.Description
	var controls []*Run
	selections := []selection{m.ownTests()}
	for _, command := range append(m.nearest(h), m.judge.suiteOf(h.Path)) {
		selections = append(selections, selection{command: command})
	}
	for _, tests := range selections {
		control, err := m.controlOf(tests, controls)
		if err != nil {
			return effect{}, err
		}
		if control == nil {
			continue
		}
		controls = append(controls, control)
		next, err := m.runPatched(tests, control, patch)
		if err != nil || !next.built {
			return effect{}, err
		}
		if len(controls) == 1 {
			m.trials++
		}
		if next.caught != "" {
			return next, nil
		}
		result = effect{built: true, passed: max(result.passed, next.passed)}
	}
	if len(controls) == 0 {
		return effect{}, noReplay("no test near it passes in a copy")
	}
	// That the tests pass says nothing if the copy ran the workspace's code.
	return result, m.isolated(controls[0].Command)
}

// ownTests selects the change's tests by name. It has no command if they cannot be run by themselves.
func (m *measurer) ownTests() selection {
	var files []string
	var cases []report.Test
	for _, test := range keep(m.after.Tests, (*change.Test).NewOrAltered) {
		addNew(&files, []string{test.File})
		cases = append(cases, caseOf(test))
	}
	if len(files) == 0 || len(files) > mostFocused || len(m.verdict.Evidence.RanDirectly) > 0 {
		return selection{}
	}
	if command := m.focus(files); len(command.Tests) > 0 {
		return selection{command, cases}
	}
	return selection{}
}

// nearest returns commands for the tests that import a hunk's file most directly, and for the change's own.
func (m *measurer) nearest(h abi.Hunk) []testrun.Command {
	const mostCommands = 2
	most, reach := m.judge.Strength.Nearest, m.judge.Reach[h.Path]
	own := m.change.Paths(func(f *change.File) bool { return hasOwnTests(f) || f.ChangesSupport && len(f.New.Tests()) > 0 })
	files := slices.Clone(reach[:min(most, len(reach))])
	addNew(&files, own[:min(most, len(own))])
	// These have what the change's tests need in order to run at all.
	var commands []testrun.Command
	for _, file := range keep(own, func(file string) bool { return slices.Contains(m.verdict.Evidence.RanDirectly, file) }) {
		direct := testrun.Direct(m.judge.Scan, m.judge.Testing, []string{file})
		ways := append(testrun.SwitchedOn(direct, m.judge.Testing, m.change.File(file).New.Lines), direct)
		commands = append(commands, ways[0])
	}
	commands = append(commands, testrun.Cover(m.judge.Scan, m.judge.Testing, files, nil, 2*most)...)
	return commands[:min(mostCommands, len(commands))]
}

// controlOf runs a command on the unbroken code. It returns nil if that adds no test to the earlier
// controls, or if it is a slow suite after them.
func (m *measurer) controlOf(tests selection, earlier []*Run) (*Run, error) {
	command := tests.command
	if command.Run == "" {
		return nil, nil
	}
	addsTests := func(r *Run) bool {
		return slices.ContainsFunc(idsOf(r.Tests, report.Passed), func(id string) bool {
			return !slices.ContainsFunc(earlier, func(control *Run) bool { return control.statusOf(id) == Passed })
		})
	}
	var limit time.Duration
	if len(command.Tests) == 0 && len(earlier) > 0 {
		quick := time.Duration(m.judge.Strength.QuickSeconds) * time.Second
		switch seen := m.observed(command); {
		case quick == 0, seen != nil && (seen.Took > quick || !addsTests(seen)):
			return nil, nil
		case seen == nil:
			limit = quick
		}
	}
	control, err := m.runWithin(limit, tests, WithChange)
	if err != nil || control.inconclusive() || !addsTests(control) {
		return nil, err
	}
	return control, nil
}

// Patch is a file of the working tree with a mutant in it.
type Patch struct {
	Path, Description string
	Data              []byte
	undoes            bool
}

func (m *measurer) patch(path string, mutant abi.Mutant) *Patch {
	return &Patch{Path: path, Description: mutant.Description, Data: m.change.File(path).New.With(mutant.Edits)}
}

// runWith allows several times the control's time, and twice what an earlier run took that had to build other code.
func (m *measurer) runWith(patch *Patch, tests selection, control time.Duration) (*Run, error) {
	scenario := WithChange
	scenario.Mutant = change.Digest(patch.Path, string(patch.Data))
	limit := 5*time.Second + 3*control + 2*cmp.Or(m.judge.slowestRebuild, m.judge.slowest+5*time.Second)
	return m.judge.get(Need{Command: tests.command, Only: tests.only, Scenario: scenario, Patch: patch, Limit: limit})
}

func (m *measurer) runPatched(tests selection, control *Run, patch *Patch) (effect, error) {
	r, err := m.runWith(patch, tests, control.Took)
	if err != nil {
		return effect{}, err
	}
	m.spent += r.Took
	if r.timedOut() {
		return effect{built: true, caught: "the tests do not end"}, nil
	}
	passing := keep(idsOf(control.Tests, report.Passed), func(id string) bool { return !slices.Contains(m.verdict.Evidence.Flaky, id) })
	var caught []string
	for _, id := range passing {
		// Half of a rename fails as a build would, in a language that has none.
		missesName := func(test report.Test) bool {
			return patch.undoes && m.judge.Rules.Signs.MissingNames.Match(test.Message)
		}
		if !every(keep(r.cases(id), failing), missesName) {
			caught = append(caught, id)
		}
	}
	// Without names, only a known runner tells a failing test from a failing build.
	if len(caught) > 0 && (r.Named || r.Outcome == testrun.Failed) {
		name := text.Shorten(80, text.OneLine(caught[0]))
		if len(caught) > 1 {
			return effect{built: true, caught: fmt.Sprintf("%s and %d more fail", name, len(caught)-1)}, nil
		}
		return effect{built: true, caught: name + " fails"}, nil
	}
	built := every(passing, func(id string) bool { return r.statusOf(id) == Passed })
	return effect{built: built, passed: len(passing)}, nil
}
