// Package note finds what people wrote on the map's pages about some files.
package note

import (
	"strings"
	"unicode"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/conflict"
	"example.com/runner/wasm/internal/merge"
)

// pageFields open the lines of our own title blocks, which stay when a person takes the block over.
var pageFields = []string{"**Path:**", "**Last updated:**", "**Modules mapped:**", "**Coverage:**"}

// read splits the text that is not the scanner's into notes.
func read(page *abi.NotePage) []abi.PageNote {
	var notes []abi.PageNote
	for _, section := range merge.Read(page.Text) {
		if section.Structural {
			continue
		}
		s := splitter{page: page.Path}
		if section.Level == 2 {
			s.heading = plain(section.Heading)
		}
		lines := strings.Split(withoutComments(section.Text), "\n")
		for i, line := range lines {
			if section.Level > 0 && strings.TrimSpace(line) == section.Heading {
				continue // an underlined heading
			}
			s.add(line, section.Line+i)
		}
		s.end()
		notes = append(notes, s.notes...)
	}
	return notes
}

// withoutComments keeps each line at its number. What a rendered page hides is not quoted.
func withoutComments(text string) string {
	var kept strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "<!--")
		kept.WriteString(before)
		if !opened {
			return kept.String()
		}
		line := before[strings.LastIndexByte(before, '\n')+1:]
		if strings.HasSuffix(line, `\`) || strings.Count(line, "`")%2 == 1 {
			kept.WriteString("<!--")
			text = rest
			continue
		}
		comment, after, _ := strings.Cut(rest, "-->")
		kept.WriteString(strings.Repeat("\n", strings.Count(comment, "\n")))
		text = after
	}
}

// splitter gathers one section's notes, a line at a time.
type splitter struct {
	page, heading string
	notes         []abi.PageNote
	// open holds the lines of the note that starts at line.
	open []string
	line int
	// leads is set if the open note ends in a colon, or did before the list that it introduces.
	leads, afterGap, fenced bool
}

func (s *splitter) add(line string, number int) {
	text := strings.TrimSpace(line)
	item, isItem := cutMarker(text)
	indented := strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
	switch {
	case strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~"):
		s.fenced = !s.fenced
	case text == "":
		s.afterGap = true
	case s.fenced:
		s.extend("`"+strings.ReplaceAll(text, "`", "'")+"`", number)
	case isLayout(text):
		s.end()
	case isHeading(text):
		s.end()
		if strings.HasPrefix(text, "###") {
			s.heading = plain(strings.Trim(text, "# "))
		}
	case text[0] == '|':
		s.end()
		s.extend(strings.Trim(text, "| "), number)
		s.end()
	case isItem && (indented || s.leads):
		if last := len(s.open) - 1; last >= 0 && !strings.ContainsAny(s.open[last][len(s.open[last])-1:], ".:;,") {
			s.open[last] += ";"
		}
		s.extend(item, number)
	default:
		if isItem || s.afterGap && !indented {
			s.end()
		}
		s.extend(strings.TrimLeft(item, "> "), number)
		s.leads = !isItem && strings.HasSuffix(text, ":")
	}
}

func (s *splitter) extend(text string, number int) {
	if len(s.open) == 0 {
		s.line = number
	}
	if text != "" {
		s.open = append(s.open, text)
	}
	s.afterGap = false
}

func (s *splitter) end() {
	if text := plain(strings.Join(s.open, " ")); strings.ContainsFunc(text, unicode.IsLetter) {
		s.notes = append(s.notes, abi.PageNote{Page: s.page, Line: s.line, Heading: s.heading, Text: text})
	}
	s.open, s.leads = nil, false
}

func isHeading(line string) bool {
	return line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#")+" ", " ")
}

// isLayout reports whether a line is a rule, an underline, a conflict's marker or one of pageFields.
func isLayout(line string) bool {
	for _, field := range pageFields {
		if strings.HasPrefix(line, field) {
			return true
		}
	}
	return strings.Trim(line, "-=|:* ") == "" || conflict.Line(line) > 0
}

// cutMarker takes the bullet or the number from a list's item.
func cutMarker(line string) (rest string, isItem bool) {
	marker, rest, _ := strings.Cut(line, " ")
	mark := strings.TrimLeft(marker, "0123456789")
	numbered := mark != marker && (mark == "." || mark == ")")
	if numbered || marker == "-" || marker == "*" || marker == "+" {
		return rest, true
	}
	return line, false
}

// plain drops Markdown's escapes and bold marks, outside code spans.
func plain(text string) string {
	var out strings.Builder
	inSpan := false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '`':
			inSpan = !inSpan
		case inSpan:
		case text[i] == '\\' && i+1 < len(text) && strings.IndexByte("\\`*_[]<>~#+-=|.)", text[i+1]) >= 0:
			i++
		case strings.HasPrefix(text[i:], "**"):
			i++
			continue
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
