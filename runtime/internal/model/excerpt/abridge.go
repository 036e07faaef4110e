package excerpt

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// caution matches the words with which a comment tells of a trap.
var caution = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:must|never|do not|don't|warning|caveat|deprecated|unsafe|not safe)\b`)
})

// filler marks the lines that would spend a budget on little: a README's badges and tables, and what
// follows the first paragraph of a long comment, unless it warns of something.
func filler(name string, lines []string) []bool {
	const longComment = 8
	skip := make([]bool, len(lines))
	if strings.EqualFold(path.Ext(name), ".md") {
		for i, line := range lines {
			skip[i] = startsWith(line, "[![", "![", "<img", "|")
		}
		return skip
	}
	comment := comments(lines)
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && comment[end] {
			end++
		}
		if end-start > longComment {
			// The last line stays, since it may close the comment.
			skipParagraphs(lines[start:end-1], skip[start:end-1])
		}
		start = end
	}
	return skip
}

func skipParagraphs(lines []string, skip []bool) {
	opening := true
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && strings.Trim(lines[end], " \t\n/#*:\"") != "" {
			end++
		}
		if end == start {
			skip[start] = !opening
			continue
		}
		if !opening && !caution().MatchString(strings.Join(lines[start:end], "")) {
			for i := start; i < min(end+1, len(lines)); i++ {
				skip[i] = true
			}
		}
		opening, start = false, end
	}
}

// comments marks whole-line comments and docstrings.
func comments(lines []string) []bool {
	marks := make([]bool, len(lines))
	inString, inDoc := false, false
	for i, line := range lines {
		if !inString {
			inDoc = startsWith(line, `"""`, `r"""`)
		}
		marks[i] = inDoc || !inString && (startsWith(line, "//", "/*", "* ", "*/", "# ",
			"#:") || strings.TrimSpace(line) == "*" || strings.TrimSpace(line) == "#")
		inString = inString != (strings.Count(line, `"""`)%2 == 1)
	}
	return marks
}

func startsWith(line string, prefixes ...string) bool {
	line = strings.TrimSpace(line)
	for _, prefix := range prefixes {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return false
}

// definition matches a line that is a good start for a quotation.
var definition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:(?:export|default|pub|public|async|abstract|final|static) )*` +
		`(?:func|def|fn|fun|function|class|type|interface|struct|enum|trait) (?:\([^)]*\) )?\w`)
})

// reach is how many lines a quotation may go back for a definition, and again for its comment.
const reach = 12

// opening returns the index at which to start quoting so as to show a line: the definition that it
// lies in if that is near, with the comment above.
func opening(lines []string, at int) int {
	first := max(at-leadLines, 0)
	for i := at; i >= max(at-reach, 0); i-- {
		if definition().MatchString(lines[i]) {
			first = i
			break
		}
	}
	return withComment(lines, first)
}

// withComment returns the index at which the comment above a line starts.
func withComment(lines []string, first int) int {
	for limit := max(first-reach, 0); first > limit && startsWith(lines[first-1], "//", "/*", "*", "#", "@"); {
		first--
	}
	return first
}
