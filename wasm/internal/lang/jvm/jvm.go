// Package jvm holds what is known of Java and Kotlin, which see each other's names.
package jvm

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// Java is the entry for the registry.
var Java = language.Language{
	Name:   "java",
	Syntax: lex.New(lex.Syntax{Letters: "$", SlashComments: true, Triples: true}),
	Grammar: &outline.Grammar{
		Modifiers: " public private protected static final abstract sealed default synchronized native strictfp ",
		Public:    " public protected ", Private: " private ", Types: " class interface enum record ", TypeFirst: true,
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isStaticMain,
	},
	Layout:   javaLayout,
	Mutation: javaMutation,
	Resolver: namespaces.Resolver,
	Family:   []string{"Kotlin", "Groovy", "Scala"},
}

// Kotlin is the entry for the registry.
var Kotlin = language.Language{
	Name: "kotlin",
	Syntax: lex.New(lex.Syntax{
		Specials:       "`",
		SlashComments:  true,
		NestedComments: true,
		Triples:        true,
		RawTriples:     true,
		Hole:           "${",
		Literal:        literal,
	}),
	Grammar: &outline.Grammar{
		Modifiers: " public private protected internal open final abstract sealed data enum annotation inner value inline " +
			"suspend override operator infix tailrec external const lateinit expect actual companion ",
		Private: " private ", Exported: true,
		Types: " class interface object ", Plain: " fun val var typealias ", FindName: afterReceiver, LineEnds: true,
		Statement: statement, Finish: finish, Tests: findTests, IsMain: isMain,
	},
	Layout:   kotlinLayout,
	Resolver: namespaces.Resolver,
}

var namespaces = resolve.Namespaces{
	Syntaxes: []string{"java", "kotlin", "scala"},
	Built:    []string{"R", "BuildConfig", "BR"},
	Hidden:   func(file *resolve.File, s *outline.Symbol) bool { return file.Syntax == "kotlin" && !s.Exported },
}

func finish(r *outline.Reader) { r.TypeRefs(nil) }

func isMain(_ *outline.Reader, _ *outline.Declaration, name, kind string) bool {
	return name == "main" && kind == "function"
}

func isStaticMain(r *outline.Reader, d *outline.Declaration, name, kind string) bool {
	return (name == "main" || name == "Main") && kind == "method" && r.Modified(d, "static")
}

// literal reads Kotlin's names in backticks.
func literal(l *lex.Lexer) bool {
	return l.Text[l.At] == '`' && l.Emit(lex.Word, l.StringEnd(l.At+1, "`", "", false))
}
