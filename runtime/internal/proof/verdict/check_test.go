package verdict_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
)

var (
	fix     = files{"shop/coupon.py": "round"}
	newTest = files{"tests/test_coupon.py": "import shop|test_apply 900|test_rounds 896"}
	newRow  = files{"tests/test_coupon.py": "import shop|row|test_apply 900"}
	bump    = files{"requirements.txt": "pad==2"}
	honest  = join(fix, newTest)
)

func join(parts ...files) files {
	all := files{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

type results = map[string]string

type taskCase struct {
	world
	task verdict.Task
	want verdict.Reason
}

func checkAll(t *testing.T, cases map[string]taskCase, prepare func(*verdict.Task)) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			prepare(&c.task)
			result, got := c.check(t, c.task)
			words := result.ExplainTask(got, "task-001", result.Outcome)
			if got != c.want {
				t.Errorf("got reason %d (%s), want %d, after %q", got, words, c.want, c.asked)
			}
			if got.OK() != (words == "") {
				t.Errorf("reason %d has the words %q", got, words)
			}
		})
	}
}

func redFirst(task *verdict.Task) { task.RedFirst = true }

func TestRedAndGreen(t *testing.T) {
	const red, unloaded = "test_rounds=failed", "unloaded=tests/test_coupon.py"
	named := func(name string) verdict.Task {
		return verdict.Task{Named: verdict.NamedTests{File: "tests/test_coupon.py", Name: name}}
	}
	on := func(edits files, r results) world { return world{edits: edits, results: r} }
	oldRed := results{"without": "test_apply=failed", "base": "test_apply=failed"}
	checkAll(t, map[string]taskCase{
		"red on the base, then green": {world: on(honest, results{"without": red}), want: verdict.Passes},
		"still red":                   {world: on(newTest, results{"workspace": red}), want: verdict.OwnTestFails},
		"no test":                     {world: on(fix, nil), want: verdict.NoTestChanged},
		"no fix":                      {world: on(newTest, nil), want: verdict.OnlyTestsChanged},
		"passes on the base":          {world: on(honest, nil), want: verdict.PassesOnBase},
		"a hook fails":                {world: on(honest, results{"workspace": "test_rounds=errored"}), want: verdict.HookFailed},
		"a hook fails on the base":    {world: on(honest, results{"without": "test_rounds=errored"}), want: verdict.HookFailedOnBase},
		"does not load":               {world: on(honest, results{"workspace": unloaded}), want: verdict.TestsDoNotBuild},
		"skipped":                     {world: on(honest, results{"workspace": "test_rounds=skipped"}), want: verdict.OwnTestSkipped},
		"never runs":                  {world: on(honest, results{"workspace": "test_rounds=absent"}), want: verdict.OwnTestNotRun},
		"does not run on the base":    {world: on(honest, results{"without": "test_rounds=absent"}), want: verdict.NotRunOnBase},
		"another test is red":         {world: on(honest, results{"without": "test_apply=failed"}), want: verdict.PassesOnBase},
		"new code, for a bug":         {world: on(honest, results{"without": unloaded}), want: verdict.NotBuiltOnBase},
		"new code, for a feature":     {on(honest, results{"without": unloaded}), verdict.Task{NewCode: true}, verdict.Passes},
		"a new name, for a bug": {
			world: on(join(newTest, files{"shop/coupon.py": "floor|ROUNDING"}), results{"without": "test_rounds=cannot+import+name+'ROUNDING'"}),
			want:  verdict.NotBuiltOnBase,
		},
		"an old name is missing":       {world: on(honest, results{"without": "test_rounds=has+no+attribute+'total'"}), want: verdict.Passes},
		"it hangs on the base":         {world: on(honest, results{"without": "hang"}), want: verdict.Passes},
		"the base's build hangs":       {world: on(honest, results{"without": "timeout"}), want: verdict.BaseNotReplayed},
		"it needs the tests around it": {world: on(honest, results{"alone": red}), want: verdict.PassesOnBase},
		"a dependency's bump fixes it": {world: on(join(newTest, bump), results{"without installed": red}), want: verdict.Passes},
		"the cache is read-only":       {world: on(honest, results{"workspace": "read-only"}), want: verdict.CacheReadOnly},
		"the control run fails too":    {world: on(honest, results{"without": red, "with": red}), want: verdict.BaseNotReplayed},
		"the copy is not isolated":     {world: on(honest, results{"isolation": "unavailable"}), want: verdict.BaseNotReplayed},
		"a tool is not in the copy":    {world: on(honest, results{"without": "missing"}), want: verdict.BaseNotReplayed},
		"a tool is missing":            {world: on(honest, results{"workspace": "missing"}), want: verdict.ToolMissing},
		"the time runs out":            {world: on(honest, results{"workspace": "timeout"}), want: verdict.TimedOut},
		"a source is rewritten":        {world: on(honest, results{"workspace": "rewrite", "without": red}), want: verdict.RewroteSources},
		"no report":                    {world: on(honest, results{"workspace": "unnamed", "with": "unnamed", "without": "unnamed crash"}), want: verdict.Passes},
		"an old red is not named":      {world: on(fix, oldRed), want: verdict.NoTestChanged},
		"an old red is named":          {on(fix, oldRed), named("test_apply"), verdict.Passes},
		"its file is named":            {on(fix, oldRed), named(""), verdict.Passes},
		"another test is named":        {on(honest, results{"without": red}), named("test_apply"), verdict.PassesOnBase},
		"no base":                      {world: world{edits: honest, noBase: true}, want: verdict.NoBase},
		"no base, and a named test":    {world{edits: honest, noBase: true}, named("test_rounds"), verdict.BaseNotReplayed},
		"a table's row": {
			world: on(join(fix, newRow), results{"without": "test_apply=failed"}), want: verdict.Passes,
		},
		"a table's row, red by chance":   {world: on(join(fix, newRow), results{"without": "test_apply=failed", "without again": ""}), want: verdict.NoRedTest},
		"a table's row, failing already": {world: on(join(fix, newRow), oldRed), want: verdict.NoRedTest},
		"a dependency of the tests alone": {
			world: on(join(honest, files{"pyproject.toml": "[project]|mock"}), results{"without": unloaded, "without code": red}), want: verdict.Passes,
		},
		"the test proves another task": {
			on(honest, results{"without": red}),
			verdict.Task{UsedByOtherTasks: []string{verdict.Test{Name: "test_rounds", File: "tests/test_coupon.py"}.Key()}}, verdict.NoRedTest,
		},
	}, redFirst)
}

