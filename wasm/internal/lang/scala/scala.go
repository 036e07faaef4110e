// Package scala holds what is known of Scala 2 and 3.
package scala

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name: "scala",
	Syntax: lex.New(lex.Syntax{
		Specials:       "`",
		SlashComments:  true,
		NestedComments: true,
		Characters:     true,
		Triples:        true,
		RawTriples:     true,
		Literal:        literal,
	}),
	Grammar: &outline.Grammar{
		Modifiers: " private protected final sealed abstract implicit lazy override case inline opaque open transparent infix ",
		Private:   " private ", Exported: true, AfterName: "(.=:", Attribute: afterQualifier,
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isMain,
	},
	Layout:    layoutRules,
	Resolver:  resolve.Namespaces{Syntaxes: []string{"scala", "java", "kotlin"}, RelativeImports: true}.Resolver,
	TestFiles: language.ByName,
}

func isMain(r *outline.Reader, d *outline.Declaration, name, kind string) bool {
	if kind == "object" {
		return r.Word(d.At+2) == "extends" && outline.Among(r.Word(d.At+3), " App IOApp ZIOAppDefault ")
	}
	return name == "main" && kind == "method" || r.Modified(d, "main")
}

// afterQualifier steps over the brackets of private[shop], and of @throws[E]("why").
func afterQualifier(r *outline.Reader, i int) int {
	if r.Mark(i) == '[' || r.Mark(i) == '(' && r.Mark(i-1) == ']' && !r.StartsLine(i) {
		return r.Next(i)
	}
	return i
}

// literal reads names in backticks, and strings such as s"${a}": only those with a prefix hold code.
func literal(l *lex.Lexer) bool {
	if l.Text[l.At] == '`' {
		return l.Emit(lex.Word, l.StringEnd(l.At+1, "`", "", false))
	}
	if l.Text[l.At] != '"' || l.Prefix() == "" {
		return false
	}
	if l.Sees(`"""`) {
		return l.EmitPrefixed(l.Run(l.After(l.At+3, `"""`), '"'))
	}
	return l.EmitPrefixed(l.StringEnd(l.At+1, `"`, "${", false))
}
