package verdict_test

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/wasm/abi"
)

// files holds texts by path. "|" ends a line, a line that starts with "test_" is a test, and "" removes a file.
type files map[string]string

var shop = files{
	"pyproject.toml":       "[project]",
	"shop/coupon.py":       "floor",
	"shop/tax.py":          "fifth",
	"shop/about.py":        `__version__ = "1.0.2"`,
	"shop/agent.py":        `AGENT = "shop/1.0.2"`,
	"tests/test_coupon.py": "import shop|test_apply 900",
	"tests/test_tax.py":    "test_tax 200",
}

// A world answers needs without a process.
type world struct {
	// edits turn the shop into the working tree.
	edits files
	// results says what does not simply pass, by the scenario's name, as words:
	// TEST=STATUS, TEST=absent, TEST=an+error+message, finding=TEXT, or one of the effects in apply.
	// A second run goes as the first, unless "NAME again" is given. "alone" is for a run of only some tests.
	results map[string]string
	noBase  bool
	commits []string
	// parts and reach are what the scanner says of the change.
	parts abi.Hunks
	reach map[string][]string
	// measured is what the last trials showed. They are made if reach is set.
	measured *verdict.Measurement
	// asked lists the needs that were met, as "scenario: command".
	asked []string
	// ran counts the runs of each test.
	ran map[string]int
}

func scenarioName(need *verdict.Need) string {
	if need.Isolation {
		return "isolation"
	}
	s := need.Scenario
	name := map[change.Tree]string{
		verdict.WithChange.Tree: "with", verdict.WithoutChange.Tree: "without", verdict.WithoutCode.Tree: "without code",
		verdict.OnBase.Tree: "base", verdict.OldTestsOnNewCode.Tree: "old tests",
	}[s.Tree]
	if !s.Copy {
		name = "workspace"
	}
	switch {
	case need.Patch != nil:
		return need.Patch.Description
	case s.OwnDependencies:
		return name + " installed"
	case s.CanaryBeside != "":
		return "canary"
	case s.Repeat:
		return name + " again"
	}
	return name
}

func version(name, text string) *change.Version {
	if text == "" {
		return nil
	}
	outline := abi.FileOutline{Path: name, TestFile: strings.HasPrefix(name, "tests/")}
	if path.Ext(name) == ".py" {
		outline.Language = "Python"
	}
	for i, line := range strings.Split(text, "|") {
		if code, _, _ := strings.Cut(line, "#"); outline.Language != "" {
			outline.Code = append(outline.Code, strings.Join(append(strings.Fields(code), ""), " "))
		}
		if name, defines := strings.CutPrefix(line, "def "); defines {
			outline.Definitions = append(outline.Definitions, abi.Definition{Name: name})
		}
		if test, _, _ := strings.Cut(line, " "); strings.HasPrefix(test, "test_") {
			lines := abi.Lines{First: i + 1, Last: i + 1}
			outline.Tests = append(outline.Tests, abi.Test{Name: test, Lines: lines})
		}
	}
	return change.NewVersion(change.Content{Data: []byte(strings.ReplaceAll(text, "|", "\n"))}, outline)
}

func (w *world) judge() *verdict.Judge {
	p := policy.Builtin()
	w.ran = map[string]int{}
	j := &verdict.Judge{Base: "base", Sources: "now", Testing: &p.Testing, Rules: &p.Proof.Rules, Change: change.New(nil)}
	j.Unchanged, j.Strength, j.Parts, j.Reach = change.NewIndex(), &p.Strength, w.parts, w.reach
	j.Scan = &abi.Scan{Packages: []abi.Package{{
		Path: ".", Ecosystem: "python", Traits: map[string]string{"runner": "pytest"},
		Commands: map[string]abi.Command{"test": {Run: "pytest"}, "lint": {Run: "ruff check"}},
	}}}
	if w.noBase {
		j.Base = ""
		return j
	}
	var changed []*change.File
	for _, name := range slices.Sorted(maps.Keys(w.edits)) {
		changed = append(changed, change.NewFile(name, version(name, shop[name]), version(name, w.edits[name]), &p.Proof.Rules.Rules))
	}
	j.Change = change.New(changed)
	for _, message := range w.commits {
		j.Change.Commits = append(j.Change.Commits, change.NewCommit(message, slices.Collect(maps.Keys(w.edits))))
	}
	for _, name := range slices.Sorted(maps.Keys(shop)) {
		if j.Change.File(name) == nil {
			unchanged := version(name, shop[name])
			unchanged.MarkUnchanged()
			j.Unchanged.Add(unchanged)
		}
	}
	return j
}

// tree returns the files of a scenario.
func (w *world) tree(j *verdict.Judge, scenario verdict.Scenario) files {
	tree := maps.Clone(shop)
	maps.Copy(tree, w.edits)
	for name, content := range j.Change.Edits(scenario.Tree) {
		tree[name] = ""
		if content != nil {
			tree[name] = strings.ReplaceAll(string(content.Data), "\n", "|")
		}
	}
	return tree
}

