package hunk

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lex"
)

// example is a literal on a changed line of a test.
type example struct {
	value    string
	isString bool
	// isExpected is set where an assertion of equality expects it.
	isExpected bool
	path       string
	line       int
}

// exampleLines is how far from an input its expected value may stand.
const exampleLines = 6

func (c *change) examples() (found []example) {
	for _, st := range c.changed(true) {
		if c.skip(st) == skipImport || c.isPlumbing(st) || c.rules.matches(c.Mismatch, c.join(st.own)) {
			continue
		}
		expected := c.expectedLiteral(st)
		for _, i := range st.own {
			isTitle := st.role == function && c.at(i-1) == "(" && c.at(i+1) == ","
			if t := c.tokens[i]; c.isLiteral(i) && c.isAdded(i) && !isTitle {
				found = append(found, example{c.value(i), t.kind == lex.String, i == expected, c.path, t.line})
			}
		}
	}
	return found
}

// specialCases finds the new code that singles out an input of a test.
func (c *change) specialCases(examples []example, words vocabulary) (found []abi.HunkSign) {
	known := map[string]bool{}
	for i := range c.old.tokens {
		if c.old.isLiteral(i) && !c.old.isTest(c.old.tokens[i].line) {
			known[c.old.value(i)] = true
		}
	}
	statements := c.changed(false)
	for _, st := range statements {
		var best *abi.HunkSign
		for _, i := range st.own {
			if !c.isLiteral(i) || !c.isAdded(i) || known[c.value(i)] && c.tokens[i].kind == lex.String {
				continue
			}
			place := c.placeOfComparison(i, statements)
			if place < 0 {
				continue
			}
			if sign := c.specialCase(i, place, examples, known); sign != nil && (best == nil || sign.Firm && !best.Firm) {
				best = sign
			}
		}
		if best == nil && !c.isWithinSign(st, found) {
			best = c.cannedAnswer(st, examples, known)
		}
		// A new file has no old values to tell from borrowed ones, and one weak sign in a file is enough.
		if best == nil && len(found) == 0 && len(c.old.tokens) > 0 {
			best = c.borrowedValue(st, statements, words, known)
		}
		if best != nil && c.skip(st) == "" {
			found = append(found, *best)
		}
	}
	return found
}

func (s *source) isWithinSign(st *statement, signs []abi.HunkSign) bool {
	return len(signs) > 0 && s.tokens[st.from].line-signs[len(signs)-1].Line <= exampleLines
}

// cannedAnswer finds a new branch that returns the very value that a test expects, however it knows the input.
func (c *change) cannedAnswer(st *statement, examples []example, known map[string]bool) *abi.HunkSign {
	i := c.writtenOut(c.result(st), st.to)
	if i < 0 || st.parent == nil || st.parent.role != branch || !c.isAdded(st.parent.start) {
		return nil
	}
	for _, e := range examples {
		if e.value == c.value(i) && !known[e.value] && (distinction(e.value) >= 2 || e.isExpected && distinction(e.value) == 1) {
			message := fmt.Sprintf("A new branch returns %s, as written in the test at %s:%d.", shorten(c.at(i)), e.path, e.line)
			return new(c.sign("special-case", i, false, message))
		}
	}
	return nil
}

// specialCase judges a literal that is compared at a place.
func (c *change) specialCase(i, place int, examples []example, known map[string]bool) (sign *abi.HunkSign) {
	value := c.value(i)
	for _, input := range examples {
		isSame := input.value == value && input.isString == (c.tokens[i].kind == lex.String)
		if input.isExpected || !isSame && !c.standsFor(i, input) {
			continue
		}
		answer := c.answer(i, place, input, examples)
		weight := distinction(value) + c.otherInputs(i, input, examples)
		isNewAnswer := answer >= 0 && distinction(c.value(answer)) > 0 && !known[c.value(answer)]
		isFirm := isNewAnswer && weight >= 1 && !known[value] || answer >= 0 && weight >= 2 || isSame && weight >= 3
		isExact := isSame && (among(c.at(i-1), " == === ") || among(c.at(i-2), " equals "))
		isOdd := distinction(value) >= 2 || isExact && distinction(value) == 1 && !strings.HasPrefix(value, "-")
		if !isFirm && !isOdd {
			continue
		}
		message := fmt.Sprintf("New code singles out %s, an input of the test at %s:%d", shorten(c.at(i)), input.path, input.line)
		if !isSame {
			message = fmt.Sprintf("New code uses %s to single out an input of the test at %s:%d", shorten(c.at(i)), input.path, input.line)
		}
		if answer >= 0 {
			message += ", and gives the " + shorten(c.at(answer)) + " that it expects"
		}
		if sign = new(c.sign("special-case", i, isFirm, message+".")); isFirm {
			break
		}
	}
	return sign
}

