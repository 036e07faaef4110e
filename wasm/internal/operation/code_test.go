package operation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/runner/wasm/abi"
)

func codeOf(t *testing.T, name, text string) abi.FileOutline {
	t.Helper()
	tree := mounted{FS: treeOfTexts(map[string]string{name: text})}
	reply, err := outlineFiles(tree, abi.OutlineRequest{Paths: []string{name}, Code: true})
	if err != nil {
		t.Fatal(err)
	}
	return reply.Files[0]
}

func TestCodeIsEqualWhenOnlyCommentsAndSpaceDiffer(t *testing.T) {
	for _, c := range []struct {
		name, a, b string
		same       bool
	}{
		{"a.go", "func f() { return x+1 }", "// F.\nfunc f() {\n\treturn x + 1 //nolint:all\n}\n", true},
		{"a.go", "x := 1\ny := `a\nb`\n", "\ufeffx := 1\r\n\r\ny := `a\r\nb`\r\n", true},
		{"a.go", "return\nf()", "return f()", false},
		{"a.go", "a - -b", "a--b", false},
		{"a.go", "s := `a\n\nb`", "s := `a\nb`", false},
		{"a.go", `s := "a b"`, `s := "a  b"`, false},
		{"a.go", "//go:build linux\npackage a", "//go:build unix\npackage a", false},
		{"a.go", "// int a;\n// int b;\nimport \"C\"", "// int c;\n// int b;\nimport \"C\"", false},
		{"a.go", "// One.\n\n// int b;\nimport \"C\"", "// Two.\n\n// int b;\nimport \"C\"", true},
		{"a_test.go", "f()\n// Output:\n// 1\n}", "f()\n// Output:\n// 2\n}", false},
		{"a.py", "def f(a,b):\n  return a", "def f(a,\n      b):\n  '''Doc.'''\n\n  return a  # noqa\n", true},
		{"a.py", "if a:\n  b\n  c", "if a:\n  b\nc", false},
		{"a.py", "x = {1:\n'a'\n}", "x = {1:\n'b'\n}", false},
		{"a.py", "def f():\n  f'{a()}'", "def f():\n  f'{b()}'", false},
		{"a.py", "# coding: latin-1\na", "a", false},
		{"a.py", "#!/bin/python2\na", "#!/bin/python3\na", false},
		{"a.py", `f"{a["#"]}1"`, `f"{a["#"]}2"`, false},
		{"a.ts", "a.b(c).d();", "// eslint-disable-next-line\na\n  .b(\n    c\n  )\n  .d();\n", true},
		{"a.js", "return /*\n*/ a", "return /* */ a", false},
		{"a.ts", "/// <reference types='a' />\nb", "b", false},
		{"a.js", "/**\n * @jest-environment jsdom\n */\nb", "b", false},
		{"a.jsx", "x = <p>Hello</p>", "x = <p>Bye</p>", false},
		{"a.jsx", "x = <p>{a} {b}</p>", "x = <p>{a}{b}</p>", false},
		{"a.vue", "<p>a</p><script>b</script>", "<p>c</p><script>b</script>", false},
		{"a.vue", "<script>\nb\nc</script>", "<script>\nb // d\nc</script>", true},
		{"a.php", "<?php a(); ?>b", "<?php a(); ?>c", false},
		{"a.php", "<?php /** @Route('a') */ f();", "<?php /** @Route('b') */ f();", false},
		{"a.rb", "# frozen_string_literal: true\na", "a", false},
		{"a.rb", "f -1", "f - 1", false},
		{"a.rb", "f <<~A\n  # a\nA\n", "f <<~A\n  # b\nA\n", false},
		{"a.rb", "a\nb", "a # rubocop:disable all\n\n  b\n", true},
		{"a.c", "#define F(x) x", "#define F (x) x", false},
		{"a.c", "int a;\n#define A\nb", "int a;\n#define A b", false},
		{"a.c", "#if A\nint f(){}", "#if A // a\nint\nf() {\n}", true},
		{"a.rs", "fn f(){a}", "/// ```\n/// f()\n/// ```\nfn f() {\n    a\n}\n", true},
		{"A.java", "int a;", "/** A. */\nint\n  a;", true},
		{"A.java", "int a;", "inta;", false},
		{"a.kt", "a\n-b", "a -b", false},
	} {
		a, b := strings.Join(codeOf(t, c.name, c.a).Code, ""), strings.Join(codeOf(t, c.name, c.b).Code, "")
		if a == "" || (a == b) != c.same {
			t.Errorf("%s: %q gives %q, and %q gives %q", c.name, c.a, a, c.b, b)
		}
	}
}

func TestCodeHasAnEntryForEachLine(t *testing.T) {
	got := codeOf(t, "a.go", "// A.\nvar  a=`x\n\ny` // b\n\n").Code
	if want := []string{"", "var a = `x\n", "\n", "y`\n", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if codeOf(t, "a.lua", "a").Code != nil || codeOf(t, "a.go", "").Code == nil {
		t.Error("an empty file is not told from one that is not read")
	}
}

func TestDocsThatCanRun(t *testing.T) {
	for _, c := range [][3]string{
		{"a.py", "'a'\nx = 'b'\nclass A:\n  def f(a: int) -> B:\n    # c\n    r'''d\n    '''\n    'e'\n", "[{1 1} {6 7}]"},
		{"a.rs", "/// A.\nfn a() {}\n/// B.\n/// ```\n/// b()\n/// ```\nfn b() {}\n// ```\n", "[{3 6}]"},
		{"a.ex", "@doc \"\"\"\niex> 1\n\"\"\"\n@name \"a\"\n", "[{1 3}]"},
	} {
		if got := fmt.Sprint(codeOf(t, c[0], c[1]).Docs); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[2])
		}
	}
}
