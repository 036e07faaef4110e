// Package rust holds what is known of Rust.
package rust

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name: "rust",
	Syntax: lex.New(lex.Syntax{
		Specials:       "#",
		SlashComments:  true,
		NestedComments: true,
		Characters:     true,
		LongStrings:    true,
		Literal:        literal,
	}),
	Grammar: &outline.Grammar{
		Modifiers: " pub async unsafe extern default ", Public: " pub ", ModifierArguments: true,
		Types: " trait ", Plain: " fn struct enum union type const static ",
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isMain,
	},
	Layout:      layoutRules,
	Embeds:      embeds,
	Mutation:    mutation,
	Resolver:    newResolver,
	FolderStem:  "mod",
	InlineTests: true,
}

func isMain(_ *outline.Reader, _ *outline.Declaration, name, kind string) bool {
	return name == "main" && kind == "function"
}

func literal(l *lex.Lexer) bool {
	if prefix := l.Prefix(); prefix != "r" && prefix != "br" && prefix != "cr" {
		return false
	}
	quote := l.Run(l.At, '#')
	return l.ByteAt(quote) == '"' && l.EmitPrefixed(l.After(quote+1, `"`+l.Text[l.At:quote]))
}