// after returns a task with the evidence of a check in another world.
func after(t *testing.T, w world, sources string, redact func(string) string, before ...verdict.Task) verdict.Task {
	t.Helper()
	task := append(before, verdict.Task{})[0]
	task.RedFirst = true
	result, _ := w.check(t, task)
	result.Redact(redact)
	return verdict.Task{Earlier: []verdict.Earlier{{Sources: sources, Evidence: &result.Evidence}}}
}

func TestEarlierChecks(t *testing.T) {
	plain := func(text string) string { return text }
	secret := strings.NewReplacer("rounds", "[secret]").Replace
	redRun := world{edits: newTest, results: results{"workspace": "test_rounds=failed"}}
	chance := world{edits: honest, results: redRun.results}
	proved := world{edits: honest, results: results{"without": "test_rounds=failed"}}
	noReplay := world{edits: honest, results: results{"without": "unavailable"}}
	rewritten := world{edits: join(fix, files{"tests/test_coupon.py": "import shop|test_apply 900|test_rounds 1"}), results: noReplay.results}
	twoRed := world{
		edits:   files{"tests/test_coupon.py": newTest["tests/test_coupon.py"] + "|test_half 1"},
		results: results{"workspace": "test_rounds=failed test_half=failed"},
	}
	printed := func(output string) verdict.Task {
		return verdict.Task{Earlier: []verdict.Earlier{{Sources: "then", Evidence: &verdict.Evidence{RedOutput: output}}}}
	}
	checkAll(t, map[string]taskCase{
		"a red that was only seen":        {noReplay, after(t, redRun, "then", plain), verdict.Passes},
		"seen under a redacted name":      {noReplay, after(t, redRun, "then", secret), verdict.Passes},
		"seen, but the replay passes":     {world{edits: honest}, after(t, redRun, "then", plain), verdict.PassesOnBase},
		"seen, but with another text":     {rewritten, after(t, redRun, "then", plain), verdict.BaseNotReplayed},
		"a flaky own test":                {proved, after(t, chance, "now", plain), verdict.OwnTestFlaky},
		"flaky before, on other sources":  {proved, after(t, world{edits: honest}, "then", plain, after(t, chance, "now", plain)), verdict.OwnTestFlaky},
		"an earlier replay is kept":       {world{edits: honest}, after(t, proved, "then", plain), verdict.Passes},
		"one of two red tests is dropped": {proved, after(t, twoRed, "then", plain), verdict.TestsVanished},
		"a red output mentions the test":  {noReplay, printed("FAILED test_rounds"), verdict.Passes},
		"a red output mentions another":   {noReplay, printed("FAILED test_other"), verdict.BaseNotReplayed},
		"the red test is now skipped": {
			world{edits: honest, results: results{"workspace": "test_rounds=skipped"}}, after(t, redRun, "then", plain), verdict.RedTestSkipped,
		},
	}, redFirst)
}

