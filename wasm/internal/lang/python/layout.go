package python

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
	"example.com/runner/wasm/internal/lex"
)

var layoutRules = layout.Rules{
	Directives: []string{"# cython:", "# distutils:"},
	Classify:   classify,
	Matters:    func(g layout.Gap) bool { return g.Break && g.Depth == 0 && g.Before != `\` },
	Indented:   true,
}

func classify(f *layout.File) {
	classifyComments(f)
	depth, inHeader, startsBody := 0, false, true
	for i, token := range f.Tokens {
		if token.Kind == lex.Comment {
			continue
		}
		if startsBody && isPlainString(f.At(i)) && f.EndsLine(i) {
			f.Roles[i] = layout.Doc
		}
		startsBody = false
		switch f.At(i) {
		case "def", "class":
			inHeader = true
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case ":":
			if depth == 0 {
				startsBody, inHeader = inHeader, false
			}
		}
	}
}

// classifyComments makes code of the coding line and of a script's metadata.
func classifyComments(f *layout.File) {
	inMetadata := false
	for i, token := range f.Tokens {
		text := f.At(i)
		if inMetadata = f.IsComment(i) && (inMetadata || text == "# /// script"); !f.IsComment(i) {
			continue
		}
		isCoding := token.Line <= 2 && (strings.Contains(text, "coding:") || strings.Contains(text, "coding="))
		// The lexer ends f"{a["#"]}" at its second quote.
		mayBeInString := i > 0 && f.Tokens[i-1].Kind == lex.String && f.Tokens[i-1].End == token.Start
		if isCoding || inMetadata || mayBeInString {
			f.Roles[i] = layout.Code
		}
		inMetadata = inMetadata && text != "# ///"
	}
}

func isPlainString(token string) bool {
	unprefixed := strings.TrimLeft(token, "rRuU")
	return strings.HasPrefix(unprefixed, `"`) || strings.HasPrefix(unprefixed, "'")
}
