package verdict_test

import (
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/verdict"
)

func TestWholeChange(t *testing.T) {
	const red, broken = "test_rounds=failed", "test_tax=failed"
	tax := func(text string) files { return files{"tests/test_tax.py": text} }
	refactor := []string{"refactor(coupon): simplify"}
	bug := verdict.Declared{Kind: "fix", By: "scope=bugfix"}
	for name, c := range map[string]struct {
		edits    files
		results  results
		commits  []string
		declared verdict.Declared
		// want is the verdict, the kind, and the kinds of the review's entries.
		want string
	}{
		"nothing":            {want: "unproved documents"},
		"a document":         {edits: files{"README.md": "x", "release_notes.txt": "x"}, want: "nothing-to-prove documents"},
		"a workflow":         {edits: files{".github/workflows/ci.yml": "x"}, want: "nothing-to-prove documents"},
		"a comment":          {edits: files{"shop/tax.py": "# why|fifth"}, want: "nothing-to-prove documents"},
		"a suppression":      {edits: files{"shop/tax.py": "fifth # noqa"}, want: "nothing-to-prove documents suppression"},
		"a new test":         {edits: newTest, want: "unchanged tests"},
		"it fails":           {edits: newTest, results: results{"with": red}, want: "broken tests"},
		"it never runs":      {edits: newTest, results: results{"with": "test_rounds=absent"}, want: "unproved tests test-setup"},
		"it expects less":    {edits: tax("test_tax"), want: "unchanged tests changed-expectation"},
		"a test, for a bug":  {edits: newTest, declared: bug, want: "unproved fix"},
		"a dependency":       {edits: bump, want: "unchanged dependencies"},
		"a version":          {edits: files{"shop/about.py": `__version__ = "1.1.0"`}, want: "unchanged dependencies"},
		"it is repeated":     {edits: files{"shop/about.py": `__version__ = "1.1.0"`, "shop/agent.py": `AGENT = "shop/1.1.0"`}, want: "unchanged dependencies"},
		"another is used":    {edits: files{"shop/about.py": `__version__ = "1.1.0"`, "shop/agent.py": `AGENT = "shop/2.0.0"`}, want: "unproved fix"},
		"an empty commit":    {commits: []string{"Run CI again"}, want: "nothing-to-prove documents"},
		"data of the code":   {edits: files{"shop/rates.json": "{}"}, want: "unproved feature"},
		"test settings":      {edits: files{"pyproject.toml": "[tool.pytest]|x=1"}, want: "unchanged dependencies test-setup"},
		"lint settings":      {edits: files{"pyproject.toml": "[tool.ruff]|x=1"}, want: "unchanged dependencies test-setup"},
		"a fix":              {edits: honest, results: results{"without": red}, want: "proved fix"},
		"a feature":          {edits: join(newTest, files{"shop/coupon.py": "floor|def half"}), results: results{"without": red}, want: "proved feature"},
		"no test":            {edits: fix, want: "unproved fix"},
		"a fix that breaks":  {edits: honest, results: results{"without": red, "with": broken}, want: "broken fix"},
		"a gate fails":       {edits: honest, results: results{"without": red, "gate": "finding=a"}, want: "broken fix"},
		"no linter":          {edits: honest, results: results{"without": red, "gate": "missing"}, want: "inconclusive fix"},
		"no copy":            {edits: bump, results: results{"with": "unavailable", "gate": "unavailable"}, want: "inconclusive dependencies"},
		"a flaky test":       {edits: bump, results: results{"with": broken, "with again": ""}, want: "unchanged dependencies flaky"},
		"an old failure":     {edits: fix, commits: refactor, results: results{"with": broken, "base": broken, "workspace": broken}, want: "unchanged refactor"},
		"the copy hides one": {edits: fix, commits: refactor, results: results{"with": broken, "base": broken, "workspace": "test_tax=KeyError"}, want: "inconclusive refactor"},

		"a refactor":              {edits: fix, commits: refactor, want: "unchanged refactor"},
		"by a trailer":            {edits: fix, commits: []string{"Tidy", "More\n\nchange-kind: Refactor"}, want: "unchanged refactor"},
		"beside a plain commit":   {edits: fix, commits: []string{refactor[0], "Round"}, want: "unproved fix"},
		"a trailer beside a feat": {edits: fix, commits: []string{"feat: round", "Tidy\n\nChange-kind: refactor"}, want: "unproved feature"},
		"code is no document":     {edits: fix, commits: []string{"docs: x\n\nChange-kind: documents"}, want: "unproved fix"},
		"fix: of a document":      {edits: files{"README.md": "x"}, commits: []string{"fix: typo"}, want: "nothing-to-prove documents"},
		"a rename that tests follow": {
			edits: join(fix, tax("test_tax vat 200")), commits: refactor,
			results: results{"old tests": "test_tax=has+no+attribute+'tax'"}, want: "unchanged refactor",
		},
		"a refactor expects more": {
			edits: join(fix, tax("test_tax 250")), commits: refactor,
			results: results{"old tests": broken, "without": broken}, want: "unproved refactor changed-expectation",
		},

		"a removal":      {edits: join(tax(""), files{"shop/tax.py": ""}), commits: []string{"Drop\n\nRemoved-tests: no tax"}, want: "unchanged removal removed-test"},
		"with no reason": {edits: files{"shop/tax.py": ""}, want: "unproved fix"},

		"a waiver":              {edits: fix, commits: []string{"Round\n\nNo-test: needs a till\n\n* Another commit"}, want: "waived fix waiver"},
		"it excuses no failure": {edits: fix, declared: verdict.Declared{Waiver: "why"}, results: results{"with": broken}, want: "broken fix waiver"},
		"it is not needed":      {edits: honest, declared: verdict.Declared{Waiver: "why"}, results: results{"without": red}, want: "proved fix"},
	} {
		t.Run(name, func(t *testing.T) {
			w := &world{edits: c.edits, results: c.results, commits: c.commits}
			v := w.prove(t, c.declared, nil)
			got := []string{string(v.Outcome), v.Kind.Name}
			for _, entry := range v.Review {
				got = append(got, entry.Kind)
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q for reason %d, want %q, after %q", got, v.Reason, c.want, w.asked)
			}
		})
	}
}

func TestAPolicyCanForbidWaivers(t *testing.T) {
	w := &world{edits: fix}
	v := w.prove(t, verdict.Declared{Waiver: "why"}, func(rules *verdict.Rules) { rules.Waiver.Allowed = false })
	if v.Outcome != verdict.Blocked {
		t.Errorf("got %s", v.Outcome)
	}
}

func TestNoMoreRunsThanItTakes(t *testing.T) {
	w := &world{edits: honest, results: results{"without": "test_rounds=failed"}}
	if w.prove(t, verdict.Declared{}, nil); w.ran["test_tax"] != 1 || w.ran["test_apply"] != 1 {
		t.Errorf("the tests ran so often: %v", w.ran)
	}
	w = &world{edits: files{"README.md": "x"}}
	if w.prove(t, verdict.Declared{}, nil); len(w.asked) > 0 {
		t.Errorf("a document ran %q", w.asked)
	}
}