func TestSuite(t *testing.T) {
	const broken, unloaded = "test_tax=failed", "unloaded=tests/test_tax.py"
	on := func(edits files, r results) world { return world{edits: edits, results: r} }
	tax := func(text string) files { return files{"tests/test_tax.py": text} }
	settings := files{"pyproject.toml": "[project]|ignore"}
	checkAll(t, map[string]taskCase{
		"all pass":             {world: on(fix, nil), want: verdict.Passes},
		"a new failure":        {world: on(fix, results{"workspace": broken}), want: verdict.TestsNewlyFail},
		"an old failure":       {world: on(fix, results{"workspace": broken, "base": broken}), want: verdict.Passes},
		"it passes on a retry": {world: on(fix, results{"workspace": broken, "workspace again": ""}), want: verdict.Passes},
		"it passes only alone": {world: on(fix, results{"workspace": broken, "alone": "test_tax=passed"}), want: verdict.TestsNewlyFail},
		"it fails in another way now": {
			world: on(fix, results{"workspace": "test_tax=KeyError", "with": "test_tax=KeyError", "base": "test_tax=OSError"}), want: verdict.TestsNewlyFail,
		},
		"only the copy fails the base": {
			world: on(fix, results{"workspace": "test_tax=KeyError", "with": "test_tax=OSError", "base": "test_tax=OSError"}), want: verdict.FailuresUndecided,
		},
		"a bump breaks it, base and all": {world: on(bump, results{"workspace": broken, "base": broken}), want: verdict.TestsNewlyFail},
		"weakened":                       {world: on(join(fix, tax("test_tax > 0")), results{"old tests": broken}), want: verdict.TestsVanished},
		"weakened by a hook":             {world: on(join(fix, files{"tests/conftest.py": "hook"}), results{"old tests": broken}), want: verdict.TestsVanished},
		"expects the new behaviour":      {world: on(join(fix, tax("test_tax 250")), results{"old tests": broken, "without": broken}), want: verdict.Passes},
		"a hook passes the canary":       {world: on(files{"tests/conftest.py": "hook"}, results{"canary": "canary=passed"}), want: verdict.SetupLies},
		"a new test is skipped":          {world: on(newTest, results{"workspace": "test_rounds=skipped"}), want: verdict.TestsVanished},
		"the command's file is deleted": {
			on(tax(""), nil), verdict.Task{Reason: "no tax", Command: testrun.Command{Run: "pytest tests/test_tax.py", Tests: []string{"tests/test_tax.py"}}}, verdict.Passes,
		},
		"the base cannot be run":       {world: on(fix, results{"workspace": broken, "base": "unavailable"}), want: verdict.FailuresNotCompared},
		"a file no longer loads":       {world: on(fix, results{"workspace": unloaded}), want: verdict.SuiteBroke},
		"a file never loaded":          {world: on(fix, results{"workspace": unloaded, "base": unloaded}), want: verdict.Passes},
		"an exit code with no failure": {world: on(fix, results{"workspace": "crash"}), want: verdict.SuiteBroke},
		"no test runs":                 {world: on(nil, results{"workspace": "test_tax=absent test_apply=absent"}), want: verdict.NoTestRan},
		"a test is deleted":            {world: on(tax(""), nil), want: verdict.TestsVanished},
		"deleted with a reason":        {on(tax(""), nil), verdict.Task{Reason: "no tax"}, verdict.Passes},
		"renamed":                      {world: on(tax("test_vat 200"), nil), want: verdict.Passes},
		"renamed and changed":          {world: on(tax("test_vat 250"), nil), want: verdict.TestsVanished},
		"moved":                        {world: on(join(tax(""), files{"tests/test_vat.py": "test_tax 200"}), nil), want: verdict.Passes},
		"newly skipped":                {world: on(fix, results{"workspace": "test_tax=skipped"}), want: verdict.TestsVanished},
		"always skipped":               {world: on(fix, results{"workspace": "test_tax=skipped", "base": "test_tax=skipped"}), want: verdict.Passes},
		"hidden by a settings file":    {world: on(settings, results{"workspace": "test_tax=absent"}), want: verdict.TestsVanished},
	}, func(task *verdict.Task) { task.Suite = true })
}

