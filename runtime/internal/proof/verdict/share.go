package verdict

import (
	"slices"
	"strings"
	"unicode"
)

// leaveToOthers keeps one proof where other tasks need one too: the test whose name is most like
// this task's title, unless it is more like another's.
func (c *check) leaveToOthers() {
	if !c.Shared {
		return
	}
	var best *ownTest
	for _, t := range keep(c.own, (*ownTest).isRed) {
		likeness := sharedWords(t.Name, c.task.Title)
		closer := func(title string) bool { return sharedWords(t.Name, title) > likeness }
		theirs := c.task.Named.File == "" && slices.ContainsFunc(c.task.OpenTitles, closer)
		if !theirs && (best == nil || likeness > sharedWords(best.Name, c.task.Title)) {
			best = t
		}
	}
	c.own = slices.DeleteFunc(c.own, func(t *ownTest) bool { return t.isRed() && t != best })
}

// sharedWords counts the longer words of a title that a test's name holds.
func sharedWords(name, title string) int {
	const shortest = 4
	count := 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) >= shortest && strings.Contains(strings.ToLower(name), word) {
			count++
		}
	}
	return count
}
