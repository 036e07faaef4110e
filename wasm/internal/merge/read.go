package merge

import "strings"

const (
	// Tag marks text as structural: the scanner's to replace.
	Tag = "<!-- project-init:structural -->"
	// bySection stands in our title blocks. Without it, a file whose sections have all been claimed,
	// or which had none, would read as one whose first line owns everything.
	bySection = "<!-- Tagged by section: delete a section's tag to make it yours. -->"
	bom       = "\uFEFF"
)

// Section runs from a heading of level 1 or 2, or from the tag above it, to the next.
type Section struct {
	// Text is the section's exact bytes. Those of all sections make the file, less its byte order mark.
	Text string
	// Line is the number of Text's first line, from 1.
	Line int
	// Level is 0 for text that has no heading.
	Level   int
	Heading string
	// Structural is false for verified text.
	Structural bool

	headingAt, bodyAt int // offsets in Text
	// open is the marker of a code fence that is never closed.
	open string
}

// Read splits a file into sections and says who owns each.
func Read(file string) []Section {
	file = strings.TrimPrefix(file, bom)
	sections := split(file)
	if ownsWholeFile(sections) {
		for i := range sections {
			sections[i].Structural = true
		}
	}
	// An open fence may have swallowed somebody's sections.
	if last := len(sections) - 1; last >= 0 && sections[last].open != "" {
		sections[last].Structural = false
	}
	return sections
}

func ownsWholeFile(sections []Section) bool {
	if len(sections) == 0 || !sections[0].Structural || sections[0].Level == 2 {
		return false
	}
	for i, s := range sections {
		if i > 0 && s.Structural || strings.Contains(s.Text, bySection) {
			return false
		}
	}
	return true
}

func split(file string) []Section {
	s := splitter{file: file, current: Section{Line: 1}, tagAt: -1, number: 1}
	afterGap := true
	for at := 0; at < len(file); s.number++ {
		line := lineAt(file, at)
		end := at + len(line)
		isTag := s.fence == "" && strings.TrimSpace(line) == Tag
		switch {
		case s.fence != "":
			if closes(line, s.fence) {
				s.fence = ""
			}
		case isTag && s.tagAt < 0:
			s.tagAt, s.tagLine = at, s.number
		case !isTag && !blank(line):
			next := s.readHeading(line, at, afterGap)
			end = next.bodyAt
			s.add(next)
		}
		at, afterGap = end, isTag || blank(line)
	}
	if s.tagAt >= 0 { // left alone, it would claim whatever came to follow it
		s.begin(Section{Line: s.tagLine, Structural: true, headingAt: len(file), bodyAt: len(file)}, s.tagAt)
	}
	s.current.Text, s.current.open = file[s.start:], s.fence
	if s.current.Text != "" {
		s.sections = append(s.sections, s.current)
	}
	return s.sections
}

// splitter cuts a file into sections, a line at a time.
type splitter struct {
	file     string
	sections []Section
	// current is the open section, and start its offset.
	current Section
	start   int
	// number is that of the line being read, and fence the marker of the code block that it is in.
	number int
	fence  string
	// tagAt and tagLine place the first of the tags since the last text. tagAt is -1 for none.
	tagAt, tagLine int
}

// readHeading reads a line of text, with its underline if any. The level is 0 if it is no heading.
func (s *splitter) readHeading(line string, at int, afterGap bool) Section {
	next := Section{Line: s.number, headingAt: at, bodyAt: at + len(line)}
	next.Level, next.Heading = atxHeading(line)
	s.fence = opens(line)
	if next.Level == 0 && s.fence == "" && afterGap && startsParagraph(line) {
		under := lineAt(s.file, next.bodyAt)
		if next.Level = underline(under); next.Level > 0 {
			next.Heading = strings.TrimSpace(line)
			next.bodyAt += len(under)
			s.number++
		}
	}
	return next
}

// add starts a section at a heading, and gives any tag before the line its meaning.
func (s *splitter) add(next Section) {
	tagged := s.tagAt >= 0
	switch {
	case next.Level > 0 && tagged:
		next.Structural, next.Line = true, s.tagLine
		s.begin(next, s.tagAt)
	case next.Level == 1 && s.current.Level == 0 && s.current.Structural:
		s.current.Level, s.current.Heading = 1, next.Heading
		s.current.headingAt, s.current.bodyAt = next.headingAt, next.bodyAt
	case next.Level > 0:
		s.begin(next, next.headingAt)
	case tagged && len(s.sections) == 0 && blank(s.file[:s.tagAt]):
		s.current.Structural = true
	}
	s.tagAt = -1
}

// begin closes the open section at an offset. Blank lines at the top of the file join the next one.
func (s *splitter) begin(next Section, at int) {
	if blank(s.file[s.start:at]) && len(s.sections) == 0 {
		next.Line, at = 1, 0
	} else {
		s.current.Text = s.file[s.start:at]
		s.sections = append(s.sections, s.current)
	}
	next.headingAt -= at
	next.bodyAt -= at
	s.current, s.start = next, at
}

// lineAt returns the line that starts at an offset, with its ending.
func lineAt(text string, at int) string {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return text[at : at+length+1]
	}
	return text[at:]
}

func blank(text string) bool { return strings.TrimLeft(text, " \t\r\n") == "" }

// margin drops the up to three spaces that may precede a block, and the white space after it.
func margin(line string) string {
	for range 3 {
		line = strings.TrimPrefix(line, " ")
	}
	return strings.TrimRight(line, " \t\r\n")
}

func atxHeading(line string) (level int, heading string) {
	line = margin(line)
	rest := strings.TrimLeft(line, "#")
	if level = len(line) - len(rest); level == 0 || level > 2 || rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		return 0, ""
	}
	if bare := strings.TrimRight(rest, "#"); strings.HasSuffix(bare, " ") {
		rest = bare
	}
	return level, strings.TrimSpace(rest)
}

func startsParagraph(line string) bool {
	line = margin(line)
	return line != "" && strings.IndexByte(" \t#>|<", line[0]) < 0 && listMarker(line) == 0 && underline(line) == 0
}

// underline is the level of the heading that this line makes of the one above it, or 0.
func underline(line string) int {
	switch line = margin(line); {
	case line == "":
		return 0
	case strings.Trim(line, "=") == "":
		return 1
	case strings.Trim(line, "-") == "":
		return 2
	}
	return 0
}

// listMarker is the length of the bullet or number that starts the line, with its space, or 0.
func listMarker(line string) int {
	rest, marks := strings.TrimLeft(line, "0123456789"), ".)"
	if len(rest) == len(line) {
		marks = "-*+"
	}
	if len(rest) < 2 || strings.IndexByte(marks, rest[0]) < 0 || rest[1] != ' ' {
		return 0
	}
	return len(line) - len(rest) + 2
}

// opens returns the marker of the code fence that the line opens, or "".
func opens(line string) string {
	line = margin(line)
	line = line[listMarker(line):]
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

func closes(line, fence string) bool {
	line = margin(line)
	return strings.HasPrefix(line, fence) && strings.TrimLeft(line, fence[:1]) == ""
}