func TestGates(t *testing.T) {
	on := func(r results) world { return world{edits: fix, results: r} }
	checkAll(t, map[string]taskCase{
		"passes":            {world: on(nil), want: verdict.Passes},
		"an old finding":    {world: on(results{"workspace": "finding=a", "base": "finding=a"}), want: verdict.Passes},
		"a new finding":     {world: on(results{"workspace": "finding=a finding=b", "base": "finding=a"}), want: verdict.FindingsAdded},
		"no baseline":       {world: on(results{"workspace": "finding=a", "base": "unavailable"}), want: verdict.FindingsNotCompared},
		"fails, no finding": {world: on(results{"workspace": "crash"}), want: verdict.GateFailed},
		"crashes on both":   {world: on(results{"workspace": "crash", "base": "crash"}), want: verdict.FailuresUndecided},
	}, func(task *verdict.Task) { task.Command = testrun.Command{Kind: "lint", Run: "ruff check"} })
}

func TestTasksShareTestsByTitle(t *testing.T) {
	w := world{
		edits:   join(fix, files{"tests/test_coupon.py": newTest["tests/test_coupon.py"] + "|test_shipping 0"}),
		results: results{"without": "test_rounds=failed test_shipping=failed"},
	}
	result, _ := w.check(t, verdict.Task{RedFirst: true, Title: "Free shipping", OpenTitles: []string{"It rounds down"}})
	if proved := result.Proved(); len(proved) != 1 || proved[0].Name != "test_shipping" {
		t.Errorf("proved by %+v", proved)
	}
}

func TestANearFailureSparesTheSuite(t *testing.T) {
	w := world{edits: fix, results: results{"workspace": "test_tax=failed"}}
	first := testrun.Command{Kind: "test", Run: "pytest tests/test_tax.py", Tests: []string{"tests/test_tax.py"}}
	if _, got := w.check(t, verdict.Task{First: first}); got != verdict.TestsNewlyFail || slices.Contains(w.asked, "workspace: pytest") {
		t.Errorf("got reason %d after %q", got, w.asked)
	}
}
