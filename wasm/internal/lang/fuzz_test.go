package lang

import (
	"strings"
	"testing"

	"example.com/runner/wasm/internal/layout"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// sources hold a seed for each syntax, and for each kind of file that a syntax reads in its own way.
var sources = []struct{ syntax, file, text string }{
	{"js", "a.ts", "/** A {@link B}. */\nimport a, {type b as c} from './a'\nexport * as d from 'd'\nexport default class C<T> { m() { `${/[/]/}` } }\nmodule.exports = {e: require('e')}"},
	{"js", "a.tsx", "export const f = <T,>(x) => <p a=\"b\">it's {a && <b/>}</p>; import('x')"},
	{"js", "a.vue", "<!-- a --><script setup lang=\"ts\">import A from './A.vue'</script>"},
	{"js", "a.astro", "---\nimport A from './A.astro'\n---\n<A/>"},
	{"go", "a_test.go", "// Package a is.\npackage a\nimport (\nb \"c\"\n)\ntype T[K any] struct{}\nfunc (t *T[K]) m() { b.X(`\\`, '\"') }\nconst (\nA, B = 1, 2\n)"},
	{"python", "a.py", "'''A.'''\nfrom ..a import (b as c, d)\nimport e.f\n__all__ = ['C']\n@x\nclass C:\n  async def m(self): f\"{a}\"\nif __name__ == '__main__': pass"},
	{"rust", "a.rs", "//! A.\n#[path = \"b.rs\"] mod b;\npub use crate::{a::{self, *}, c as d};\nimpl<'a> T for C { fn m() { r#\"a\"#; 'é'; } }\nmacro_rules! m {}"},
	{"java", "A.java", "package a.b;\nimport static c.D.*;\n/** A. */\n@B(c = {1}) public class A { public static void main(String[] a) { \"\"\"\na\"\"\"; } }"},
	{"kotlin", "a.kt", "package a\nimport b.C as D\ndata class A(val x: Int) : B { fun `a b`() = \"${f(\"x\")}\" }\nfun <T> List<T>.f() {}"},
	{"csharp", "a.cs", "global using A = B.C;\nnamespace N;\n#region a\n/// <summary>A <see cref=\"B\"/></summary>\nrecord A { int P { get; } = $@\"{{{f(\"\"\"a\"\"\")}\"; }"},
	{"swift", "a.swift", "@testable import struct A.B\n/// A.\n@main struct C { func m() { \"\\(f(#\"a\"#))\" } }\nextension C {}"},
	{"c", "a.cc", "#include <a.h>\n#include \"b.h\"\n#define N \\\n1\ntypedef struct { int x; } T;\nnamespace n { template<class T> class C { public: void m() { R\"x(a)x\"; } }; }"},
	{"ruby", "a.rb", "require_relative 'a'\nmodule M::N\n  class C < ::B\n    def self.ok?; f(<<~A, %w[a [b]], /#{c}/, ?a)\n x\n A\n    end\n=begin\n=end\n  end\nend"},
	{"dart", "a.dart", "import 'a.dart' if (b) 'c.dart' as d;\npart 'e.dart';\nenum E { a; int get b => 1; }\nextension on E {}\nclass C { C.n() : a = {} {} }\nvoid main() { group(r'a' '$b', () { test('c', () {}); }); }"},
	{"elixir", "a.exs", "defmodule A.B do\n@moduledoc \"A.\"\nalias __MODULE__.{C, D}\nuse E, as: F\n@spec f?(a) :: b\ndef f?(a), do: quote(do: ~r/a/ <> ?\\n)\ndefimpl P, for: C do end\nscope \"/\", W do end\ndescribe ~s(a) do\n@tag :a\ntest \"b\" do fn -> 1 end end\nend\nend"},
	{"scala", "a.scala", "package a\npackage b {\nimport c.{D => E, _}, f.*\npackage object g { type T = Int }\n}\nclass C extends S:\n  private[a] def `m` = s\"${1}\"\n  \"A\" should \"b\" in {}\n  \"c\" when { test(\"d\".ignore) {} }\n  behavior of \"e\"\nend C\nextension (a: A) def f = 1"},
	{"php", "a.php", "a <?php namespace A\\B;\nuse C\\{D as E, F};\nrequire __DIR__ . '/a.php';\n#[X] final class C { function m() { <<<'A'\nx\nA; } } ?> b"},
}

// FuzzRead gives each text to the lexer and the outline of every syntax.
func FuzzRead(f *testing.F) {
	for _, source := range sources {
		f.Add(source.text)
	}
	f.Add("import")
	f.Fuzz(readsSoundly)
}

// A file that is being typed, or was cut short, ends in the middle of anything.
func TestEveryPrefixOfAFileReads(t *testing.T) {
	for _, source := range sources {
		for end := range len(source.text) {
			readsSoundly(t, source.text[:end])
		}
	}
}

func readsSoundly(t *testing.T, text string) {
	lines := 1 + strings.Count(text, "\n")
	for _, source := range sources {
		tokens, end := lex.Append(nil, Of(source.syntax).Syntax, source.file, text), int32(0)
		for _, token := range tokens {
			if token.Start < end || token.End < token.Start || int(token.End) > len(text) {
				t.Fatalf("%s %q: token %+v is out of order", source.file, text, token)
			}
			end = token.End
		}
		rules := Of(source.syntax)
		if code, _ := layout.Strip(&rules.Layout, text, tokens); len(code) < lines-1 || len(code) > lines {
			t.Fatalf("%s %q: %d lines of code", source.file, text, len(code))
		}
		if rules.Embeds != nil {
			rules.Embeds(&layout.File{Text: text, Tokens: tokens})
		}
		grammar := Of(source.syntax).Grammar
		file := outline.Read(grammar, source.file, text, tokens)
		full, detail := outline.ReadFull(grammar, source.file, text, tokens, true)
		for _, test := range detail.Tests {
			if test.First < 1 || test.Last < test.First || test.Last > lines {
				t.Fatalf("%s %q: test %+v", source.file, text, test)
			}
		}
		for _, symbol := range append(full.Symbols, file.Symbols...) {
			if symbol.Name == "" || symbol.First < 1 || symbol.Line < symbol.First || symbol.Last < symbol.Line || symbol.Last > lines {
				t.Fatalf("%s %q: symbol %+v", source.file, text, symbol)
			}
		}
		for _, imported := range file.Imports {
			if imported.Line < 1 || imported.Line > lines {
				t.Fatalf("%s %q: import %+v", source.file, text, imported)
			}
		}
	}
}
