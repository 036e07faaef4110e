package operation

import (
	"fmt"
	"testing"

	"example.com/runner/wasm/abi"
)

func TestDocumentsThatCodeReads(t *testing.T) {
	const unread, data, examples = "unread", "data", "examples"
	for _, c := range []struct{ document, reader, text, want string }{
		{"a/fire.md", "a/a.go", "//go:embed x.txt fire.md", data},
		{"a/my docs/b/c.md", "a/a.go", `//go:embed "my docs"`, data},
		{"a/b/c.png", "a/a.go", "//go:embed */*", data},
		{"a/b/_c.md", "a/a.go", "//go:embed b", unread},
		{"a/b/_c.md", "a/a.go", "//go:embed all:b", data},
		{"a/b/c.md", "a/a.go", "//go:embed *.md", unread},
		{"README.md", "a/a.go", `os.ReadFile("../README.md")`, data},
		{"README.md", "a/a.go", `var name = "README.md" // os.ReadFile("README.md")`, unread},
		{"b/README.md", "x/x.go", `os.ReadFile("README.md")`, unread},
		{"help/a.md", "a.go", `os.ReadFile(filepath.Join("help", topic+".md"))`, data},
		{"help/a.md", "a.go", `os.ReadFile(filepath.Join("help", "b.md"))`, unread},
		{"help/a.md", "a.go", `filepath.Glob("help/*.json")`, unread},
		{"README.md", "src/lib.rs", `#![doc = include_str!("../README.md")]`, examples},
		{"README.md", "src/lib.rs", `#![doc = include_str!("../README.md")] f(include_str!("../README.md"))`, data},
		{"a.png", "src/lib.rs", `include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/a.png"))`, data},
		{"src/a.md", "src/a.ts", `import a from './a.md?raw'`, data},
		{"src/ui/README.md", "src/a.ts", `import a from './ui'`, unread},
		{"help/a.md", "src/a.ts", "readFileSync(\n`../help/${topic}.md`,\n'utf8')", data},
		{"shop/data/a.md", "shop/a.py", `files("shop.data").joinpath("a.md").read_text()`, data},
		{"shop/a.md", "shop/a.py", `HELP = Path(__file__).parent / "a.md"`, data},
		{"lib/README.md", "a.py", `sys.path.append(Path(__file__).parent / "lib")`, unread},
		{"README.md", "setup.py", `setup(long_description=open("README.md").read())`, unread},
	} {
		tree := mounted{FS: treeOfTexts(map[string]string{c.document: "", c.reader: c.text + "\n"})}
		found, err := affectedTests(tree, abi.AffectedRequest{Paths: []string{c.document}})
		if err != nil {
			t.Fatal(err)
		}
		var want []abi.ReadDocument
		if c.want != unread {
			want = append(want, abi.ReadDocument{Path: c.document, Readers: []string{c.reader}, Examples: c.want == examples})
		}
		if fmt.Sprint(found.Documents) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, want %v", c.text, found.Documents, want)
		}
	}
}

func TestADocumentReachesTheTestsOfItsReaders(t *testing.T) {
	const goTest = "func TestIt(t *testing.T) {}\n"
	tree := mounted{FS: treeOfTexts(map[string]string{
		"go/go.mod":                    "module shop\n",
		"go/help/help.go":              "package help\n//go:embed *.md\nvar Pages embed.FS\n",
		"go/help/help_test.go":         "package help\n" + goTest,
		"go/tax/tax_test.go":           "package tax\n" + goTest,
		"go/tool/main.go":              "package main\n//go:embed usage.md\nvar usage string\n",
		"jvm/pom.xml":                  "<project><artifactId>a</artifactId></project>",
		"jvm/src/test/java/ATest.java": "class ATest {\n  @Test\n  void a() {}\n}\n",
	})}
	for changed, want := range map[string]string{
		"go/help/gone.md":             "[go/help/help.go] 1 tests, 0 suites",
		"go/tool/usage.md":            "[go/tool/main.go] 2 tests, 1 suites",
		"jvm/src/main/resources/a.md": "[jvm/pom.xml] 1 tests, 1 suites",
	} {
		found, err := affectedTests(tree, abi.AffectedRequest{Paths: []string{changed}})
		if err != nil || len(found.Documents) != 1 {
			t.Fatalf("%s: %+v, %v", changed, found, err)
		}
		got := fmt.Sprintf("%v %d tests, %d suites", found.Documents[0].Readers, len(found.Tests), len(found.Whole))
		if got != want {
			t.Errorf("%s: got %s, want %s", changed, got, want)
		}
	}
}
