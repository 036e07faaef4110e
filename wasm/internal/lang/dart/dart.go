// Package dart holds what is known of Dart.
package dart

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name:   "dart",
	Syntax: lex.New(lex.Syntax{Letters: "$", SlashComments: true, NestedComments: true, Literal: literal}),
	Grammar: &outline.Grammar{
		Modifiers: " abstract base final interface sealed static const late var external covariant factory ", AfterName: "=;,.",
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isMain,
	},
	Layout:    layoutRules,
	Resolver:  newResolver,
	TestFiles: language.ByName,
}

func isMain(_ *outline.Reader, _ *outline.Declaration, name, kind string) bool {
	return name == "main" && kind == "function"
}

// literal reads every string, since code may be spliced into those with either quote.
func literal(l *lex.Lexer) bool {
	if l.Text[l.At] == '/' {
		return false
	}
	quotes := l.Quotes(l.At)
	start, long := l.At+len(quotes), len(quotes) > 1
	if l.Prefix() != "r" {
		return l.Emit(lex.String, l.StringEnd(start, quotes, "${", long))
	}
	if long {
		return l.EmitPrefixed(l.After(start, quotes))
	}
	for start < len(l.Text) && l.Text[start] != quotes[0] && l.Text[start] != '\n' {
		start++
	}
	return l.EmitPrefixed(min(start+1, len(l.Text)))
}
