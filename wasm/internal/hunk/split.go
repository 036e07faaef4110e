package hunk

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lex"
)

// part is the changed statements of one function, or of one new branch.
type part struct {
	head       *statement
	statements []*statement
}

func (c *change) hunks() (hunks []abi.Hunk) {
	if c.testFile {
		return nil
	}
	for _, group := range c.groups() {
		hunks = append(hunks, c.split(group)...)
	}
	sort.SliceStable(hunks, func(i, j int) bool { return hunks[i].First < hunks[j].First })
	return hunks
}

// acting returns the product's statements on some lines that are worth a trial, and why another is not.
func (s *source) acting(after, last int) (found []*statement, skip string) {
	for _, st := range s.touched(after, last) {
		if s.isTest(s.tokens[st.start].line) {
			continue
		}
		if reason := s.skip(st); reason == "" {
			found = append(found, st)
		} else {
			skip = cmp.Or(skip, reason)
		}
	}
	return found, skip
}

func (s *source) behaviours(statements []*statement) (all []string) {
	for _, st := range statements {
		depth := 0
		for around := st.parent; around != nil && around.role != container; around = around.parent {
			depth++
		}
		all = append(all, fmt.Sprint(depth, " ", s.behaviour(st)))
	}
	return all
}

func (c *change) split(d lcs.Diff) []abi.Hunk {
	whole := abi.Hunk{Path: c.path, Lines: abi.Lines{First: d.ReplStart + 1, Last: d.ReplEnd}, Mutants: []abi.Mutant{}}
	whole.Function = c.definition(whole.First)
	now, skip := c.acting(d.ReplStart, d.ReplEnd)
	before, oldSkip := c.old.acting(d.Start, d.End)
	before = slices.DeleteFunc(before, func(st *statement) bool { return c.isInRemovedDefinition(st, d) })
	oldCode := c.old.behaviours(before)
	if slices.Equal(c.behaviours(now), oldCode) {
		if c.isTest(whole.First) || c.isTest(whole.Last) || c.old.isTest(d.End) {
			return nil
		}
		whole.Skip = cmp.Or(skip, oldSkip, skipComment)
		if len(now) > 0 {
			whole.Skip = skipType
		}
		return []abi.Hunk{whole}
	}
	parts := c.parts(now, before)
	if len(parts) <= 1 && len(before) > 0 {
		if len(parts) == 1 {
			now = parts[0].statements
		}
		whole.Mutants, whole.Risk = c.mutants(part{statements: now}), c.risk(now)+1
		if !c.isRename(d) && !c.isMove(now, before) && !c.startsInComment(whole.First) {
			undo := abi.Edit{Lines: whole.Lines, Text: append([]string{}, c.old.lines[d.Start:d.End]...)}
			whole.Undo = &abi.Mutant{Description: "the change undone", Edits: []abi.Edit{undo}}
		}
		return []abi.Hunk{skipIfUntriable(whole)}
	}
	var hunks []abi.Hunk
	for _, p := range parts {
		h := abi.Hunk{Path: c.path, Lines: c.linesOf(p, whole.Lines), Mutants: c.mutants(p), Risk: c.risk(p.statements)}
		h.Function = c.definition(h.First)
		hunks = append(hunks, skipIfUntriable(h))
	}
	return hunks
}

// startsInComment is true where code was commented out, so that its old text would change nothing.
func (s *source) startsInComment(line int) bool {
	return slices.ContainsFunc(s.comments, func(comment abi.Lines) bool { return comment.First < line && line <= comment.Last })
}

// skipIfUntriable takes code outside any function, with nothing to alter or undo, for a declaration.
func skipIfUntriable(h abi.Hunk) abi.Hunk {
	if h.Undo == nil && len(h.Mutants) == 0 {
		h.Skip, h.Risk = skipType, 0
	}
	return h
}

