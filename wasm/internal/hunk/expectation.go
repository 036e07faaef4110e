package hunk

import (
	"slices"
	"sort"

	"example.com/runner/wasm/abi"
)

// mayPassAnyway are the words of a test that may be skipped, end early, or be meant to fail.
const mayPassAnyway = " skip skipif skipIf skipTest Skip Skipf SkipNow xfail expectedFailure should_panic fails failing " +
	"return recover assumeTrue assumeFalse importorskip todo ignore Disabled "

func (c *change) expectations() (found []abi.Expectation) {
	for _, test := range c.detail.Tests {
		from, to := c.tokensOn(test.First-1, test.Last)
		isDoubtful := slices.ContainsFunc(c.tokens[from:to], func(t token) bool { return among(t.text, mayPassAnyway) })
		if isDoubtful || !slices.Contains(c.added[test.First:test.Last+1], true) {
			continue
		}
		var literals []int
		for _, st := range c.touched(test.First-1, test.Last) {
			if i := c.expectedLiteral(st); i >= 0 && c.alwaysRuns(st, from) && !slices.Contains(literals, i) {
				literals = append(literals, i)
			}
		}
		if len(literals) == 0 {
			continue
		}
		sort.Ints(literals)
		var replacements []replacement
		for _, i := range literals {
			replacements = append(replacements, replacement{i, i + 1, c.altered(i)})
		}
		mutant := c.mutant("the expected values from line %d altered", replacements...)
		found = append(found, abi.Expectation{Path: c.path, Test: test, Line: c.tokens[literals[0]].line, Mutant: mutant})
	}
	return found
}

// alwaysRuns reports whether a statement lies in the very body of the test that starts at a token, or of a subtest.
func (s *source) alwaysRuns(st *statement, test int) bool {
	around := st.parent
	for around != nil && around.from > test && s.at(around.start+1) == "." && s.at(around.start+2) == "Run" {
		around = around.parent
	}
	return around != nil && around.role == function && (around.parent == nil || around.parent.from < test)
}

// expectedLiteral returns the literal that a statement asserts a value to equal, or -1.
func (s *source) expectedLiteral(st *statement) int {
	for _, side := range s.sides(st) {
		if i := s.writtenOut(side[0], side[1]); i >= 0 {
			return i
		}
		if side[1]-side[0] == 1 && among(s.at(side[0]), " want expected ") {
			return s.soleValue(st, side[0])
		}
	}
	return -1
}

// sides returns the bounds of what an assertion of equality compares, the likelier expected one first.
func (s *source) sides(st *statement) [][2]int {
	from, to := s.condition(st)
	switch {
	case s.at(st.start) == s.Assert:
		return s.operands(st.start+1, s.seek(st.start, st.to, " , "), " == ")
	case s.at(st.start) == "if" && len(st.children) > 0 && s.rules.matches(s.Mismatch, s.join(st.children[0].own)):
		return s.operands(from, to, " != ")
	case st.role != simple || s.seek(st.start, st.to, " not = := => -> && || ? ") < st.to:
		return nil
	}
	for i := st.start; i < st.to-1; i = s.after(i) {
		open := i + 1
		if s.at(open) == "!" {
			open++
		}
		if s.at(open) == "(" && slices.Contains(s.rules.Equalities, s.at(i)) {
			return s.compared(open)
		}
	}
	return nil
}

func (s *source) operands(from, to int, operator string) [][2]int {
	i := s.seek(from, to, operator)
	if i == to || s.seek(from, to, " or not if && || ") < to {
		return nil
	}
	return [][2]int{{i + 1, s.seek(i, to, " and ")}}
}

// compared returns the arguments of an assertion, less the test's handle and any message.
func (s *source) compared(open int) (arguments [][2]int) {
	end, most := s.tokens[open].partner, 2
	if s.at(open-2) == "." && s.at(open-3) == ")" {
		most = 1
	}
	for i := open + 1; i < end; {
		comma := s.seek(i, end, " , ")
		if i > open+1 || s.code(i, comma) != "t" || s.Mismatch == "" {
			arguments = append(arguments, [2]int{i, comma})
		}
		i = comma + 1
	}
	if len(arguments) > 2 && s.tokens[arguments[0][0]].text[0] == '"' && s.Mismatch == "" {
		return nil // JUnit 4 puts the message first
	}
	return arguments[:min(most, len(arguments))]
}

// soleValue returns the literal of a variable that an assertion uses and no other code does, or -1.
func (s *source) soleValue(assertion *statement, use int) int {
	if assertion.parent == nil {
		return -1
	}
	literal := -1
	for i := assertion.parent.from; i < assertion.parent.to; i++ {
		owner := s.tokens[i].owner
		switch {
		case s.at(i) != s.at(use), i == use, owner.parent == assertion:
		case i < use && literal < 0 && among(s.at(i+1), " = := ") && s.at(i-1) != ",":
			literal = s.writtenOut(i+2, s.seek(i, owner.to, " ; "))
		default:
			return -1
		}
	}
	return literal
}
