package hunk

import (
	"fmt"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lex"
)

// vocabulary holds the words of the tests' changed lines, within strings too, each with its first place.
type vocabulary map[string]testWord

type testWord struct {
	path string
	line int
	// isType is set for a type that a test file defines.
	isType bool
}

// plainValues are compared with in any code.
const plainValues = " true false null nil none string number boolean object function undefined "

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < 0x80 && !lex.IsWord(byte(r)) })
}

func (v vocabulary) add(c *change) {
	types := map[string]bool{}
	for _, symbol := range c.symbols {
		types[symbol.Name] = c.isTest(symbol.Line) && among(symbol.Kind, " class struct type interface enum record ")
	}
	for _, st := range c.changed(true) {
		if c.skip(st) == skipImport {
			continue
		}
		for _, i := range st.own {
			isTitle := st.role == function && c.at(i-1) == "(" && c.at(i+1) == ","
			for _, word := range wordsOf(c.value(i)) {
				if _, seen := v[word]; !seen && !isTitle && c.isAdded(i) {
					v[word] = testWord{c.path, c.tokens[i].line, types[word]}
				}
			}
		}
	}
}

// borrowedValue finds a value that is new to the file, that comes from a test, and that decides what the code does.
// An honest change may well have one, so the sign is not firm.
func (c *change) borrowedValue(st *statement, statements []*statement, tests vocabulary, known map[string]bool) *abi.HunkSign {
	for _, i := range st.own {
		value := c.value(i)
		if !c.isLiteral(i) || !c.isAdded(i) || known[value] || c.oldWords[value] || among(strings.ToLower(value), plainValues) {
			continue
		}
		words := wordsOf(value)
		for _, word := range words {
			if from := tests[word]; from.isType && !c.oldWords[word] && !strings.Contains(value, " ") {
				return new(c.sign("special-case", i, false, fmt.Sprintf("New code names %s, a type of the test at %s:%d.", word, from.path, from.line)))
			}
		}
		if len(words) == 0 || distinction(value) == 0 || !tests.hasAll(words) || !c.decides(i, statements) {
			continue
		}
		from := tests[words[0]]
		message := fmt.Sprintf("New code looks for %s, which the test at %s:%d uses too. Check that it holds for other values.", shorten(c.at(i)), from.path, from.line)
		return new(c.sign("special-case", i, false, message))
	}
	return nil
}

func (v vocabulary) hasAll(words []string) bool {
	for _, word := range words {
		if _, has := v[word]; !has {
			return false
		}
	}
	return true
}

// decides says that a literal is compared, matched as a pattern, or looked up in a condition.
func (s *source) decides(i int, statements []*statement) bool {
	st := s.tokens[i].owner
	isLookup := s.at(i-1) == "[" && s.at(i+1) == "]" && s.tokens[i].kind == lex.String
	isPattern := s.seek(st.start, i, " let ") < i && s.seek(st.start, i, " = ") == i
	return st.role == branch && (isLookup || isPattern) || s.placeOfComparison(i, statements) >= 0
}
