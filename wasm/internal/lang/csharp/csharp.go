// Package csharp holds what is known of C#.
package csharp

import (
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name:   "csharp",
	Syntax: lex.New(lex.Syntax{Specials: "@$#", SlashComments: true, Literal: literal}),
	Grammar: &outline.Grammar{
		Modifiers: " public private protected internal static sealed abstract partial readonly ref unsafe virtual override async extern new file global ",
		Public:    " public protected ", Private: " private ", Attribute: afterAttribute,
		Types: " class interface struct record ", Plain: " enum ", TypeFirst: true, Properties: true,
		Statement: statement, Finish: func(r *outline.Reader) { r.TypeRefs(namesMember) }, Tests: findTests, IsMain: isMain,
	},
	Layout:   layoutRules,
	Resolver: resolve.Namespaces{Syntaxes: []string{"csharp"}, SeesOuter: true}.Resolver,
}

func isMain(r *outline.Reader, d *outline.Declaration, name, kind string) bool {
	return (name == "main" || name == "Main") && kind == "method" && r.Modified(d, "static")
}

func afterAttribute(r *outline.Reader, i int) int {
	if r.Mark(i) == '[' {
		return r.Next(i)
	}
	return i
}

func literal(l *lex.Lexer) bool {
	if l.Sees("#region") || l.Sees("#error") || l.Sees("#warning") {
		return l.Emit(lex.Comment, l.LineEnd(l.At))
	}
	quote := l.At
	for quote < l.At+4 && (l.ByteAt(quote) == '$' || l.ByteAt(quote) == '@') {
		quote++
	}
	if l.ByteAt(quote) != '"' {
		return false
	}
	prefix, body := l.Text[l.At:quote], l.Run(quote, '"')
	switch {
	case strings.Contains(prefix, "@"):
		end := l.After(quote+1, `"`)
		for l.ByteAt(end) == '"' {
			end = l.After(end+1, `"`)
		}
		return l.Emit(lex.String, end)
	case body-quote >= 3:
		return l.Emit(lex.String, l.After(body, l.Text[quote:body]))
	}
	return prefix != "" && l.Emit(lex.String, l.StringEnd(quote+1, `"`, "{", false))
}
