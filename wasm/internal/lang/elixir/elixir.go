// Package elixir holds what is known of Elixir.
package elixir

import (
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name: "elixir",
	Syntax: lex.New(lex.Syntax{
		Specials:     "#~?!",
		HashComments: true,
		LongStrings:  true,
		Triples:      true,
		Hole:         "#{",
		Literal:      literal,
	}),
	Grammar:   &outline.Grammar{Finish: read, Tests: findTests},
	Layout:    layoutRules,
	Resolver:  newResolver,
	TestFiles: language.ByName,
}

func literal(l *lex.Lexer) bool {
	c, next := l.Text[l.At], l.ByteAt(l.At+1)
	switch {
	case (c == '?' || c == '!' && next != '=') && l.Prefix() != "":
		l.Tokens[len(l.Tokens)-1].End++ // the mark is the last letter of a name
		return l.Skip(l.At + 1)
	case c == '?' && next == '\\':
		return l.Emit(lex.String, min(l.At+3, len(l.Text)))
	case c == '?' && next > ' ':
		return l.Emit(lex.String, l.At+2)
	case c == '~' && lex.IsLetter(next):
		return sigil(l)
	}
	return false
}

// sigil reads ~r/a/ and its like. Only one with a small letter may hold code.
func sigil(l *lex.Lexer) bool {
	at := l.WordEnd(l.At + 1)
	pair := strings.IndexByte(`([{</|"'`, l.ByteAt(at))
	if pair < 0 {
		return false
	}
	closer, hole := `)]}>/|"'`[pair:pair+1], ""
	if closer == `"` || closer == "'" {
		closer = l.Quotes(at)
	}
	if l.Text[l.At+1] >= 'a' {
		hole = l.Hole
	}
	return l.Emit(lex.String, l.WordEnd(l.StringEnd(at+len(closer), closer, hole, true)))
}
