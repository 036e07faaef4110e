// Package rust holds what is known of Rust.
package rust

import (
	"strings"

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

// isMain leaves out Cargo's build script, and a function that a library offers under that name.
func isMain(r *outline.Reader, d *outline.Declaration, name, kind string) bool {
	if name != "main" || kind != "function" || d.Depth > 0 {
		return false
	}
	file := "/" + r.Path
	if strings.HasSuffix(file, "/main.rs") || strings.Contains(file, "/bin/") {
		return true
	}
	return !d.Exported && !strings.HasSuffix(file, "/build.rs")
}

func literal(l *lex.Lexer) bool {
	if prefix := l.Prefix(); prefix != "r" && prefix != "br" && prefix != "cr" {
		return false
	}
	quote := l.Run(l.At, '#')
	return l.ByteAt(quote) == '"' && l.EmitPrefixed(l.After(quote+1, `"`+l.Text[l.At:quote]))
}
