package codemap

import (
	"slices"
	"strings"

	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/lex"
)

// parameters returns the bracketed list after a function's name, on one line, or "".
// Comments are dropped, strings are not quoted, and a long list is cut after a whole parameter.
func (m *mapper) parameters(c *component) string {
	const mostRead = 1 << 10
	text, _ := m.tree.Borrow(c.File, 0) // an unreadable file has no symbols
	for range c.Line - 1 {
		_, text, _ = strings.Cut(text, "\n")
	}
	text = text[:min(len(text), mostRead)]
	tokens := lex.Append(nil, lang.Of(c.file.Syntax).Syntax, "", text)
	name := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Line == 1 && t.Text(text) == c.Name })
	if name < 0 {
		return ""
	}
	tokens = skipToParameters(tokens[name+1:], text)
	if len(tokens) == 0 || tokens[0].Text(text) != "(" {
		return ""
	}
	return parameterList(tokens, text)
}

// skipToParameters passes over type parameters, and the "= async" of an arrow function.
func skipToParameters(tokens []lex.Token, text string) []lex.Token {
	depth := 0
	for i, token := range tokens {
		switch token.Text(text) {
		case "<", "[":
			depth++
		case ">", "]":
			depth--
		case "=", "async":
		default:
			if depth == 0 {
				return tokens[i:]
			}
		}
	}
	return nil
}

// parameterList writes out the list that the first token opens.
func parameterList(tokens []lex.Token, text string) string {
	const mostShown = 70
	list, whole, depth := "", "(", 0
	for i, token := range tokens {
		if token.Kind == lex.Comment {
			continue
		}
		word := token.Text(text)
		if token.Kind == lex.String {
			word = `"…"`
		}
		depth += depthChange(list, word)
		if depth == 0 {
			return strings.TrimSuffix(list, ",") + word
		}
		if i > 1 && token.Start > tokens[i-1].End {
			list += " "
		}
		list += word
		if len(list) > mostShown {
			break
		}
		if word == "," && depth == 1 {
			whole = list + " "
		}
	}
	if whole == "(" {
		return ""
	}
	return whole + "…)"
}

// depthChange is 1 for an opening bracket and -1 for a closing one. The end of "=>" or "->" is neither.
func depthChange(before, word string) int {
	switch word {
	case "(", "[", "{", "<":
		return 1
	case ")", "]", "}", ">":
		if !strings.HasSuffix(before, "=") && !strings.HasSuffix(before, "-") {
			return -1
		}
	}
	return 0
}