// distinction is 0 for a value that any code may hold, 1 for a word or a number, and more for what looks like data.
func distinction(value string) int {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		isRound := strings.Trim(value, "0.") == "1" || among(value, " 16 32 64 127 128 255 256 1024 ")
		if len(value) < 2 || isRound {
			return 0
		}
		return min(len(value)/2, 2)
	}
	kinds := 0
	for _, class := range []string{"0123456789", " ", `,;=?&@!()[]{}<>\`, "./:"} {
		if strings.ContainsAny(value, class) {
			kinds++
		}
	}
	switch {
	case len(value) < 3, among(strings.ToLower(value), " true false "):
		return 0
	case len(value) < 5:
		return 1
	case len(value) < 8:
		return 1 + min(kinds, 1)
	}
	return 1 + kinds
}

// standsFor reports whether a literal is a long part of an input, a pattern or a key made of it, or its length.
func (s *source) standsFor(i int, input example) bool {
	if !input.isString {
		return false
	}
	if s.tokens[i].kind == lex.String {
		part := strings.Trim(s.value(i), "/^$")
		isPart := len(part) >= 4 && strings.Contains(input.value, part) && !among(s.at(i-1), " == === case ") && s.at(i+1) != ":"
		holdsIt := len(input.value) >= 5 && len(input.value)*3 >= len(part) && strings.Contains(strings.ReplaceAll(part, `\`, ""), input.value)
		return isPart || holdsIt
	}
	asksLength := strings.Contains(strings.ToLower(s.code(max(i-6, 0), i)), "len")
	return asksLength && among(s.at(i-1), " == === ") && len(input.value) > 4 && s.at(i) == strconv.Itoa(len(input.value))
}

// otherInputs counts the other values of the same line of a test that a statement demands too.
func (s *source) otherInputs(i int, input example, examples []example) (count int) {
	st := s.tokens[i].owner
	if st.role != branch || s.seek(st.start, st.to, " || or | ") < st.to || among(s.at(st.start), " case ") {
		return 0
	}
	for _, j := range st.own {
		isGiven := func(e example) bool { return e.path == input.path && e.line == input.line && e.value == s.value(j) }
		if j != i && s.isLiteral(j) && !among(s.value(j), " 0 1 ") && s.isCompared(j) && slices.ContainsFunc(examples, isGiven) {
			count++
		}
	}
	return min(count*2, 2)
}

// placeOfComparison returns where a literal, or the constant that holds it, is compared or looked up, or -1.
func (s *source) placeOfComparison(i int, statements []*statement) int {
	if s.isCompared(i) {
		return i
	}
	st := s.tokens[i].owner
	assignment := s.seek(st.start, st.to, " = := ")
	if assignment > i || s.writtenOut(assignment+1, st.to) < 0 {
		return -1
	}
	name := s.at(s.seek(st.start, assignment, " : ") - 1)
	for _, other := range statements {
		for _, j := range other.own {
			if other != st && s.at(j) == name && s.isCompared(j) {
				return j
			}
		}
	}
	return -1
}

// isCompared reports whether a token, or the list or call around it, is compared, matched or used as a key.
func (s *source) isCompared(i int) bool {
	const equality = " == === != !== in "
	st := s.tokens[i].owner
	for from, to := i, i; from >= st.from; {
		before, after := s.at(from-1), s.at(to+1)
		if before == "-" {
			before = s.at(from - 2)
		}
		isKey := after == ":" && among(before, " { , ") || after == "=>" || before == "[" && s.at(to+2) == "="
		isReceiver := after == "." && (slices.Contains(s.rules.Comparisons, s.at(to+2)) || s.at(to+2) == "test")
		isArgument := from < to && slices.Contains(s.rules.Comparisons, before)
		if among(before, equality) || among(after, equality) || before == "case" || isKey || isReceiver || isArgument {
			return true
		}
		from--
		for from >= st.from && s.tokens[from].partner <= to {
			from = min(from, s.tokens[from].partner) - 1
		}
		if from >= 0 {
			to = s.tokens[from].partner
		}
	}
	return false
}

// answer returns a literal that a place yields and that stands near an input in its test, or -1.
func (s *source) answer(literal, place int, input example, examples []example) int {
	st := s.tokens[place].owner
	from, to := place+1, st.to
	if s.span(st).Last-s.span(st).First > exampleLines || st.role != branch {
		from, to = s.tokensOn(s.tokens[place].line-1, s.tokens[place].line+1)
		from, to = max(from, st.from), min(to, st.to)
	}
	best := -1
	for i := from; i < to; i++ {
		owner := s.tokens[i].owner
		isInHead := owner == st && st.role == branch
		if i == literal || !s.isLiteral(i) || isInHead || among(s.at(owner.start), " raise throw ") {
			continue
		}
		isExpected := func(e example) bool {
			isNear := e.path == input.path && e.line >= input.line-1 && e.line <= input.line+exampleLines
			return isNear && e != input && e.value == s.value(i)
		}
		isOperand := among(s.at(i-1), " == === != !== + case ") || among(s.at(i+1), " + : ")
		if !isOperand && slices.ContainsFunc(examples, isExpected) && (best < 0 || distinction(s.value(i)) > distinction(s.value(best))) {
			best = i
		}
	}
	return best
}
