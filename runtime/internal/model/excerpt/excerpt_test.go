package excerpt

import (
	"strings"
	"testing"

	"github.com/spf13/afero"

	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

func quoterOf(t *testing.T, name, content string) Quoter {
	t.Helper()
	disk := afero.NewMemMapFs()
	if err := afero.WriteFile(disk, name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return Quoter{Disk: disk}
}

func TestQuoteSpendsItsBudgetOnWhatMatters(t *testing.T) {
	const budget = 1200
	padding := strings.Repeat("x = 1\n", 500)
	for _, c := range []struct {
		name, content string
		line          int
		want, not     string
	}{
		{"small.py", "a = 1\r\nb = 2\r\n", 2, "(whole)\n```\na = 1\nb = 2\n```", "\r"},
		{"doc.py", "class A:\n    \"\"\"Sums.\n\n" + strings.Repeat("    History.\n\n", 200) + "    Never share it.\n    \"\"\"\n    y = 2\n", 1, "Sums.\n\n[…]\n    Never share it.\n    \"\"\"\n    y = 2", "History"},
		{"data.py", "q = \"\"\"\n" + strings.Repeat("row\n\n", 9) + "\"\"\"\n" + padding, 1, "row\n\nrow", "[…]"},
		{"deep.py", padding + "# Why.\ndef f():\n" + strings.Repeat("    y = 2\n", 9), 510, "```\n# Why.\ndef f():", "x = 1"},
		{"README.md", strings.Repeat("[![badge](b)](c)\n", 200) + "A router.\n", 0, "A router.", "badge"},
		{"key.py", padding + "k = '''-----BEGIN PRIVATE KEY-----\n" + strings.Repeat("SWORDFISH\n", 20) + "-----END PRIVATE KEY-----'''\ny = 2\n", 515, "y = 2", "SWORDFISH"},
		{"long.js", strings.Repeat("é", 5000), 9, "lines 1 to 1 of 1, abridged", "\uFFFD"},
		{".env", "A=SWORDFISH", 0, "", "SWORDFISH"},
	} {
		_, got := quoterOf(t, c.name, c.content).Quote([]abi.Source{{Path: c.name, Line: c.line}}, budget)
		if !strings.Contains(got, c.want) || strings.Contains(got, c.not) || len(got) > budget {
			t.Errorf("%s, %d bytes:\n%s", c.name, len(got), got)
		}
	}
}

func TestDefinitionsAreThoseOfTheNamesInUse(t *testing.T) {
	sources := []abi.Source{{Path: "a.go"}}
	ours := quoterOf(t, "a.go", "import \"x/web\"\n\nfunc main() { c.Bind(); helper() }\n\nfunc helper() {}\n")
	theirs := quoterOf(t, "a.go", "func helper() {}\n\n// Bind aborts.\nfunc (c *C) Bind() {\n\ttoken = \"SWORDFISH\"\n\n\tabort()\n}\n\nfunc Other() {}\n")
	const want = "### `a.go` (lines 3 to 8 of 10)\n```\n// Bind aborts.\nfunc (c *C) Bind() {\n\ttoken = [removed]\n\n\tabort()\n}\n```\n\n"
	scanner, err := wasm.New(t.Context(), wasm.Options{Native: true})
	if err != nil {
		t.Fatal(err)
	}
	defer scanner.Close()
	usesOf := func(pkg string) map[string]int {
		uses, err := ours.Uses(t.Context(), scanner, sources, []string{pkg})
		if err != nil {
			t.Fatal(err)
		}
		return uses
	}
	definitions := func(q Quoter, budget int) string {
		quoted, err := q.Definitions(t.Context(), scanner, sources, usesOf("x/web"), budget)
		if err != nil {
			t.Fatal(err)
		}
		return quoted
	}
	if got := definitions(theirs, 1000); got != want {
		t.Errorf("got:\n%s", got)
	}
	if got := definitions(theirs, 50); got != "" {
		t.Errorf("over the budget:\n%s", got)
	}
	forwarding := quoterOf(t, "a.go", "func Bind() {\n\treturn c.mustBind()\n}\n\nfunc mustBind() { abort(400) }\n")
	if got := definitions(forwarding, 1000); !strings.Contains(got, "abort(400)") {
		t.Errorf("the call is not followed:\n%s", got)
	}
	if uses := usesOf("x/other"); len(uses) > 0 {
		t.Errorf("a file that does not import it uses %v", uses)
	}
}
