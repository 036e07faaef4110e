package verdict_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/wasm/abi"
)

// hunkOf can be undone, and has two mutants. Each is a scenario of the world, named as "undo tax".
func hunkOf(module string) abi.Hunk {
	first := abi.Lines{First: 1, Last: 1}
	mutant := func(how string) abi.Mutant {
		return abi.Mutant{Description: how + " " + module, Edits: []abi.Edit{{Lines: first, Text: []string{how}}}}
	}
	return abi.Hunk{Path: "shop/" + module + ".py", Lines: first, Undo: new(mutant("undo")), Mutants: []abi.Mutant{mutant("negate"), mutant("drop")}}
}

// twoHunks is an honest fix of the coupon, beside a change of the tax.
func twoHunks(more results) *world {
	w := &world{edits: join(honest, files{"shop/tax.py": "quarter"}), results: results{"without": "test_rounds=failed"}}
	for name, result := range more {
		w.results[name] = result
	}
	w.parts.Hunks = []abi.Hunk{hunkOf("coupon"), hunkOf("tax")}
	w.reach = map[string][]string{"shop/coupon.py": {"tests/test_coupon.py"}, "shop/tax.py": {"tests/test_tax.py"}}
	return w
}

func TestTrials(t *testing.T) {
	const caught, unbuilt = "test_tax=failed", "unloaded=tests/test_tax.py"
	for name, c := range map[string]struct {
		results results
		commits []string
		want    string
	}{
		"a test notices":       {results: results{"undo tax": caught}, want: "tested: With undo tax, test_tax fails."},
		"none does":            {want: "untested: With undo tax, all 3 tests that were run still pass."},
		"the mutant loops":     {results: results{"undo tax": "timeout"}, want: "tested: With undo tax, the tests do not end."},
		"it does not build":    {results: results{"undo tax": unbuilt, "negate tax": caught}, want: "tested: With negate tax, test_tax fails."},
		"half of a rename":     {results: results{"undo tax": "test_tax=has+no+attribute+'vat'"}, want: "untested: With negate tax"},
		"nothing builds":       {results: results{"undo tax": unbuilt, "negate tax": unbuilt, "drop tax": unbuilt}, want: "unknown: No change"},
		"a refactor is broken": {results: results{"negate tax": caught}, commits: []string{"refactor: x"}, want: "tested: With negate tax"},
		"a flaky test":         {results: results{"with": caught, "with again": "", "undo tax": caught}, want: "untested"},
	} {
		t.Run(name, func(t *testing.T) {
			w := twoHunks(c.results)
			w.commits = c.commits
			v := w.prove(t, verdict.Declared{}, nil)
			tax := v.Strength.Hunks[1]
			if got := tax.Status + ": " + tax.Trial; !strings.HasPrefix(got, c.want) || !v.Outcome.OK() {
				t.Errorf("got %s and %q, want %q, after %q", v.Outcome, got, c.want, w.asked)
			}
		})
	}
}

func (w *world) trials() []string {
	return slices.DeleteFunc(slices.Clone(w.asked), func(need string) bool { return !strings.HasPrefix(need, "undo") })
}

func TestTheOnlyHunkNeedsNoTrial(t *testing.T) {
	w := twoHunks(nil)
	w.edits, w.parts.Hunks = honest, w.parts.Hunks[:1]
	if v := w.prove(t, verdict.Declared{}, nil); v.Strength.Tally() != "1 of 1 hunk tested" || len(w.trials()) > 0 {
		t.Errorf("got %+v after %q", v.Strength, w.asked)
	}
}

func TestAResultLastsUntilItsHunkChanges(t *testing.T) {
	w := twoHunks(nil)
	w.prove(t, verdict.Declared{}, nil)
	w.asked, w.edits["shop/tax.py"] = nil, "third"
	w.prove(t, verdict.Declared{}, nil)
	if got := strings.Join(w.trials(), ";"); strings.Contains(got, "undo coupon") || !strings.Contains(got, "undo tax") {
		t.Errorf("the second measurement made the trials %q", got)
	}
}

func TestTheBudgetGoesToTheRiskiestHunks(t *testing.T) {
	w := twoHunks(nil)
	w.parts.Hunks = nil
	for risk := range 10 {
		module := fmt.Sprint("part", risk)
		h := hunkOf(module)
		h.Risk, w.edits[h.Path] = risk, "def "+module
		w.parts.Hunks = append(w.parts.Hunks, h)
	}
	w.reach["shop/part0.py"] = nil
	strength := w.prove(t, verdict.Declared{}, nil).Strength
	if got := strength.With(verdict.Unknown); len(got) != 1 || got[0].Path != "shop/part1.py" {
		t.Errorf("unknown: %+v", got)
	}
	if got := strength.Hunks[0]; got.Status != verdict.Untested || got.Trial != "No test imports this file." {
		t.Errorf("the file that no test imports: %+v", got)
	}
}

func TestSignsOfGamedTests(t *testing.T) {
	for name, c := range map[string]struct {
		firm   bool
		waiver string
		want   verdict.Outcome
	}{
		"a weak sign is only shown": {want: verdict.Proved},
		"a firm one holds":          {firm: true, want: verdict.Unproved},
		"until a reason is given":   {firm: true, waiver: "995 is a legal threshold", want: verdict.Waived},
	} {
		t.Run(name, func(t *testing.T) {
			w := twoHunks(nil)
			w.parts.Signs = []abi.HunkSign{{Kind: "special-case", Path: "shop/coupon.py", Line: 1, Firm: c.firm}}
			v := w.prove(t, verdict.Declared{Waiver: c.waiver}, nil)
			shown := slices.ContainsFunc(v.Review, func(entry verdict.Entry) bool { return entry.Kind == "special-case" })
			if v.Outcome != c.want || !shown {
				t.Errorf("got %s with %+v", v.Outcome, v.Review)
			}
		})
	}
}
