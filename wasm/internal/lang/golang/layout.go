package golang

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
)

var layoutRules = layout.Rules{
	Directives: []string{"//go:", "//export ", "//extern ", "//line ", "/*line ", "// +build", "//+build"},
	Classify:   classify,
	Matters:    endsStatement,
}

// classify makes code of cgo's preamble, and of the output that an example expects.
func classify(f *layout.File) {
	inOutput := false
	for i := range f.Tokens {
		if inOutput = f.IsComment(i) && (inOutput || startsOutput(f, i)); inOutput {
			f.Roles[i] = layout.Code
		}
		if f.At(i) != `"C"` {
			continue
		}
		next := i
		if f.At(next-1) == "(" {
			next--
		}
		if f.At(next-1) == "import" {
			next--
		}
		for ; f.IsComment(next-1) && f.LastLine(next-1)+1 >= int(f.Tokens[next].Line); next-- {
			f.Roles[next-1] = layout.Code
		}
	}
}

func startsOutput(f *layout.File, i int) bool {
	words := strings.ToLower(strings.TrimLeft(f.At(i), "/* \t\n"))
	return strings.HasPrefix(strings.TrimPrefix(words, "unordered "), "output:")
}

// endsStatement reports whether Go may put a semicolon in a gap. One before a closing brace changes nothing.
func endsStatement(g layout.Gap) bool {
	continues := len(g.Before) == 1 && strings.ContainsAny(g.Before, "([{,;.:=*/%&|^<>!")
	return g.Break && !continues && g.After != "}"
}
