package request

import (
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
)

const titleLength = 120

var (
	linkPattern     = lazy.MustCompile(`!?\[([^\[\]]*)\]\([^()\s]*\)`)
	emphasisPattern = lazy.MustCompile(`(^|\s)\*\*([^*]+)\*\*`)
	// Three letters before the full stop keep "e.g." and "vs." from ending a sentence.
	sentencePattern = lazy.MustCompile(`^(.*?(?:\pL{3}|[)\x60])[.!?])\s+\p{Lu}|^(.*?[。！？])`)
)

// Title returns the request's first line or sentence, as plain text of at most 120 characters.
func Title(request string) string {
	lines, _ := parse(request)
	title := headline(lines)
	if len([]rune(title)) > titleLength {
		if m := sentencePattern.FindStringSubmatch(title); m != nil {
			title = m[1] + m[2]
		}
	}
	return text.Shorten(titleLength, strings.TrimRight(title, ".:。 "))
}

// headline returns the first line that says something, or failing that the first of any kind.
func headline(lines []line) string {
	var headings [boldLevel + 1]int
	for _, l := range lines {
		headings[l.level]++
	}
	var fallback string
	for _, l := range lines {
		if !hasLetter(l.text) {
			continue
		}
		// A template's heading is one of several or a minor one; a title stands alone or on top.
		section := l.kind == heading && (l.level > 2 || l.level == 2 && headings[2] > 1)
		label := !strings.Contains(l.text, " ") &&
			(strings.HasSuffix(l.text, ":") || l.kind == heading && len(l.text) == len([]rune(l.text)))
		if l.kind != pasted && !l.checked && !section && !label {
			return plainText(l.text)
		}
		if fallback == "" {
			fallback = l.text
		}
	}
	return plainText(fallback)
}

func plainText(s string) string {
	return text.OneLine(emphasisPattern.ReplaceAllString(linkPattern.ReplaceAllString(s, "$1"), "$1$2"))
}