// isInRemovedDefinition reports whether an old statement went with its whole definition, which nothing can call now.
func (c *change) isInRemovedDefinition(st *statement, d lcs.Diff) bool {
	for _, symbol := range c.old.symbols {
		isRemoved := symbol.First > d.Start && symbol.Last <= d.End && !c.newWords[symbol.Name]
		if isRemoved && holds(abi.Lines{First: symbol.First, Last: symbol.Last}, c.old.tokens[st.start].line) {
			return true
		}
	}
	return false
}

// parts sorts the statements that are new by their function or new branch.
func (c *change) parts(now, before []*statement) (parts []part) {
	old, oldBranches := map[string]int{}, 0
	for _, st := range before {
		old[c.old.behaviour(st)]++
		if st.role == branch {
			oldBranches++
		}
	}
	fresh, branches := map[*statement]bool{}, 0
	for _, st := range now {
		code := c.behaviour(st)
		old[code]--
		fresh[st] = old[code] < 0
		if st.role == branch {
			branches++
		}
	}
	for _, st := range now {
		if !fresh[st] {
			continue
		}
		head := st
		for head != nil && !c.isSignature(head) && (branches <= oldBranches || !fresh[head] || !c.standsAlone(head)) {
			head = head.parent
		}
		index := slices.IndexFunc(parts, func(p part) bool { return p.head == head })
		if index < 0 {
			index, parts = len(parts), append(parts, part{head: head})
		}
		parts[index].statements = append(parts[index].statements, st)
	}
	return parts
}

// standsAlone reports whether a statement is a branch that deserves a test of its own.
func (c *change) standsAlone(st *statement) bool {
	return st.role == branch && len(st.children) > 0 && !c.isPlumbing(st)
}

func (s *source) isPlumbing(st *statement) bool {
	return st != nil && st.role == branch && s.rules.matches(s.Plumbing, s.code(st.start, st.to))
}

func (c *change) linesOf(p part, within abi.Lines) abi.Lines {
	lines := c.span(p.statements[0])
	for _, st := range p.statements {
		lines.Last = max(lines.Last, c.span(st).Last)
	}
	if p.head != nil && c.isAdded(p.head.start) {
		lines = c.span(p.head)
	}
	return abi.Lines{First: max(lines.First, within.First), Last: min(lines.Last, within.Last)}
}

// isRename reports whether only names differ, each of which is gone from the file or new to it.
func (c *change) isRename(d lcs.Diff) bool {
	from, to := c.tokensOn(d.ReplStart, d.ReplEnd)
	oldFrom, oldTo := c.old.tokensOn(d.Start, d.End)
	if to-from != oldTo-oldFrom {
		return false
	}
	renamed := false
	for i := range to - from {
		now, before := c.tokens[from+i], c.old.tokens[oldFrom+i]
		if now.text == before.text {
			continue
		}
		isName := now.kind == lex.Word && !c.isLiteral(from+i) && c.at(from+i-1) != "."
		isDefined := c.at(from+i+1) != "(" || c.defines(now.text)
		if !isName || !isDefined || c.oldWords[now.text] || c.newWords[before.text] {
			return false
		}
		renamed = true
	}
	return renamed
}

func (s *source) defines(name string) bool {
	for _, symbol := range s.symbols {
		if symbol.Name == name {
			return true
		}
	}
	return false
}

// isMove reports whether deleted statements were all added elsewhere in the file.
func (c *change) isMove(now, before []*statement) bool {
	if len(now) > 0 {
		return false
	}
	added := map[string]bool{}
	for _, st := range c.changed(false) {
		added[c.behaviour(st)] = true
	}
	return !slices.ContainsFunc(before, func(st *statement) bool { return !added[c.old.behaviour(st)] })
}

// risk weighs decisions most, then results, then any other code in a function.
func (s *source) risk(statements []*statement) (risk int) {
	for _, st := range statements {
		switch {
		case s.isPlumbing(st), s.isPlumbing(st.parent):
		case st.role == branch, st.role == control:
			risk += 3
		case s.at(st.start) == "return":
			risk += 2
		case st.function() != nil:
			risk++
		}
	}
	return min(risk+1, 20)
}
