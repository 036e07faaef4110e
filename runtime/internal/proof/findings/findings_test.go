package findings_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/findings"
)

type finding = findings.Finding

// Each archive holds a real tool's output for a project, in a folder of the section's name: as it was (base),
// with a line put above its findings (moved), with more faults (worse), and wrongly configured (broken).
func TestRealTools(t *testing.T) {
	const printf, unformatted = `fmt.Printf format %d has arg "x" of wrong type string`, "not formatted"
	const mismatch = "error TS2322: Type 'string' is not assignable to type 'number'."
	for tool, want := range map[string]struct {
		base  int
		added []finding
	}{
		"biome":         {1, []finding{{File: "cart/a.js", Line: 4, Text: "lint/suspicious/noDebugger"}}},
		"cargo-fmt":     {1, []finding{{File: "src/lib.rs", Line: 13, Text: unformatted}}},
		"clippy":        {1, []finding{{File: "src/lib.rs", Line: 16, Text: "error: unneeded `return` statement"}}},
		"eslint":        {1, []finding{{File: "cart/a.js", Line: 4, Text: "error Unexpected 'debugger' statement no-debugger"}}},
		"flake8":        {3, []finding{{File: "b.py", Line: 1, Text: "E221 multiple spaces before operator"}, {File: "cart/a.py", Line: 14, Text: "F821 undefined name 'gone'"}}},
		"git-diff":      {1, []finding{{File: "a.txt", Line: 4, Text: "trailing whitespace."}}},
		"go-vet":        {1, []finding{{File: "cart/a.go", Line: 11, Text: printf}}},
		"gofmt":         {1, []finding{{File: "b.go", Line: 0, Text: "listed by the command"}}},
		"golangci-lint": {1, []finding{{File: "cart/a.go", Line: 11, Text: "printf: " + printf + " (govet)"}}},
		"mypy":          {2, []finding{{File: "cart/a.py", Line: 14, Text: `error: Name "gone" is not defined [name-defined]`}}},
		"prettier":      {1, []finding{{File: "cart/t.ts", Line: 0, Text: unformatted}}},
		"ruff":          {2, []finding{{File: "cart/a.py", Line: 14, Text: "F821 Undefined name `gone`"}}},
		"ruff-concise":  {2, []finding{{File: "cart/a.py", Line: 14, Text: "F821 Undefined name `gone`"}}},
		"ruff-format":   {1, []finding{{File: "b.py", Line: 1, Text: "unformatted: File would be reformatted"}}},
		"tsc":           {1, []finding{{File: "cart/t.ts", Line: 4, Text: mismatch}}},
		"tsc-pretty":    {1, []finding{{File: "cart/t.ts", Line: 4, Text: mismatch}}},
	} {
		t.Run(tool, func(t *testing.T) {
			archive, err := txtar.ParseFile(filepath.Join("testdata", tool+".txtar"))
			if err != nil {
				t.Fatal(err)
			}
			files := strings.Fields(string(archive.Files[len(archive.Files)-1].Data))
			found := map[string][]finding{}
			for _, run := range archive.Files {
				found[run.Name] = findings.Read(run.Data, "/"+run.Name, ".", files, &policy.Builtin().Findings)
			}
			if len(found["base"]) != want.base || len(found["moved"]) != want.base {
				t.Errorf("want %d each in %v and %v", want.base, found["base"], found["moved"])
			}
			if added := findings.Added(found["moved"], found["base"]); added != nil {
				t.Errorf("moving added %v", added)
			}
			if added := findings.Added(found["worse"], found["base"]); !slices.Equal(added, want.added) {
				t.Errorf("added %v, want %v", added, want.added)
			}
			if found["broken"] != nil {
				t.Errorf("a wrong configuration gave %v", found["broken"])
			}
		})
	}
}

func TestPathsAreFromTheRoot(t *testing.T) {
	files := []string{"a.go", "top.go", "web/a.go", "web/my file.go", "web/x/both.go", "web/x/deep.go", "web/y/both.go"}
	for output, want := range map[string][]finding{
		"./a.go:1: bad\r\n":                     {{File: "web/a.go", Line: 1, Text: "bad"}},
		"../a.go:1: bad":                        {{File: "a.go", Line: 1, Text: "bad"}},
		"top.go:1: bad":                         {{File: "top.go", Line: 1, Text: "bad"}},
		"my file.go:1: bad":                     {{File: "web/my file.go", Line: 1, Text: "bad"}},
		"x lint: deep.go:1: bad":                {{File: "web/x/deep.go", Line: 1, Text: "bad"}},
		"both.go:1: bad":                        {{File: "both.go", Line: 1, Text: "bad"}},
		"/shop/a.go:1: as at /shop/top.go:12:3": {{File: "a.go", Line: 1, Text: "as at top.go:N:N"}},
		"/other/a.go:1: bad":                    nil,
		"done at 10:15:02 in 3s":                nil,
	} {
		if got := findings.Read([]byte(output), "/shop", "web", files, &policy.Builtin().Findings); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", output, got, want)
		}
	}
}

func TestNoFindingIsInvented(t *testing.T) {
	for output, want := range map[string][]finding{
		"a.py:3: note: By default the bodies of untyped functions are not checked": nil,
		"a.py:3:1: note: See the manual\na.py:4: error: no note: here":             {{File: "a.py", Line: 4, Text: "error: no note: here"}},
		"a.sql\nmigrations may not be edited\n":                                    nil,
		"gofmt -l .\na.go\nmake: *** Error 1":                                      {{File: "a.go", Text: "not formatted"}},
	} {
		got := findings.Read([]byte(output), "/shop", ".", []string{"a.go", "a.py", "a.sql"}, &policy.Builtin().Findings)
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", output, got, want)
		}
	}
}

func TestPolicyAddsFormat(t *testing.T) {
	load := func(source string) (*policy.Policy, error) {
		return policy.Load(policy.File{Name: "policy.cue", Data: []byte("findings: " + source)})
	}
	loaded, err := load(`formats: ours: match: "^BAD (?P<file>[^ ]+) (?P<text>.+)"`)
	if err != nil {
		t.Fatal(err)
	}
	got := findings.Read([]byte("BAD a.sql no index"), "/shop", "", []string{"a.sql"}, &loaded.Findings)
	if !slices.Equal(got, []finding{{File: "a.sql", Line: 0, Text: "no index"}}) {
		t.Errorf("got %v", got)
	}
	for _, source := range []string{`formats: ours: match: "BAD"`, `formats: ours: match: "("`, `crashes: ours: "("`, `positions: ours: "("`, `label: "("`} {
		if _, err := load(source); err == nil || !strings.HasPrefix(err.Error(), "policy.cue:1") {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestACountThatMovesIsNoNewFinding(t *testing.T) {
	before := []findings.Finding{{File: "a.go", Text: "string `root` has 153 occurrences (E1)"}}
	after := []findings.Finding{{File: "a.go", Text: "string `root` has 154 occurrences (E1)"}, {File: "a.go", Text: "string `root` has 154 occurrences (E2)"}}
	if added := findings.Added(after, before); len(added) != 1 || added[0] != after[1] {
		t.Errorf("added: %v", added)
	}
}
