// Package javascript holds what is known of JavaScript and TypeScript, also inside Vue and Svelte files.
package javascript

import (
	"path"
	"strings"

	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

const languageName = "js"

var syntax = lex.New(lex.Syntax{Letters: "$", Specials: "`<#", SlashComments: true, Literal: literal, Read: readFile})

// Language is the entry for the registry.
var Language = language.Language{
	Name:   languageName,
	Syntax: syntax,
	Grammar: &outline.Grammar{
		Modifiers: " export default declare abstract async static public private protected readonly override get set ",
		Public:    " export ", Private: " private ", AfterName: "(<:=?.", OpenMembers: true,
		Types: " class interface ", Plain: " function const let var type enum namespace ", LineEnds: true,
		Statement: statement, Finish: finish, Tests: findTests,
	},
	Layout:            layoutRules,
	Embeds:            embeds,
	Mutation:          mutation,
	Resolver:          newResolver,
	FolderStem:        "index",
	Family:            []string{"Astro"},
	DeclarationSuffix: ".d.ts",
	CompilesTo:        compilesTo,
	ErasedKinds:       []string{"interface", "type"},
	StyleIsForced:     isComponent,
	ComponentFiles:    []string{".vue", ".svelte"},
}

func compilesTo(source, output string) bool {
	return strings.HasSuffix(output, "js") && strings.Contains(path.Ext(source), "ts")
}

// isComponent goes by JSX, in which a component must start with a capital.
func isComponent(file, style string) bool {
	return strings.HasSuffix(file, "sx") && style == "PascalCase"
}
