package jvm

import "example.com/runner/wasm/internal/layout"

var javaLayout = layout.Rules{
	Directives: []string{"//DEPS ", "//JAVA ", "//SOURCES "},
	// Java reads an escaped line break before it looks for comments, so code can follow one.
	Pragmas: []string{`\u000a`, `\u000A`, `\u000d`, `\u000D`},
}

var kotlinLayout = layout.Rules{Matters: func(g layout.Gap) bool {
	if !g.Break {
		return g.After == "@" // a label touches its keyword
	}
	continues := g.Before == "(" || g.Before == "{" || g.Before == "," || g.Before == "="
	return !continues && g.After != ")" && g.After != "}" && g.After != "."
}}
