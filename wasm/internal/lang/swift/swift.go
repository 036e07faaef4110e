// Package swift holds what is known of Swift.
package swift

import (
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// Language is the entry for the registry.
var Language = language.Language{
	Name: "swift",
	Syntax: lex.New(lex.Syntax{
		Specials:       "#",
		SlashComments:  true,
		NestedComments: true,
		Triples:        true,
		Hole:           `\(`,
		Literal:        literal,
	}),
	Grammar: &outline.Grammar{
		Modifiers: " public private fileprivate internal package open final static override mutating nonisolated indirect convenience required lazy ",
		Private:   " private fileprivate ", Exported: true, ModifierArguments: true,
		Types: " class struct enum protocol actor ", Plain: " func let var typealias ", LineEnds: true,
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isMain,
	},
	Layout:   layoutRules,
	Resolver: newResolver,
}

func isMain(r *outline.Reader, d *outline.Declaration, _, _ string) bool {
	return r.Modified(d, "main")
}

func literal(l *lex.Lexer) bool {
	if l.Text[l.At] != '#' || l.ByteAt(l.At-1) == '#' {
		return false
	}
	quote := l.Run(l.At, '#')
	closer := l.Text[quote:min(quote+1, len(l.Text))]
	if strings.HasPrefix(l.Text[quote:], `"""`) && l.ByteAt(quote+3) == '\n' {
		closer = `"""`
	}
	return (closer == "/" || strings.HasPrefix(closer, `"`)) &&
		l.Emit(lex.String, l.After(quote+len(closer), closer+l.Text[l.At:quote]))
}
