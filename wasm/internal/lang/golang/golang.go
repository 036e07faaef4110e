// Package golang holds what is known of Go.
package golang

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name:   "go",
	Syntax: lex.New(lex.Syntax{Specials: "`", SlashComments: true, Literal: literal}),
	Grammar: &outline.Grammar{
		LineEnds: true, NoAngles: true, PlainDocs: true,
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isMain,
	},
	Layout:          layoutRules,
	Embeds:          embeds,
	EmbedMark:       embedDirective,
	Mutation:        mutation,
	Resolver:        newResolver,
	ImportsEnd:      firstDeclaration,
	DistinctTypes:   true,
	FolderIsPackage: true,
	TestFiles:       language.ByNameAndContent,
	GenerateFolder:  "go generate",
	GenerateAll:     "go generate ./...",
}

func isMain(r *outline.Reader, _ *outline.Declaration, name, kind string) bool {
	return name == "main" && kind == "function" && r.Package == "main"
}

func literal(l *lex.Lexer) bool {
	return l.Text[l.At] == '`' && l.Emit(lex.String, l.After(l.At+1, "`"))
}

// firstDeclaration returns the end of the first keyword at the start of a line after which Go allows no import, or 0.
func firstDeclaration(text string) int {
	for at := 0; at+len("\nconst ") <= len(text); at++ {
		if text[at] != '\n' {
			continue
		}
		switch rest := text[at+1:]; {
		case rest[:4] == "var ":
			return at + 4
		case rest[:5] == "func ", rest[:5] == "type ":
			return at + 5
		case rest[:6] == "const ":
			return at + 6
		}
	}
	return 0
}
