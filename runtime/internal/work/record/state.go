package record

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/runner/runtime/internal/base/text"
)

// The marks of a stage's row.
const (
	NotStarted = " "
	Working    = "-"
	Waiting    = "?"
	Reworking  = "R"
	Finished   = "x"
	Passed     = "S"
)

// State is aidlc-state.md. Lines are changed in place, so whatever we don't know survives.
type State struct {
	lines []string
	eol   string
}

// Row is a stage's line in the state file. The rows are the plan: they override the scope.
type Row struct {
	Slug  string
	Mark  string
	Phase string
	// Execute is false for a stage that is not in the plan.
	Execute bool
	line    int
}

// Open says whether the stage is in the plan and still to be done.
func (r Row) Open() bool { return r.Execute && !r.ended() }

// Line is the row's line in the state file, counted from 1.
func (r Row) Line() int { return r.line + 1 }

func (r Row) ended() bool { return r.Mark == Finished || r.Mark == Passed }

// Editors turn the em dash into a hyphen and the x into a capital, so those are read too.
var rowPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^- \[([ xXSR?-])\] (\S+?)(?:\s*—\s*|\s+(?:–|--?)\s+)((?i:EXECUTE|SKIP))`)
})

func parseState(data []byte) *State {
	content, eol := text.Decode(data), "\n"
	if first, _, _ := strings.Cut(content, "\n"); strings.HasSuffix(first, "\r") {
		eol = "\r\n"
	}
	return &State{lines: strings.Split(text.LF(content), "\n"), eol: eol}
}

func (s *State) bytes() []byte { return []byte(strings.Join(s.lines, s.eol)) }

func fieldPrefix(name string) string { return "- **" + name + "**:" }

func (s *State) fieldLine(name string) int {
	prefix := fieldPrefix(name)
	return slices.IndexFunc(s.lines, func(line string) bool { return strings.HasPrefix(line, prefix) })
}

// Get returns a field's value, or "".
func (s *State) Get(name string) string {
	if i := s.fieldLine(name); i >= 0 {
		return strings.TrimSpace(s.lines[i][len(fieldPrefix(name)):])
	}
	return ""
}

// set changes a field if the file has it. Older files lack some, and do well without.
func (s *State) set(name, value string) {
	if i := s.fieldLine(name); i >= 0 {
		s.lines[i] = fieldPrefix(name) + " " + value
	}
}

// Rows returns the stages in the file's order.
func (s *State) Rows() []Row {
	var rows []Row
	phase := ""
	for i, line := range s.lines {
		if heading, ok := strings.CutPrefix(line, "### "); ok {
			phase = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(heading)), " phase")
		} else if !strings.HasPrefix(line, "- [") {
			continue
		} else if m := rowPattern().FindStringSubmatch(line); m != nil {
			mark := strings.Replace(m[1], "X", Finished, 1)
			rows = append(rows, Row{Slug: m[2], Mark: mark, Phase: phase, Execute: strings.EqualFold(m[3], "EXECUTE"), line: i})
		}
	}
	return rows
}

// Row returns a stage's row.
func (s *State) Row(slug string) (Row, bool) {
	for _, row := range s.Rows() {
		if row.Slug == slug {
			return row, true
		}
	}
	return Row{}, false
}

// Count returns how many stages of the plan are finished, and how many it has.
func (s *State) Count() (finished, total int) {
	for _, row := range s.Rows() {
		if row.Execute {
			total++
			if row.Mark == Finished {
				finished++
			}
		}
	}
	return finished, total
}

// after returns the first open stage that follows slug, or "none".
func (s *State) after(slug string) string {
	rows := s.Rows()
	start := slices.IndexFunc(rows, func(row Row) bool { return row.Slug == slug })
	for _, row := range rows[start+1:] {
		if row.Open() {
			return row.Slug
		}
	}
	return "none"
}

func rowLine(mark, slug string, execute bool) string {
	if execute {
		return "- [" + mark + "] " + slug + " — EXECUTE"
	}
	return "- [" + mark + "] " + slug + " — SKIP"
}
