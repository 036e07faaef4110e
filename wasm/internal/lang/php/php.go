// Package php holds what is known of PHP.
package php

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name: "php",
	Syntax: lex.New(lex.Syntax{
		Letters:       "$",
		Specials:      "#<?",
		SlashComments: true,
		HashComments:  true,
		LongStrings:   true,
		Literal:       literal,
		Read:          readFile,
	}),
	Grammar: &outline.Grammar{
		Modifiers: " public private protected static final abstract readonly ", Private: " private ", Exported: true,
		Types: " class interface trait enum ", Plain: " function const ",
		Statement: statement, Finish: finish, Tests: findTests,
	},
	Layout:   layoutRules,
	Resolver: resolve.Namespaces{Syntaxes: []string{"php"}, ExactNames: true, Include: include}.Resolver,
}

func readFile(l *lex.Lexer, _ string) {
	skipToPHP(l)
	l.Code(0, 0)
}

func literal(l *lex.Lexer) bool {
	switch {
	case l.Sees("?>"):
		return skipToPHP(l)
	case l.Sees("#["):
		return l.Emit(lex.Mark, l.At+1)
	case l.Sees("<<<"):
		return l.Heredoc(l.Run(l.At+3, ' '))
	}
	return false
}

func skipToPHP(l *lex.Lexer) bool { return l.Skip(l.WordEnd(l.After(l.At, "<?"))) }
