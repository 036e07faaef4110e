package hunk

import (
	"strconv"
	"strings"

	"example.com/runner/wasm/internal/lex"
)

func (s *source) isLiteral(i int) bool {
	t := s.tokens[i]
	return t.kind == lex.Number || t.kind == lex.String || t.text == s.True || t.text == s.False
}

// value returns a literal without its quotes and prefix.
func (s *source) value(i int) string {
	text := s.at(i)
	quote := strings.IndexAny(text, "\"'`")
	if s.tokens[i].kind != lex.String || quote < 0 || text[0] == '/' {
		return text
	}
	return strings.Trim(strings.TrimRight(text[quote:], "#"), text[quote:quote+1])
}

// altered returns another literal of the same type, or "".
func (s *source) altered(i int) string {
	switch t := s.tokens[i]; {
	case t.text == s.True:
		return s.False
	case t.text == s.False:
		return s.True
	case t.kind == lex.Number:
		// Counting down cannot overflow the type.
		n, err := strconv.Atoi(t.text)
		if err != nil || t.text != strconv.Itoa(n) {
			return ""
		}
		return strconv.Itoa(max(n-1, 1-n))
	case t.kind == lex.String:
		quote := strings.IndexAny(t.text, "\"'`")
		if quote < 0 || t.text[0] == '/' || s.Characters && t.text[quote] == '\'' {
			return ""
		}
		if strings.HasPrefix(t.text[quote:], strings.Repeat(t.text[quote:quote+1], 3)) {
			return ""
		}
		return t.text[:quote+1] + "mutant" + t.text[quote+1:]
	}
	return ""
}

// writtenOut returns the last literal that can be altered in a value that is made of literals alone, or -1.
func (s *source) writtenOut(from, to int) int {
	last := -1
	for i := from; i < to; i++ {
		switch {
		case s.at(i+1) == ":":
		case s.isLiteral(i):
			if s.altered(i) != "" {
				last = i
			}
		case !among(s.at(i), " [ ] { } ( ) , : - ; & ! vec Some Ok None null nil new Set frozenset "):
			return -1
		}
	}
	return last
}
