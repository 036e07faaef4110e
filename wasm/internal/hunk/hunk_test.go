package hunk

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
)

// file reads a diff in which a line starts with "+", "-" or neither.
func file(path, diff string) abi.ChangedFile {
	f := abi.ChangedFile{Path: path}
	for line := range strings.SplitSeq(diff, "\n") {
		if !strings.HasPrefix(line, "+") {
			f.Old += strings.TrimPrefix(line, "-") + "\n"
		}
		if !strings.HasPrefix(line, "-") {
			f.New += strings.TrimPrefix(line, "+") + "\n"
		}
	}
	return f
}

var tables = defaults.Detect()

func find(t *testing.T, files ...abi.ChangedFile) *abi.Hunks {
	t.Helper()
	found, err := Find(files, tables, defaults.Hunks())
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func text(m abi.Mutant) string {
	return strings.Join(strings.Fields(strings.Join(m.Edits[0].Text, " ")), " ")
}

func describe(h abi.Hunk) string {
	parts := []string{fmt.Sprintf("%d-%d", h.First, h.Last)}
	if h.Skip != "" {
		parts = append(parts, h.Skip)
	}
	if h.Undo != nil {
		parts = append(parts, "undo "+text(*h.Undo))
	}
	for _, m := range h.Mutants {
		parts = append(parts, text(m))
	}
	return strings.Join(parts, " | ")
}

func TestHunks(t *testing.T) {
	for _, c := range []struct {
		name, path, diff string
		want             []string
	}{
		{"a changed condition", "a.py", "def f(x):\n-    if x > 1:\n+    if x >= 1:\n        return 2", []string{
			`2-2 | undo if x > 1: | if not (x >= 1): | raise BaseException("mutant") if x >= 1:`,
		}},
		{"a branch each", "a.go", "package a\n+func F(x int) int {\n+\tif y := x; y > 1 {\n+\t\treturn y\n+\t} else if x < 0 {\n+\t\treturn x\n+\t}\n+\treturn 7\n+}", []string{
			`3-5 | if y := x; (y > 1) && false { | if true { panic("mutant") }; return y`,
			`5-7 | } else if (x < 0) && false { | if true { panic("mutant") }; return x`,
			`2-9 | return 6 | if true { panic("mutant") }; return 7`,
		}},
		{"an error passed on", "a.go", "package a\nfunc F() error {\n+\tif err := g(); err != nil {\n+\t\treturn err\n+\t}\n\treturn nil\n}", []string{
			`3-5 | if err := g(); !(err != nil) { | if true { panic("mutant") }; if err := g(); err != nil {`,
		}},
		{"code that is commented out", "A.java", "class A {\n+  /*\n  int f() {\n    g();\n    g();\n    g();\n    g();\n-    return 1;\n+    return 2;\n  }\n  */\n}", []string{
			"2-2 | comment", "8-8 | type",
		}},
		{"what cannot happen", "a.rs", "fn f() {\n+    unreachable!(\"no\");\n}", []string{"2-2 | log"}},
		{"an arm", "a.rs", "fn f(x: u8) -> u8 {\n    match x {\n+        1 => g(x),\n        _ => 0,\n    }\n}", []string{
			`3-3 | 1 => { if true { panic!("mutant") }; g(x) },`,
		}},
		{"a case", "A.java", "class A {\n  int f(int x) {\n    switch (x) {\n+      case 1:\n+        return 5;\n    }\n    return 0;\n  }\n}", []string{
			`4-5 | return 4; | if (true) throw new Error("mutant"); return 5;`,
		}},
		{"no braces", "a.ts", "function f(x) {\n+  if (x) return g()\n  return 1\n}", []string{
			`2-2 | if ((x) && !Date) return g() | if (x) { if (Date) throw new Error("mutant"); return g() }`,
		}},
		{"a shortcut", "a.py", "def f(x):\n+    if not x:\n+        return x\n    return g(x)", []string{
			`2-3 | raise BaseException("mutant") return x`,
		}},
		{"a cast", "a.ts", "function f(x) {\n-  return (x as A<B>).c\n+  return (x as A<B, C>).c\n}", []string{"2-2 | type"}},
		{"a deletion", "a.py", "def f(x):\n-    x.sort()\n    return x", []string{"2-1 | undo x.sort()"}},
		{"a rename", "a.py", "def f():\n-    a = g()\n-    return a\n+    b = g()\n+    return b", []string{
			`2-3 | raise BaseException("mutant") b = g()`,
		}},
		{"a constant", "a.js", "+const LIMIT = 10", []string{"1-1 | const LIMIT = 9"}},
		{"an import", "a.py", "+import os\nx = 1", []string{"1-1 | import"}},
		{"a comment", "a.go", "package a\n+// F is.\nfunc F() {}", []string{"2-2 | comment"}},
		{"an annotation", "a.py", "-def f(x=1):\n+def f(x: int = 1) -> int:\n    return x", []string{"1-1 | type"}},
		{"an interface", "a.ts", "interface A {\n+  b(): string\n}", []string{"2-2 | type"}},
		{"logging", "a.py", "def f(x):\n+    if x:\n+        logger.debug('x')\n    return x", []string{"2-3 | log"}},
		{"an inline test", "a.rs", "fn f() {}\n+#[cfg(test)]\n+mod tests {\n+    #[test]\n+    fn t() { g(); }\n+}", nil},
	} {
		var got []string
		for _, h := range find(t, file(c.path, c.diff)).Hunks {
			got = append(got, describe(h))
		}
		slices.Sort(got)
		if slices.Sort(c.want); !slices.Equal(got, c.want) {
			t.Errorf("%s: got\n%s", c.name, strings.Join(got, "\n"))
		}
	}
}

func TestLineEndsAndAByteOrderMarkChangeNothing(t *testing.T) {
	f := file("a.py", "def f(x):\n-    return 1\n+    return 2")
	want := describe(find(t, f).Hunks[0])
	f.New = "\ufeff" + strings.ReplaceAll(f.New, "\n", "\r\n")
	if got := find(t, f).Hunks; len(got) != 1 || describe(got[0]) != want {
		t.Errorf("got %+v", got)
	}
}

func TestABadPatternIsNamed(t *testing.T) {
	_, err := Find(nil, tables, &abi.HunkRules{Logging: []string{"("}})
	if err == nil || !strings.Contains(err.Error(), "strength.hunks.logging") {
		t.Errorf("got %v", err)
	}
}

func TestExpectations(t *testing.T) {
	for _, c := range []struct{ path, diff, want string }{
		{"test_a.py", "def test_a():\n+    assert f(1) == 3\n+    assert g() == ['a']", "assert f(1) == 2 assert g() == ['mutanta']"},
		{"test_a.py", "def test_a():\n+    assert f(1) != 3\n+    assert f(1) == 3 or g()\n+    assert f() == approx(3)", ""},
		{"test_a.py", "def test_a():\n+    if x:\n+        assert f(1) == 3", ""},
		{"a.test.ts", "it('a', () => {\n+  expect(f(1)).toBe(true)\n})", "expect(f(1)).toBe(false)"},
		{"a.test.ts", "it('a', () => {\n+  expect(f(1)).not.toBe(2)\n+  on(() => { expect(1).toBe(2) })\n})", ""},
		{"a.rs", "#[test]\nfn a() {\n+    assert_eq!(Some(255), f(1));\n}", "assert_eq!(Some(254), f(1));"},
		{"ATest.java", "class ATest {\n@Test void a() {\n+assertEquals(\"x\", f());\n}\n}", `assertEquals("mutantx", f());`},
		{"a_test.go", "package a\nfunc TestA(t *testing.T) {\n+want := 0\n+if got := F(); got != want {\n+t.Error(got, want)\n+}\n}", "want := 1"},
		{"a_test.go", "package a\nfunc TestA(t *testing.T) {\n+want := 0\n+if got := F(want); got != want {\n+t.Error(got)\n+}\n}", ""},
		{"a_test.go", "package a\nfunc TestA(t *testing.T) {\n+assert.Equal(t, 4, F(), \"why\")\n}", `assert.Equal(t, 3, F(), "why")`},
	} {
		got := ""
		for _, e := range find(t, file(c.path, c.diff)).Expectations {
			got += text(e.Mutant)
		}
		if got != c.want {
			t.Errorf("%s\ngot %q", c.diff, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("def f(x):\n  if x: return 1\n", "func f() { switch x { case 1: g(func() { if a { b } else { c } }) } }")
	f.Add("fn f() { match x { 1 => 2, } }", "class A { void f() { if (a) b(); else c(); } }")
	rules := defaults.Hunks()
	f.Fuzz(func(t *testing.T, before, after string) {
		var files []abi.ChangedFile
		for _, path := range []string{"a.py", "a.go", "a.ts", "a.rs", "A.java", "a.rb", "test_a.py", "a.test.js", "a_test.go"} {
			files = append(files, abi.ChangedFile{Path: path, Old: before, New: after})
		}
		found, err := Find(files, tables, rules)
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range found.Hunks {
			if h.First < 1 || h.Last < h.First-1 || h.Last > strings.Count(after, "\n")+1 {
				t.Errorf("%s: lines %d-%d", h.Path, h.First, h.Last)
			}
		}
	})
}
