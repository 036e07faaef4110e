// Package merge folds a freshly generated page into the file that exists. Tagged text is the
// scanner's to replace; all other text is somebody's, and is kept byte for byte.
package merge

import (
	"fmt"
	"hash/fnv"
	"math"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/conflict"
)

const (
	staleMark = "[STALE?]"

	preserve  = "preserve"
	markStale = "mark-stale"
	remove    = "remove"
	skip      = "skip"
)

// Merger holds the rules and the cap for any number of pages.
type Merger struct {
	rules       abi.MergeRules
	cap, target size
}

// New checks the rules that were asked for, and fills their gaps from base. A nil cap is none.
func New(base abi.MergeRules, asked *abi.MergeRules, limit *abi.Cap) (*Merger, error) {
	m := &Merger{rules: base, cap: size{math.MaxInt32, math.MaxInt32}}
	if asked == nil {
		asked = &base
	}
	for _, rule := range []struct {
		name, asked, choices string
		into                 *string
	}{
		{"structural.present", asked.Structural.Present, "overwrite, preserve", &m.rules.Structural.Present},
		{"structural.absent", asked.Structural.Absent, "mark-stale, remove, preserve", &m.rules.Structural.Absent},
		{"verified.present", asked.Verified.Present, preserve, &m.rules.Verified.Present},
		{"verified.absent", asked.Verified.Absent, preserve, &m.rules.Verified.Absent},
		{"new.present", asked.New.Present, "add, skip", &m.rules.New.Present},
	} {
		if rule.asked == "" {
			continue
		}
		if strings.Contains(rule.asked, ",") || !strings.Contains(", "+rule.choices+",", " "+rule.asked+",") {
			return nil, fmt.Errorf("rules.%s is %q; choose from: %s", rule.name, rule.asked, rule.choices)
		}
		*rule.into = rule.asked
	}
	if limit == nil {
		limit = &abi.Cap{}
	}
	if limit.Lines < 0 || limit.Bytes < 0 || limit.TargetPercent < 0 || limit.TargetPercent > 100 {
		return nil, fmt.Errorf("cap is %+v; give no figure below 0, and no percentage above 100", *limit)
	}
	if limit.Lines > 0 {
		m.cap.lines = min(m.cap.lines, limit.Lines)
	}
	if limit.Bytes > 0 {
		m.cap.bytes = min(m.cap.bytes, limit.Bytes)
	}
	if m.target = m.cap; limit.TargetPercent > 0 {
		m.target = size{m.cap.lines * limit.TargetPercent / 100, m.cap.bytes * limit.TargetPercent / 100}
	}
	return m, nil
}

// Page merges one file. An empty fresh is a page that is absent from the new scan.
func (m *Merger) Page(old, fresh string, partial bool) abi.MergedPage {
	if conflict.Line(old) > 0 {
		side, ok := settle(old)
		if !ok {
			return abi.MergedPage{Text: old, NewDigest: digest(Read(old)), OldDigest: digest(Read(old)), Carried: true}
		}
		result := m.Page(side, fresh, partial)
		result.OldDigest = digest(Read(old)) // the other side may hold an edit
		return result
	}
	result, squeezed := m.once(old, fresh, partial)
	// A section that was dropped may just fit in the place that the next run would give it.
	if squeezed && result.Text != old {
		staleCut := result.StaleCut
		result, _ = m.once(result.Text, fresh, partial)
		result.StaleCut = staleCut
	}
	sections := Read(old)
	result.NewDigest = digest(Read(result.Text))
	if result.Carried || losesLine(sections, result.Text) {
		result.OldDigest = digest(sections)
	}
	return result
}

// once also says whether whole sections had to go.
func (m *Merger) once(old, fresh string, partial bool) (result abi.MergedPage, squeezed bool) {
	start := page{Merger: m, old: Read(old), absent: m.rules.Structural.Absent, crlf: strings.HasSuffix(lineAt(old, 0), "\r\n")}
	if partial {
		start.absent = preserve
	}
	if strings.HasPrefix(old, bom) {
		start.bom = bom
	}
	if blank(fresh) {
		return start.withdraw(), false
	}
	if dated := drafts(fresh); backdate(dated, start.old) {
		if result, squeezed = start.merge(dated); result.Text == old {
			return result, squeezed
		}
	}
	return start.merge(drafts(fresh))
}

// withdraw deals with a page that is absent as a whole. One mark, on its title, speaks for it all.
func (p page) withdraw() abi.MergedPage {
	var out strings.Builder
	var result abi.MergedPage
	marked, tagged := false, false
	for _, s := range p.old {
		tagged = tagged || s.Structural
		switch {
		case s.Structural && p.absent == remove:
			continue
		case s.Structural && p.absent == markStale && !marked:
			s.Text, marked = s.marked(), s.Level == 1
		}
		result.Carried = result.Carried || s.Structural
		out.WriteString(s.Text)
	}
	if !tagged || !blank(out.String()) {
		result.Text = p.bom + out.String()
	}
	return result
}

// marked is the section's text with the stale mark on its heading.
func (s Section) marked() string {
	if s.Level == 0 || strings.Contains(s.Heading, staleMark) {
		return s.Text
	}
	line := lineAt(s.Text, s.headingAt)
	end := s.headingAt + len(strings.TrimRight(line, " \t\r\n"))
	if s.Heading != "" {
		end = s.headingAt + strings.LastIndex(line, s.Heading) + len(s.Heading)
	}
	return s.Text[:end] + " " + staleMark + s.Text[end:]
}

// taggedLines are the lines of structural text that say something, whatever their endings.
func taggedLines(sections []Section) []string {
	var lines []string
	for _, s := range sections {
		if !s.Structural {
			continue
		}
		for _, line := range strings.Split(s.Text, "\n") {
			if line = strings.TrimSpace(line); line != "" && line != Tag && line != bySection {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func digest(sections []Section) string {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(strings.Join(taggedLines(sections), "\n")))
	return strconv.FormatUint(sum.Sum64(), 16)
}

// losesLine says whether a line of the old structural text, other than its date, is gone.
func losesLine(old []Section, merged string) bool {
	kept := map[string]bool{}
	for _, line := range strings.Split(merged, "\n") {
		kept[strings.TrimSpace(line)] = true
	}
	for _, line := range taggedLines(old) {
		if !kept[line] && !isDate(strings.TrimPrefix(line, dateField+" ")) {
			return true
		}
	}
	return false
}

func isDate(text string) bool {
	return len(text) == len("2006-01-02") && text[4] == '-' && text[7] == '-' && strings.Trim(text, "0123456789-") == ""
}
