package request

import (
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
)

type lineKind int

const (
	blank lineKind = iota
	plain
	heading
	bullet
	// pasted is what the writer shows and does not say: code, quotes, diffs, tables, tracebacks.
	pasted
)

// boldLevel is the level of a line in bold, which issue templates use as a heading.
const boldLevel = 7

type line struct {
	kind lineKind
	// text is without its heading or list marks.
	text    string
	indent  int
	level   int
	checked bool
}

var (
	commentPattern = lazy.MustCompile(`(?s)<!--.*?-->`)
	fencePattern   = lazy.MustCompile("^(?:[-*+] +|\\d+[.)] +)?(```+|~~~+)[^`]*$")
	headingPattern = lazy.MustCompile(`^(#{1,6})\s+(.*?)(?:\s+#+)?$`)
	boldPattern    = lazy.MustCompile(`^\*\*([^*]+)\*\*:?$`)
	bulletPattern  = lazy.MustCompile(`^(?:(?:[-*+–]|\(?\d{1,5}[.)])\s+|[•・]\s*|\d{1,3}[、）]\s*)(?:\[([ xX])\]\s*)?(.*)$`)
	rulePattern    = lazy.MustCompile(`^(?:[-=*_] ?){3,}$`)
	diffPattern    = lazy.MustCompile(`^(?:diff --git |@@ .*@@|--- \S|\+\+\+ \S)`)
	shownPattern   = lazy.MustCompile(`^(?:[>|]|\$ |(?:In |Out)\[\d+\])`)
	tracePattern   = lazy.MustCompile(`^(?:Traceback \(most recent|File ".+", line \d|at \S.*:\d+\)?$|panic: |goroutine \d+ \[|` +
		`thread '.*panicked|Exception in thread |(?:from )?\S+:\d+:in |#\d+ \S+\(\d+\): )`)
)

// parse sorts the lines of a request, and says whether any belongs to a traceback.
func parse(request string) (lines []line, traceback bool) {
	request = commentPattern.ReplaceAllString(text.LF(text.Decode([]byte(request))), "")
	var fence string
	var inDiff, inTrace bool
	for raw := range strings.SplitSeq(request, "\n") {
		raw = strings.ReplaceAll(raw, "\t", "    ")
		l := line{kind: pasted, text: strings.TrimSpace(raw), indent: len(raw) - len(strings.TrimLeft(raw, " "))}
		trace := tracePattern.MatchString(l.text)
		traceback = traceback || trace
		inTrace = trace || inTrace && l.indent > 0
		inDiff = fence == "" && (diffPattern.MatchString(l.text) || inDiff && raw != "" && strings.IndexByte(" +-\\",
			raw[0]) >= 0)
		switch opening := fencePattern.FindStringSubmatch(l.text); {
		case fence != "":
			if strings.HasPrefix(l.text, fence) {
				fence = ""
			}
		case opening != nil:
			fence, l.text = opening[1], ""
		case !inDiff && !inTrace && !shownPattern.MatchString(l.text):
			l.readMarks()
		}
		lines = append(lines, l)
	}
	return lines, traceback
}

func (l *line) readMarks() {
	if l.text == "" || rulePattern.MatchString(l.text) {
		l.kind, l.text = blank, ""
	} else if m := headingPattern.FindStringSubmatch(l.text); m != nil {
		l.kind, l.level, l.text = heading, len(m[1]), m[2]
	} else if m := boldPattern.FindStringSubmatch(l.text); m != nil {
		l.kind, l.level, l.text = heading, boldLevel, m[1]
	} else if m := bulletPattern.FindStringSubmatch(l.text); m != nil {
		l.kind, l.checked, l.text = bullet, strings.EqualFold(m[1], "x"), m[2]
	} else {
		l.kind = plain
	}
}

// reading is a request's title and everything that its writer says, title included.
type reading struct {
	headline   string
	title, all passage
	// order is the title from its verb on, without "please" and the like.
	order     []string
	negations []string
	traceback bool
}

func read(request string, rules *Rules) reading {
	lines, traceback := parse(request)
	var said strings.Builder
	for _, l := range lines {
		if l.kind != pasted {
			said.WriteString(l.text + "\n")
		}
	}
	r := reading{
		headline:  headline(lines),
		all:       newPassage(said.String()),
		negations: rules.Negations.list(),
		traceback: traceback,
	}
	r.title = newPassage(r.headline)
	r.order = rules.LeadIns.phrases().skip(r.title.words)
	return r
}