func (w *world) observe(j *verdict.Judge, need *verdict.Need) *verdict.Run {
	name := scenarioName(need)
	if need.Command.Kind != "test" && need.Scenario == verdict.WithChange {
		name = "gate"
	}
	w.asked = append(w.asked, name+": "+need.Command.Run)
	if w.noBase && need.Scenario.Copy {
		return &verdict.Run{Unavailable: "no base"}
	}
	run := &verdict.Run{Result: testrun.Result{Outcome: testrun.Passed, Named: need.Command.Kind == "test"}}
	tree := w.tree(j, need.Scenario)
	for _, file := range slices.Sorted(maps.Keys(tree)) {
		if run.Named && (len(need.Command.Tests) == 0 || slices.Contains(need.Command.Tests, file)) {
			for _, test := range version(file, tree[file]).Tests() {
				run.Tests = append(run.Tests, report.Test{ID: test.Name, Name: test.Name, File: file, Status: report.Passed})
			}
		}
	}
	if need.Scenario.CanaryBeside != "" {
		run.Canary = &report.Test{ID: "canary", Name: "canary", Status: report.Failed}
		run.Tests = []report.Test{*run.Canary}
	}
	results, given := w.results[name]
	if !given {
		results = w.results[strings.TrimSuffix(name, " again")]
	}
	if need.Only != nil {
		results += " " + w.results["alone"]
		run.Tests = slices.DeleteFunc(run.Tests, func(test report.Test) bool {
			return !slices.ContainsFunc(need.Only, func(only report.Test) bool { return only.Name == test.Name })
		})
	}
	for word := range strings.FieldsSeq(results) {
		apply(run, word)
	}
	for _, test := range run.Tests {
		if !need.Isolation {
			w.ran[test.Name]++
		}
	}
	return run
}

func apply(run *verdict.Run, word string) {
	name, value, _ := strings.Cut(word, "=")
	at := slices.IndexFunc(run.Tests, func(test report.Test) bool { return test.Name == name })
	switch {
	case word == "unavailable":
		run.Unavailable = "it cannot be run"
	case word == "read-only":
		run.Outcome, run.Blocked, run.Tests = testrun.Broken, "the cache is read-only", nil
	case word == "hang" && len(run.Tests) > 0, word == "timeout":
		run.Outcome = testrun.TimedOut
	case word == "missing":
		run.Outcome, run.Missing, run.Tests = testrun.Broken, "pytest", nil
	case word == "rewrite":
		run.Rewrite = &verdict.Rewrite{Changed: []string{"shop/tax.py"}}
	case word == "unnamed":
		run.Named, run.Tests = false, nil
	case word == "crash":
		run.Outcome, run.Exit = testrun.Failed, 1
	case name == "unloaded":
		run.Outcome, run.Unloaded = testrun.Broken, []report.LoadError{{File: value}}
		run.Tests = slices.DeleteFunc(run.Tests, func(test report.Test) bool { return test.File == value })
	case name == "finding":
		run.Outcome = testrun.Failed
		run.Findings = append(run.Findings, findings.Finding{File: "shop/tax.py", Text: value})
	case at < 0:
	case value == "absent":
		run.Tests = slices.Delete(run.Tests, at, at+1)
	case value == "skipped" || value == "passed":
		run.Tests[at].Status = report.Status(value)
	default:
		run.Outcome, run.Exit = testrun.Failed, 1
		run.Tests[at].Status, run.Tests[at].Message = report.Failed, strings.ReplaceAll(value, "+", " ")
		if value == "errored" {
			run.Tests[at].Status = report.Errored
		}
	}
}

// decide meets a rule's needs as a session does.
func decide[T any](t *testing.T, w *world, j *verdict.Judge, rule func() (*T, *verdict.Need)) *T {
	t.Helper()
	for range 100 {
		answer, need := rule()
		if need == nil {
			return answer
		}
		j.Add(need, w.observe(j, need))
	}
	t.Fatalf("the needs do not end: %v", w.asked)
	return nil
}

// check judges a task whose command is the suite, unless it has another.
func (w *world) check(t *testing.T, task verdict.Task) (*verdict.Result, verdict.Reason) {
	t.Helper()
	j := w.judge()
	task.Command.Kind, task.Command.Run = cmp.Or(task.Command.Kind, "test"), cmp.Or(task.Command.Run, "pytest")
	if file := task.Named.File; file != "" {
		task.Named.Version = version(file, w.tree(j, verdict.InWorkspace)[file])
		task.Named.Version.MarkUnchanged()
	}
	result := decide(t, w, j, func() (*verdict.Result, *verdict.Need) { return j.Check(task) })
	return result, result.Assess(verdict.Goal{Tests: task.Command.Kind == "test", RedFirst: task.RedFirst}, result.Outcome)
}

// prove judges the whole change, as the command of that name does.
func (w *world) prove(t *testing.T, declared verdict.Declared, adjust func(*verdict.Rules)) *verdict.Verdict {
	t.Helper()
	j := w.judge()
	j.Current = verdict.WithChange
	if adjust != nil {
		rules := *j.Rules
		adjust(&rules)
		j.Rules = &rules
	}
	kind := j.Kind(declared)
	var checks []verdict.Checked
	for _, task := range j.Required(kind, policy.Builtin().Gates(kind.Plans)) {
		result := decide(t, w, j, func() (*verdict.Result, *verdict.Need) { return j.Check(task) })
		checks = append(checks, verdict.Checked{Command: task.Command, Goal: task.Goal(), Evidence: &result.Evidence, Outcome: result.Outcome})
	}
	v := j.Conclude(kind, checks)
	if w.reach != nil && v.Measurable() {
		j.Measured = decide(t, w, j, func() (*verdict.Measurement, *verdict.Need) { return j.Measure(v, w.measured) })
		w.measured, v = j.Measured, j.Conclude(kind, checks)
	}
	if words := v.Explain(j.Rules); words.Why == "" || v.Outcome.OK() != (words.Next == "") {
		t.Errorf("%s has the words %q", v.Outcome, words)
	}
	return v
}
