package locate

import "strings"

// Query is what a request says, besides its terms.
type Query struct {
	Text string
	// Names says of each name, as it is spelled, how sure it is to mean code: from 1 for a plain word upwards.
	Names map[string]int
	Paths []Mention
}

// Mention is something that may be a file's or a module's name, with "/" between folders.
type Mention struct {
	Text  string
	Title bool
	// Line is the number that follows it, as in a stack trace.
	Line int
	// Outward is set for a frame of a trace that ends with the innermost call, as Python's does.
	Outward bool
}

// How sure a name is to mean code. On the first line it counts three times.
const (
	plainName = 1
	// CodeName is a name that is quoted, called, qualified, in a code block or of several words.
	CodeName = 4
)

// Stresses reports whether a name is on the first line, or is written as code.
func (q *Query) Stresses(name string) bool { return q.Names[name] > plainName }

func (s *Search) read(text string) {
	// An issue's template leaves its instructions in comments.
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "\n<!--")
		_, after, closed := strings.Cut(rest, "-->")
		if !closed {
			break
		}
		kept.WriteString(before + "\n")
		text = after
	}
	text = strings.TrimLeft(kept.String()+text, "\ufeff \t\r\n")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "https://", "//"), "http://", "//")
	s.Text, s.Names = text, map[string]int{}
	fenced := false
	for number, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		s.prose = append(s.prose, !fenced && !strings.HasPrefix(line, "  ") &&
			!strings.HasPrefix(line, "\t") && !strings.HasPrefix(line, ">>>"))
		s.readNames(line, fenced, number == 0)
		s.readPaths(line, number == 0)
	}
	s.learn(text)
}

func (q *Query) readNames(line string, fenced, title bool) {
	quoted := false
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && classes[line[i]] != gap && classes[line[i]] != wide {
			i++
		}
		if name := line[start:i]; len(name) > 1 {
			sure := plainName
			if fenced || quoted || wordEnd(name, 0) < len(name) || strings.HasPrefix(line[i:], "(") ||
				start > 0 && (line[start-1] == '.' || line[start-1] == ':' || classes[name[0]] == upper) {
				sure = CodeName
			}
			if title {
				sure *= 3
			}
			q.Names[name] = max(q.Names[name], sure)
		}
		if i < len(line) && line[i] == '`' {
			quoted = !quoted
		}
	}
}

func (q *Query) readPaths(line string, title bool) {
	line = strings.ReplaceAll(line, ".py::", ".py ") // pytest's name for a test
	line = strings.ReplaceAll(strings.ReplaceAll(line, `\`, "/"), "::", ".")
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && (classes[line[i]] != gap || strings.IndexByte("./-+@", line[i]) >= 0) {
			i++
		}
		mention := Mention{Text: strings.Trim(strings.TrimRight(line[start:i], ".-"), "/@“”‘’"), Title: title}
		if len(mention.Text) < 3 {
			continue
		}
		for n, lead := range [...]string{`", line `, ":line ", " on line ", ":", "(", "#L"} {
			if rest, found := strings.CutPrefix(line[i:], lead); found && mention.Line == 0 {
				for at := 0; at < min(len(rest), 7) && classes[rest[at]] == digit; at++ {
					mention.Line = 10*mention.Line + int(rest[at]-'0')
				}
				mention.Outward = n == 0
			}
		}
		q.Paths = append(q.Paths, mention)
	}
}
