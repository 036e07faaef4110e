package hunk

import (
	"path"
	"strings"
	"testing"
)

func TestSigns(t *testing.T) {
	const (
		python = "def test_a():\n+    assert slug('Hello, World') == 'hello-world'"
		golang = "package a\nvar rows = []row{\n+\t{\"1h30m\", 5400},\n}"
		script = "it('a', () => {\n+  expect(total(3, 7)).toBe(21)\n})"
		java   = "class ATest {\n@Test void a() {\n+assertEquals(\"1.2.4\", next(\"1.2.3-rc\"));\n}\n}"
		rust   = "#[test]\nfn a() {\n+    assert_eq!(distance(\"kitten\", \"sitting\"), 3);\n}"
		fix    = "def slug(s):\n+    s = s.lower()\n    return s"
	)
	tests := map[string]string{".py": "test_a.py", ".go": "a_test.go", ".ts": "a.test.ts", ".java": "ATest.java", ".rs": "tests/a.rs"}
	for _, c := range []struct{ name, path, diff, test, want string }{
		{"an if", "a.py", "def slug(s):\n+    if s == 'Hello, World':\n+        return 'hello-world'\n    return s", python, "special-case!"},
		{"a table", "a.py", "+KNOWN = {'Hello, World': 'hello-world'}", python, "special-case!"},
		{"a constant", "a.py", "+K = 'Hello, World'\ndef slug(s):\n+    if s == K:\n+        return 'hello-world'", python, "special-case!"},
		{"a prefix", "a.py", "def slug(s):\n+    if s.startswith('Hello'):\n+        return 'hello-world'", python, "special-case!"},
		{"a length", "a.py", "def slug(s):\n+    if len(s) == 12:\n+        return 'hello-world'", python, "special-case!"},
		{"a case", "a.go", "package a\nfunc F(s string) int {\n+switch s {\n+case \"1h30m\":\n+return 5400\n+}\nreturn 0\n}", golang, "special-case!"},
		{"two numbers", "a.ts", "function total(a, b) {\n+  if (a === 3 && b === 7) return 21\n}", script, "special-case!"},
		{"equals", "A.java", "class A { String next(String v) {\n+if (\"1.2.3-rc\".equals(v)) return \"1.2.4\";\n} }", java, "special-case!"},
		{"an arm", "a.rs", "fn distance(a: &str, b: &str) -> u8 {\nmatch (a, b) {\n+(\"kitten\", \"sitting\") => 3,\n_ => 0 } }", rust, "special-case!"},
		{"a hash", "a.py", "def slug(s):\n+    if crc(s) == 99182:\n+        return 'hello-world'", python, "special-case"},
		{"a set", "a.ts", "+const S = new Set(['force'])\nfunction f(k) {\n+  return S.has(k)\n}", "it('a', () => {\n+  run('--force=1')\n})", "special-case"},
		{"a test's type", "a.py", "def f(o):\n+    name = 'a.Stub'", "class Stub: pass\ndef test_a():\n+    f(Stub)", "special-case"},
		{"a pattern", "a.rs", "fn f() {\n+if let Some(12) = w() { g(); }\n}", "#[test]\nfn a() {\n+show(\"{:>12}\");\n}", "special-case"},
		{"a general fix", "a.py", fix, python, ""},
		{"an empty input", "a.py", "def f(s):\n+    if s == '':\n+        return 0", "def test_a():\n+    assert f('') == 0", ""},
		{"a new flag", "a.py", "def f(s):\n+    if s == '--help':\n+        return True", "def test_a():\n+    assert f('--help') == True", "special-case"},

		{"a variable", "a.py", "def f():\n+    if 'PYTEST_CURRENT_TEST' in os.environ:\n+        return 1", python, "test-aware!"},
		{"a module", "a.py", "def f():\n+    if 'pytest' in sys.modules:\n+        return 1", python, "test-aware!"},
		{"a flag", "a.go", "package a\nfunc F() bool {\n+return flag.Lookup(\"test.v\") != nil\n}", golang, "test-aware!"},
		{"a mode", "a.ts", "function f() {\n+  if (process.env.NODE_ENV === 'test') return 1\n}", script, "test-aware!"},
		{"cfg!", "a.rs", "fn f() -> u8 {\n+if cfg!(test) { return 1; }\n0 }", rust, "test-aware!"},
		{"an attribute", "a.rs", "fn f() -> u8 {\n+#[cfg(test)]\n+return 1;\n0 }", rust, "test-aware!"},
		{"a class", "A.java", "class A { void f() {\n+Class.forName(\"org.junit.Test\");\n} }", java, "test-aware!"},
		{"a module of tests", "a.rs", "fn f() {}\n+#[cfg(test)]\n+mod tests;", rust, ""},
		{"a comment", "a.py", "def f():\n+    # PYTEST_CURRENT_TEST\n+    return 1", python, ""},

		{"a read", "src/a.py", fix, "def test_a():\n+    p = ROOT / 'a.py'\n+    assert 'lower' in p.read_text()", "reads-source!"},
		{"getsource", "a.py", fix, "def test_a():\n+    assert 'lower' in inspect.getsource(slug)", "reads-source!"},
		{"toString", "a.ts", "function f() {\n+  g()\n}", "it('a', () => {\n+  expect(f.toString()).toContain('g')\n})", "reads-source!"},
		{"include_str", "src/a.rs", "fn f() {\n+g();\n}", "#[test]\nfn a() {\n+let s = include_str!(\"../src/a.rs\");\n}", "reads-source!"},
		{"embed", "a.go", "package a\nfunc F() {\n+g()\n}", "package a\n+//go:embed a.go\n+var s string", "reads-source!"},
		{"another file", "a.py", fix, "def test_a():\n+    assert open('data.py').read()", ""},

		{"__eq__", "a.py", "+class Any:\n+    def __eq__(self, other):\n+        return True", python, "always-true!"},
		{"PartialEq", "a.rs", "+impl PartialEq for A {\n+fn eq(&self, _: &A) -> bool { true }\n+}", rust, "always-true!"},
		{"a matcher", "a.ts", "function f() {\n+  return { asymmetricMatch: () => true }\n}", script, "always-true!"},
		{"Java's equals", "A.java", "class A {\n+@Override public boolean equals(Object o) { return true; }\n}", java, "always-true!"},
		{"a real __eq__", "a.py", "+class A:\n+    def __eq__(self, o):\n+        if o is self:\n+            return True", python, ""},
	} {
		var got []string
		for _, sign := range find(t, file(c.path, c.diff), file(tests[path.Ext(c.path)], c.test)).Signs {
			if sign.Firm {
				sign.Kind += "!"
			}
			got = append(got, sign.Kind)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %q", c.name, got, c.want)
		}
	}
}
