// Package python holds what is known of Python.
package python

import (
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name:        "python",
	Syntax:      lex.New(lex.Syntax{Specials: "#", HashComments: true, Triples: true, Literal: literal}),
	Grammar:     &outline.Grammar{Finish: read, Tests: findTests},
	Layout:      layoutRules,
	Mutation:    mutation,
	Resolver:    newResolver,
	FolderStem:  "__init__",
	TestFiles:   language.ByNameAndContent,
	TestSupport: "conftest.py",
}

func literal(l *lex.Lexer) bool {
	c, prefix := l.Text[l.At], l.Prefix()
	if c != '"' && c != '\'' || prefix == "" || len(prefix) > 2 || strings.Trim(prefix, "rbuftRBUFT") != "" {
		return false
	}
	quotes := l.Quotes(l.At)
	return l.EmitPrefixed(l.StringEnd(l.At+len(quotes), quotes, "", len(quotes) == 3))
}
