package elixir

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
	"example.com/runner/wasm/internal/lex"
)

var layoutRules = layout.Rules{Classify: classify, Matters: layout.Always}

// classify finds the attributes whose examples a doctest runs. One with code spliced into it stays code.
func classify(f *layout.File) {
	for i := 2; i < len(f.Tokens); i++ {
		name := f.At(i - 1)
		isDoc := f.At(i-2) == "@" && (name == "doc" || name == "moduledoc" || name == "typedoc")
		if isDoc && f.Tokens[i].Kind == lex.String && f.EndsLine(i) && !strings.Contains(f.At(i), "#{") {
			f.Roles[i-2], f.Roles[i-1], f.Roles[i] = layout.Doc, layout.Doc, layout.Doc
		}
	}
}
