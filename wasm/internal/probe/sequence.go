package probe

import (
	"slices"
	"strings"

	"example.com/runner/wasm/internal/lex"
)

// The placeholders of a pattern.
const (
	anyWord   = "WORD"
	anyString = "STRING"
	// named is a word that starts a name, which is reported. At a pattern's end it may be qualified.
	named = "NAME"
	// quoted is a string whose text is reported.
	quoted = "TEXT"
)

// sequence is a run of tokens. Each part lists what its token may be.
type sequence struct {
	key   string
	parts [][]string
	// anchor is the part that is looked up: the first word, or else the last mark.
	anchor int
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// compile returns nil for a pattern that has no fixed token.
func compile(pattern string) *sequence {
	s := &sequence{key: Code + pattern, anchor: -1}
	anchoredOnWord := false
	for rest := strings.TrimSpace(pattern); rest != ""; {
		size := 1
		if rest[0] == '"' {
			size = strings.IndexByte(rest[1:], '"') + 2
		}
		isWord := isWordByte(rest[0])
		for isWord && size < len(rest) &&
			(isWordByte(rest[size]) || rest[size] == '|' && size+1 < len(rest) && isWordByte(rest[size+1])) {
			size++
		}
		part := rest[:size]
		if !anchoredOnWord && part[0] != '"' && part != anyWord && part != anyString && part != named && part != quoted {
			s.anchor, anchoredOnWord = len(s.parts), isWord
		}
		choices := []string{part}
		if isWord {
			choices = strings.Split(part, "|")
		}
		s.parts, rest = append(s.parts, choices), strings.TrimSpace(rest[size:])
	}
	if s.anchor < 0 {
		return nil
	}
	return s
}

// match tries the sequence with its anchor on a token.
func (s *sequence) match(text string, tokens []lex.Token, anchor int) (name string, ok bool) {
	first := anchor - s.anchor
	if first < 0 || first+len(s.parts) > len(tokens) {
		return "", false
	}
	for i, choices := range s.parts {
		token := tokens[first+i]
		switch part := choices[0]; {
		case part == anyWord:
			ok = token.Kind == lex.Word
		case part == named:
			ok, name = token.Kind == lex.Word, token.Text(text)
			if ok && i == len(s.parts)-1 {
				name = qualified(text[token.Start:])
			}
		case part == quoted:
			// A string with any prefix but Python's r may have code spliced into it.
			literal := strings.TrimPrefix(token.Text(text), "r")
			ok, name = token.Kind == lex.String && strings.IndexAny(literal, "\"'`") == 0, excerpt(strings.Trim(literal, "\"'`"))
		case part == anyString:
			ok = token.Kind == lex.String
		case part[0] == '"':
			ok = token.Kind == lex.String && strings.Contains(token.Text(text), strings.Trim(part, `"`))
		default:
			ok = slices.Contains(choices, token.Text(text))
		}
		if !ok {
			return "", false
		}
	}
	return name, true
}

// qualified returns the name at the start of the text, with its "." or "::" parts.
func qualified(text string) string {
	end := 1
	for end < min(len(text), maxQuote) &&
		(isWordByte(text[end]) || text[end] == '.' || strings.HasPrefix(text[end:], "::") || text[end-1:end+1] == "::") {
		end++
	}
	return strings.TrimSuffix(strings.TrimRight(strings.ToValidUTF8(text[:end], ""), ".:"), ".new")
}
