package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	silence = "runner:ignore"
	// maxBlock bounds the work on one paragraph. No person writes a longer one.
	maxBlock = 16 << 10
)

// reader follows the blocks of a Markdown text.
type reader struct {
	*checker
	// block holds the lines of the open paragraph, list item or table row, and first its line number.
	block []string
	first int
	// excusedLevel is the level of the heading that excuses this section, or 0.
	excusedLevel int
	// led is set while the sentence that introduces a list or a fence excuses it; ledIndent is its margin.
	led       bool
	ledIndent int
}

func (c *checker) read(text string, first int) {
	r := &reader{checker: c}
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		line := withoutMargin(lines[i])
		switch item := withoutBullet(line); {
		case opensFence(item):
			r.flush()
			i += r.readFence(item, lines[i+1:], first+i+1) + 1
		case strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->"):
			r.flush()
			for i < len(lines) && !strings.Contains(lines[i], "-->") {
				i++
			}
		case line == "":
			r.flush()
		default:
			r.readProse(line, len(lines[i])-len(line), first+i)
		}
	}
	r.flush()
}

func withoutMargin(line string) string { return strings.TrimLeft(line, " \t>") }

func opensFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// readFence checks the fenced block that the lines start with, and returns its length.
func (r *reader) readFence(opener string, lines []string, number int) int {
	info := strings.TrimLeft(opener, opener[:1])
	marker, end := opener[:len(opener)-len(info)], 0
	for end < len(lines) && !strings.HasPrefix(withoutMargin(lines[end]), marker) {
		end++
	}
	language, _, _ := strings.Cut(strings.TrimSpace(strings.ToLower(info)), " ")
	if !r.led && r.excusedLevel == 0 && slices.Contains(r.rules.Shells, language) {
		r.fence(lines[:end], number)
	}
	r.led = false
	return end
}

// readProse adds a line of a paragraph, list, table or heading to its block.
func (r *reader) readProse(line string, indent, number int) {
	item := withoutBullet(line)
	level := len(line) - len(strings.TrimLeft(line, "#"))
	isHeading := level > 0 && strings.HasPrefix(line[level:], " ")
	isEntry := item != line || line[0] == '|'
	if isHeading || isEntry {
		r.flush()
	}
	if len(r.block) == 0 {
		r.first = number
		if !isEntry {
			indent = -1
		}
		r.led = r.led && indent > r.ledIndent
		if !r.led {
			r.ledIndent = indent
		}
	}
	r.block = append(r.block, item)
	if isHeading {
		r.startSection(line, level)
		r.flush()
	}
}

func (r *reader) startSection(heading string, level int) {
	if level <= r.excusedLevel {
		r.excusedLevel = 0
	}
	if r.excusedLevel == 0 && level > 1 && says(heading, r.rules.Excuses.Headings) {
		r.excusedLevel = level
	}
}

func withoutBullet(line string) string {
	marker, rest, _ := strings.Cut(line, " ")
	if number := strings.TrimLeft(marker, "0123456789"); marker == "-" || marker == "*" || marker == "+" ||
		number != marker && (number == "." || number == ")") {
		return strings.TrimLeft(rest, " ")
	}
	return line
}

// A span is a piece of a block that may name something. Its mark is "`" for code, "]" for a link and "@" for an import.
type span struct {
	mark byte
	at   int
	text string
}

func (r *reader) flush() {
	lines, text := r.block, strings.Join(r.block, "\n")
	if r.block = nil; len(lines) == 0 || len(text) > maxBlock {
		return
	}
	spans, prose := spansOf(text)
	excuses := &r.rules.Excuses
	for _, s := range spans {
		row := strings.Count(text[:s.at], "\n")
		r.at(r.first + row)
		start, end := sentenceAt(prose, s.at)
		excused := r.led || r.excusedLevel > 0 || strings.Contains(lines[row], silence)
		switch {
		case s.mark == '@':
			r.imported(s.text, excused || says(prose[start:end], excuses.Around))
		case excused:
		case s.mark == ']':
			r.link(s.text)
		case says(prose[start:s.at], excuses.Before) || says(prose[start:end], excuses.Around):
		case strings.ContainsAny(s.text, " \n"):
			r.commands(strings.ReplaceAll(s.text, "\n", " "), r.folder)
		default:
			r.path(s.text, r.folder)
		}
	}
	if lead := strings.TrimRight(prose, " *_"); strings.HasSuffix(lead, ":") || strings.HasSuffix(lead, "：") {
		start, _ := sentenceAt(lead, len(lead)-1)
		r.led = r.led || says(lead[start:], excuses.Before) || says(lead[start:], excuses.Around)
	}
	r.led = r.led || len(lines) == 1 && strings.HasPrefix(text, "<!--") && strings.HasSuffix(text, silence+" -->")
}

func (c *checker) at(line int) {
	if line != c.line {
		c.line, c.reported = line, nil
	}
}

// spansOf also returns the text with its spans and comments blanked, so that their words excuse nothing.
func spansOf(text string) (spans []span, prose string) {
	blanked := []byte(text)
	for i := 0; i < len(text); {
		rest, length := text[i:], 0
		switch {
		case rest[0] == '`':
			inner := strings.TrimLeft(rest, "`")
			ticks := rest[:len(rest)-len(inner)]
			length = len(ticks)
			if code, after, closed := strings.Cut(inner, ticks); closed {
				// The text of a link stands for its target.
				if length = len(rest) - len(after); !strings.HasPrefix(after, "](") && !strings.HasPrefix(after, "][") {
					spans = append(spans, span{'`', i, strings.TrimSpace(code)})
				}
			}
		case strings.HasPrefix(rest, "<!--"):
			length = strings.Index(rest+"-->", "-->")
		case strings.HasPrefix(rest, "~~"):
			length = 2 + max(0, strings.Index(rest[2:], "~~")+2)
		case strings.HasPrefix(rest, "]("):
			length = strings.IndexAny(rest+" ", ") \n")
			spans = append(spans, span{']', i, rest[2:length]})
		case rest[0] == '@' && (i == 0 || text[i-1] == ' ' || text[i-1] == '\n'):
			name := strings.TrimRight(rest[1:strings.IndexAny(rest+" ", " \n")], ".,;:)")
			length = 1 + len(name)
			spans = append(spans, span{'@', i, name})
		default:
			i++
		}
		for end := min(i+length, len(text)); i < end; i++ {
			blanked[i] = '_'
		}
	}
	return spans, strings.ReplaceAll(string(blanked), "\n", " ")
}

// sentenceAt returns the bounds of the sentence around an offset. One ends at a stop before a capital.
func sentenceAt(prose string, at int) (start, end int) {
	for i := 0; i+2 < len(prose); i++ {
		if prose[i] == '.' && prose[i+1] == ' ' && prose[i+2] >= 'A' && prose[i+2] <= 'Z' && !strings.HasSuffix(prose[:i], ".g") {
			if i >= at {
				return start, i
			}
			start = i + 1
		}
	}
	return start, len(prose)
}

// says reports whether the text holds one of the phrases as whole words.
func says(text string, phrases []string) bool {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	for _, phrase := range phrases {
		for from := 0; phrase != ""; {
			at := strings.Index(text[from:], phrase)
			if at < 0 {
				break
			}
			before, _ := utf8.DecodeLastRuneInString(text[:from+at])
			from += at + len(phrase)
			// Only scripts with letter case put spaces between words.
			if after, _ := utf8.DecodeRuneInString(text[from:]); !unicode.IsLower(before) && !unicode.IsLower(after) {
				return true
			}
		}
	}
	return false
}
