// Package findings reads what linters report, so that a change is blamed only for what it adds.
package findings

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/text"
)

// Finding is one thing that a tool reports.
type Finding struct {
	// File is a slash path from the root.
	File string `json:"file"`
	// Line is 0 for a finding about the whole file.
	Line int `json:"line,omitempty"`
	// Text is one line, with "N" for the numbers of the lines that it mentions.
	Text string `json:"text"`
}

var (
	escapes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|\(B)`)
	numbers = regexp.MustCompile(`[0-9]+`)
	counts  = regexp.MustCompile(` [0-9]+ `)
)

// Read returns the findings in the output of a command that ran in dir, a slash path from the OS
// folder root. Only those in files count, which are sorted slash paths from root. A tool that crashed
// or refused its configuration has none. The rules must be valid.
func Read(output []byte, root, dir string, files []string, rules *Rules) []Finding {
	tree := newTree(root, dir, files)
	label, crashes, positions := compile(rules.Label), compileAll(rules.Crashes), compileAll(rules.Positions)
	notes := compileAll(rules.Notes)
	var readers []*reader
	for _, name := range slices.Sorted(maps.Keys(rules.Formats)) {
		if format := rules.Formats[name]; format.Enabled && regexp.MustCompile(format.Needs).Match(output) {
			readers = append(readers, newReader(format, tree))
		}
	}

	byLine := map[int]Finding{}
	lines := strings.FieldsFunc(escapes.ReplaceAllString(string(output), ""), func(c rune) bool { return c == '\n' || c == '\r' })
	previous, weak := "", map[int]bool{}
	for i, line := range lines {
		if label != nil {
			line = label.ReplaceAllString(line, "")
		}
		line = strings.TrimRight(line, " \t")
		if slices.ContainsFunc(crashes, func(crash *regexp.Regexp) bool { return crash.MatchString(line) }) {
			return nil
		}
		if slices.ContainsFunc(notes, func(note *regexp.Regexp) bool { return note.MatchString(line) }) {
			continue
		}
		for _, reader := range readers {
			if finding, ok := reader.read(line, previous); ok {
				if reader.heading != nil {
					delete(byLine, reader.headingAt) // it looked like a list of files until now
				}
				byLine[i], weak[i] = finding, reader.weak
				break
			}
		}
		for _, reader := range readers {
			reader.noteHeading(i, line)
		}
		previous = line
	}

	// A list of files with a message of the command's own is that message, which the user must see.
	onlyWeak := !slices.ContainsFunc(slices.Collect(maps.Keys(byLine)), func(i int) bool { return !weak[i] })
	if onlyWeak && len(byLine) < len(lines) {
		return nil
	}
	var found []Finding
	for _, i := range slices.Sorted(maps.Keys(byLine)) {
		finding := byLine[i]
		finding.Text = text.OneLine(tree.relative(finding.Text))
		for _, position := range positions {
			finding.Text = position.ReplaceAllStringFunc(finding.Text, func(s string) string {
				return numbers.ReplaceAllString(s, "N")
			})
		}
		found = append(found, finding)
	}
	return found
}

// Added returns those of the present findings that were not there before, wherever in its file each now is.
// Of several that are alike, it takes the later ones, though any may be the new one.
func Added(today, before []Finding) []Finding {
	type key struct{ file, text string }
	// A count, as in "has 154 occurrences", moves without the finding being new.
	keyOf := func(f Finding) key { return key{f.File, counts.ReplaceAllString(f.Text, " N ")} }
	old := map[key]int{}
	for _, finding := range before {
		old[keyOf(finding)]++
	}
	var added []Finding
	for _, finding := range today {
		same := keyOf(finding)
		old[same]--
		if old[same] < 0 {
			added = append(added, finding)
		}
	}
	return added
}

// reader reads one format.
type reader struct {
	match, previous, heading *regexp.Regexp
	text                     string
	weak                     bool
	tree                     *tree
	// above is what the last heading said, and headingAt the index of its line.
	above     Finding
	headingAt int
}

func newReader(format Format, tree *tree) *reader {
	return &reader{
		match: regexp.MustCompile(format.Match), previous: compile(format.Previous), heading: compile(format.Heading),
		text: format.Text, weak: format.Weak, tree: tree,
	}
}

func (r *reader) read(line, previous string) (Finding, bool) {
	finding := r.above
	if !r.fill(&finding, r.match, line) || r.previous != nil && !r.fill(&finding, r.previous, previous) {
		return Finding{}, false
	}
	finding.Text = cmp.Or(finding.Text, r.text)
	return finding, finding.File != ""
}

func (r *reader) noteHeading(index int, line string) {
	var heading Finding
	if r.heading != nil && r.fill(&heading, r.heading, line) {
		r.above, r.headingAt = heading, index
	}
}

// fill sets the fields for which the pattern has groups, and says whether it fits the line.
func (r *reader) fill(finding *Finding, pattern *regexp.Regexp, line string) bool {
	groups := pattern.FindStringSubmatch(line)
	for i, value := range groups {
		switch pattern.SubexpNames()[i] {
		case "file":
			finding.File = r.tree.file(value)
		case "line":
			finding.Line, _ = strconv.Atoi(value) // 0 where there is none
		case "text":
			finding.Text = value
		}
	}
	return groups != nil
}
