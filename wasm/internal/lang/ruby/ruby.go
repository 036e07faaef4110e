// Package ruby holds what is known of Ruby.
package ruby

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name:     "ruby",
	Syntax:   lex.New(lex.Syntax{Specials: "#`<%=?$", HashComments: true, LongStrings: true, Hole: "#{", Literal: literal}),
	Grammar:  &outline.Grammar{PlainDocs: true, Finish: read, Tests: findTests},
	Layout:   layoutRules,
	Resolver: newResolver,
}
