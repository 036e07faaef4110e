package text

import (
	"strconv"
	"strings"
	"unicode"
)

// Markdown makes text one line that opens no link, tag, emphasis or block.
// Balanced code spans are kept, since they are inert and doc comments are full of them.
func Markdown(s string) string {
	s = OneLine(s)
	var out strings.Builder
	if digits := len(s) - len(strings.TrimLeft(s, "0123456789")); opensBlock(s, digits) {
		out.WriteString(s[:digits] + `\`)
		s = s[digits:]
	}
	spans := strings.Count(s, "`")%2 == 0 && !strings.Contains(s, "``") && !strings.Contains(s, "<!--")
	inSpan := false
	for i := range len(s) {
		switch c := s[i]; {
		case c == '`' && spans:
			inSpan = !inSpan
		case inSpan:
		case c == '_' && i > 0 && i+1 < len(s) && isWord(s[i-1]) && isWord(s[i+1]):
		case strings.IndexByte("\\`*_[]<~", c) >= 0:
			out.WriteByte('\\')
		}
		out.WriteByte(s[i])
	}
	return out.String()
}

func opensBlock(s string, digits int) bool {
	if digits > 0 {
		return strings.HasPrefix(s[digits:], ". ") || strings.HasPrefix(s[digits:], ") ")
	}
	return s != "" && strings.IndexByte("#>-+=|", s[0]) >= 0
}

func isWord(c byte) bool { return c >= 0x80 || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) }

// Code makes text a Markdown code span.
func Code(s string) string {
	s = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, s)
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if len(fence) > 1 || s == "" {
		s = " " + s + " "
	}
	return fence + s + fence
}

// Fence makes the first lines of a text a code block within a list's item.
func Fence(language string, most int, s string) string {
	lines := strings.FieldsFunc(s, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) > most {
		lines = append(lines[:most], "…")
	}
	fence := "```"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	return "  " + fence + language + "\n  " + strings.Join(lines, "\n  ") + "\n  " + fence + "\n"
}

// Cell keeps Markdown inside its table cell.
func Cell(s string) string { return strings.ReplaceAll(s, "|", `\|`) }

// DOT makes text a quoted identifier of the DOT language.
func DOT(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(OneLine(s)) + `"`
}

// YAML makes text a double-quoted YAML scalar on one line. Go's escapes are a subset of YAML's.
func YAML(s string) string { return strconv.Quote(strings.ToValidUTF8(s, "\uFFFD")) }
