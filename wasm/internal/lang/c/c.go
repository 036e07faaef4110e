// Package c holds what is known of C and C++.
package c

import (
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name:   "c",
	Syntax: lex.New(lex.Syntax{SlashComments: true, Characters: true, Literal: literal}),
	Grammar: &outline.Grammar{
		Modifiers: " static inline extern virtual explicit constexpr ",
		Private:   " static ", Exported: true, Attribute: afterTemplate,
		TypeFirst: true, FreeFunctions: true, NotFunction: isMacroOrPointer, PlainDocs: true,
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isMain,
	},
	Layout:    layoutRules,
	Resolver:  newResolver,
	TestFiles: language.ByName,
}

func isMain(_ *outline.Reader, _ *outline.Declaration, name, kind string) bool {
	return name == "main" && kind == "function"
}

func afterTemplate(r *outline.Reader, i int) int {
	if r.Word(i) == "template" {
		return r.AfterAngles(i + 1)
	}
	return i
}

func isMacroOrPointer(r *outline.Reader, name string, bracket int) bool {
	return outline.IsAllCaps(name) || r.Mark(bracket+1) == '*'
}

func literal(l *lex.Lexer) bool {
	const longestLabel = 16
	if prefix := l.Prefix(); l.Text[l.At] != '"' || !strings.HasSuffix(prefix, "R") || strings.Trim(prefix, "uU8L") != "R" {
		return false
	}
	label, _, found := strings.Cut(l.Text[l.At+1:min(l.At+longestLabel+2, len(l.Text))], "(")
	return found && l.EmitPrefixed(l.After(l.At+1, ")"+label+`"`))
}
