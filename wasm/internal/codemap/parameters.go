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
	const mostRead, mostShown = 1 << 10, 70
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
	tokens = tokens[name+1:]
	for generic := 0; len(tokens) > 0; tokens = tokens[1:] {
		if word := tokens[0].Text(text); word == "<" || word == "[" {
			generic++
		} else if word == ">" || word == "]" {
			generic--
		} else if generic == 0 && word != "=" && word != "async" {
			break
		}
	}
	if len(tokens) == 0 || tokens[0].Text(text) != "(" {
		return ""
	}
	list, whole, depth := "", "(", 0
	for i, token := range tokens {
		word := token.Text(text)
		switch {
		case token.Kind == lex.Comment:
			continue
		case token.Kind == lex.String:
			word = `"…"`
		case word == "(" || word == "[" || word == "{" || word == "<":
			depth++
		case (word == ")" || word == "]" || word == "}" || word == ">") && !strings.HasSuffix(list, "=") && !strings.HasSuffix(list, "-"):
			depth--
		}
		if depth == 0 {
			return strings.TrimSuffix(list, ",") + word
		}
		if i > 1 && token.Start > tokens[i-1].End {
			list += " "
		}
		if list += word; len(list) > mostShown {
			break
		} else if word == "," && depth == 1 {
			whole = list + " "
		}
	}
	if whole == "(" {
		return ""
	}
	return whole + "…)"
}
