package hunk

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/language"
)

// change is a file's new version, with its differences from the old.
type change struct {
	*source
	old *source
	// diffs count lines from 0, and leave out their ends.
	diffs []lcs.Diff
	// added is indexed by the new text's lines, from 1.
	added              []bool
	oldWords, newWords map[string]bool
}

// nearLines is the most unchanged lines between two edits of a function that are undone together.
const nearLines = 3

func compare(file abi.ChangedFile, l *language.Language, r *rules) *change {
	c := &change{source: read(file, file.New, l, r), old: read(file, file.Old, l, r)}
	c.oldWords, c.newWords = c.old.words(), c.words()
	keys := c.lineKeys()
	c.diffs = diffLines(c.old.lineKeys(), keys)
	c.added = make([]bool, len(c.lines)+2)
	for i := range c.diffs {
		c.slide(i, keys)
		for line := c.diffs[i].ReplStart; line < c.diffs[i].ReplEnd; line++ {
			c.added[line+1] = true
		}
	}
	return c
}

// diffLines goes over the long differences again, since the library gives up on one after a hundred edits.
func diffLines(before, after []string) (diffs []lcs.Diff) {
	for _, d := range lcs.DiffLines(before, after) {
		removed, added := before[d.Start:d.End], after[d.ReplStart:d.ReplEnd]
		if len(removed) == 0 || len(added) == 0 || len(removed)+len(added) == len(before)+len(after) {
			diffs = append(diffs, d)
			continue
		}
		for _, part := range diffLines(removed, added) {
			part.Start, part.End = part.Start+d.Start, part.End+d.Start
			part.ReplStart, part.ReplEnd = part.ReplStart+d.ReplStart, part.ReplEnd+d.ReplStart
			diffs = append(diffs, part)
		}
	}
	return diffs
}

func (s *source) lineKeys() []string {
	keys := make([]string, len(s.lines))
	for i, line := range s.lines {
		keys[i] = strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), " \t")
	}
	return keys
}

// slide moves an insertion that could stand at several places to the one where it starts least indented.
func (c *change) slide(index int, keys []string) {
	d := &c.diffs[index]
	if d.Start != d.End || d.ReplStart == d.ReplEnd {
		return
	}
	low, high := 0, len(keys)
	if index > 0 {
		low = c.diffs[index-1].ReplEnd
	}
	if index+1 < len(c.diffs) {
		high = c.diffs[index+1].ReplStart
	}
	first, size := d.ReplStart, d.ReplEnd-d.ReplStart
	for first > low && keys[first-1] == keys[first+size-1] {
		first--
	}
	best := first
	for ; first+size < high && keys[first] == keys[first+size]; first++ {
		if startCost(keys[first+1]) < startCost(keys[best]) {
			best = first + 1
		}
	}
	shift := best - d.ReplStart
	*d = lcs.Diff{Start: d.Start + shift, End: d.End + shift, ReplStart: best, ReplEnd: best + size}
}

func startCost(line string) int {
	code := strings.TrimLeft(line, " \t")
	if code == "" || strings.ContainsAny(code[:1], ")]}") {
		return 1000
	}
	return len(line) - len(code)
}

// groups joins the differences that make no sense when undone alone.
func (c *change) groups() (groups []lcs.Diff) {
	for _, d := range c.diffs {
		if last := len(groups) - 1; last >= 0 && c.together(groups[last], d) {
			groups[last].End, groups[last].ReplEnd = d.End, d.ReplEnd
		} else {
			groups = append(groups, d)
		}
	}
	return groups
}

func (c *change) together(a, b lcs.Diff) bool {
	if c.depth(a.ReplStart, a.ReplEnd) != c.old.depth(a.Start, a.End) {
		return true
	}
	first, second := c.ownerAt(max(a.ReplEnd, a.ReplStart+1)), c.ownerAt(b.ReplStart+1)
	if first == nil || second == nil {
		return false
	}
	isNear := b.ReplStart-a.ReplEnd <= nearLines
	return first == second && first.role == simple || isNear && first.function() != nil && first.function() == second.function()
}

// tokensOn returns the bounds of the tokens on the lines after one, up to another.
func (s *source) tokensOn(after, last int) (from, to int) {
	from, _ = slices.BinarySearchFunc(s.tokens, after+1, func(t token, line int) int { return t.lastLine - line })
	to, _ = slices.BinarySearchFunc(s.tokens, last+1, func(t token, line int) int { return t.line - line })
	if after == last {
		return from, from
	}
	return from, max(from, to)
}

func (s *source) ownerAt(line int) *statement {
	if from, _ := s.tokensOn(line-1, line); from < len(s.tokens) {
		return s.tokens[from].owner
	}
	return nil
}

// depth counts the brackets that some lines leave open.
func (s *source) depth(after, last int) (open int) {
	from, to := s.tokensOn(after, last)
	for i := from; i < to; i++ {
		open += min(1, max(-1, s.tokens[i].partner-i))
	}
	return open
}

// touched returns the statements that have more than a closing bracket on some lines.
func (s *source) touched(after, last int) (found []*statement) {
	from, to := s.tokensOn(after, last)
	seen := map[*statement]bool{nil: true}
	for i := from; i < to; i++ {
		t := s.tokens[i]
		if !seen[t.owner] && t.partner >= i && t.text != ";" && (t.text != "," || t.owner.role != choice) {
			found, seen[t.owner] = append(found, t.owner), true
		}
	}
	return found
}

// isAdded reports whether a token is on a changed line.
func (c *change) isAdded(i int) bool {
	return slices.Contains(c.added[c.tokens[i].line:c.tokens[i].lastLine+1], true)
}

// changed returns the statements with a changed line of their own, of the tests or of the product.
func (c *change) changed(inTests bool) (found []*statement) {
	for _, st := range c.statements {
		if slices.ContainsFunc(st.own, c.isAdded) && c.isTest(c.tokens[st.start].line) == inTests {
			found = append(found, st)
		}
	}
	return found
}
