package hunk

import (
	"fmt"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lex"
)

// mostMutants leaves room for one more, which always fails.
const mostMutants = 2

// replacement puts text in place of the tokens within two bounds.
type replacement struct {
	from, to int
	text     string
}

// mutant makes one edit of replacements that are in the order of the text.
func (s *source) mutant(description string, replacements ...replacement) abi.Mutant {
	first, last := s.tokens[replacements[0].from], s.tokens[replacements[len(replacements)-1].to-1]
	text, at := s.indent(replacements[0].from), first.start
	for _, r := range replacements {
		text += s.text[at:s.tokens[r.from].start] + r.text
		at = s.tokens[r.to-1].end
	}
	rest, _, _ := strings.Cut(s.text[at:], "\n")
	edit := abi.Edit{Lines: abi.Lines{First: first.line, Last: last.lastLine}, Text: strings.Split(text+rest, "\n")}
	return abi.Mutant{Description: fmt.Sprintf(description, first.line), Edits: []abi.Edit{edit}}
}

func (s *source) wrap(description, template string, from, to int) []abi.Mutant {
	if from >= to || template == "" {
		return nil
	}
	text := strings.Replace(template, "%s", s.text[s.tokens[from].start:s.tokens[to-1].end], 1)
	return []abi.Mutant{s.mutant(description, replacement{from, to, text})}
}

func (c *change) mutants(p part) []abi.Mutant {
	found := []abi.Mutant{}
	if c.Fail == "" {
		return found
	}
	isBranch := p.head != nil && p.head.role == branch
	if isBranch && !c.mayBeShortcut(p.head) {
		from, to := c.condition(p.head)
		found = append(found, c.wrap("the condition at line %d made false", c.Never, from, to)...)
	}
	for _, mutate := range []func(*statement) []abi.Mutant{c.negate, c.alterResult, c.swapOperator, c.drop, c.alterValue} {
		for _, st := range p.statements {
			if len(found) < mostMutants && (st != p.head || !isBranch) && !c.isPlumbing(st.parent) {
				found = append(found, mutate(st)...)
			}
		}
	}
	for _, st := range p.statements {
		if failure := c.fail(st, isBranch && st == p.head); failure != nil {
			return append(found, failure...)
		}
	}
	return found
}

// emptiness matches a condition that asks whether there is nothing to do.
const emptiness = `(?i)empty|(len|length|size)\b.*(==0|<1|<2|<=1)|==""|^(!|not )`

// mayBeShortcut reports whether a branch returns early with what the code after it may give too.
func (s *source) mayBeShortcut(st *statement) bool {
	if len(st.children) != 1 || s.at(st.children[0].start) != "return" {
		return false
	}
	code := s.code(st.children[0].from, st.children[0].to)
	return !strings.Contains(strings.ToLower(code), "err") && s.rules.matches(emptiness, s.code(s.condition(st)))
}

func (s *source) negate(st *statement) []abi.Mutant {
	from, to := s.condition(st)
	if to-from == 1 && s.isLiteral(from) {
		return nil
	}
	return s.wrap("the condition at line %d negated", s.Negate, from, to)
}

// result returns where the value that a statement returns starts, or the statement's end.
func (s *source) result(st *statement) int {
	if s.at(st.start) == "return" {
		return st.start + 1
	}
	isLast := st.parent != nil && st.parent.children[len(st.parent.children)-1] == st
	if s.Expressions && st.role == simple && isLast && s.at(st.to-1) != ";" {
		return st.start
	}
	return st.to
}

func (s *source) alterLiteral(i int) []abi.Mutant {
	if i < 0 {
		return nil
	}
	return []abi.Mutant{s.mutant("the value at line %d altered", replacement{i, i + 1, s.altered(i)})}
}

func (s *source) alterResult(st *statement) []abi.Mutant {
	from := s.result(st)
	if s.seek(from, st.to, " , ") < st.to {
		return nil // callers often ignore one of several results
	}
	return s.alterLiteral(s.writtenOut(from, st.to))
}

// alterValue alters a field's or a constant's literal. A local variable's is often overwritten before it is read.
func (c *change) alterValue(st *statement) []abi.Mutant {
	assignment := c.seek(st.start, st.to, " = ")
	if st.function() == nil {
		for _, i := range slices.Backward(st.own) {
			if among(c.at(i-1), " = : , [ { ") && c.at(i+1) != ":" && c.isAdded(i) && c.altered(i) != "" && !c.isTypeOrIndex(st, i) {
				return c.alterLiteral(i)
			}
		}
	}
	if st.role != simple || c.at(assignment-2) != "." {
		return nil
	}
	return c.alterLiteral(c.writtenOut(assignment+1, st.to))
}

func (s *source) isTypeOrIndex(st *statement, i int) bool {
	isGroup := s.at(st.start+1) == "("
	return !isGroup && i < s.seek(st.start, st.to, " = ")
}

var opposites = map[string]string{
	"==": "!=", "!=": "==", "===": "!==", "!==": "===", "<=": ">", ">=": "<",
}

// swapOperator inverts the one comparison that makes a returned value.
func (s *source) swapOperator(st *statement) []abi.Mutant {
	from := s.result(st)
	i := s.seek(from, st.to, " == != === !== <= >= ")
	if i >= st.to || s.seek(from, st.to, " && || and or ") < st.to {
		return nil
	}
	return []abi.Mutant{s.mutant("the comparison at line %d inverted", replacement{i, i + 1, opposites[s.at(i)]})}
}

// drop keeps a call, a throw or an update from running.
func (s *source) drop(st *statement) []abi.Mutant {
	word := s.at(st.start)
	isPlain := st.role == simple && st.function() != nil && !st.bare && s.startsLine(st.from) && s.result(st) == st.to
	if !isPlain || s.tokens[st.start].kind != lex.Word || among(word, " return defer assert debug_assert var let const ") {
		return nil
	}
	operator := s.seek(st.start, st.to, " = := += -= |= ++ -- ")
	// A compiler may demand that a path ends, or that a constructor sets a field.
	if !s.Annotations && (among(word, " throw panic unreachable ") || word == "this" && s.at(operator) == "=") {
		return nil
	}
	isCall := operator == st.to && s.seek(st.start, st.to, " ( ") < st.to
	isUpdate := operator < st.to && (!among(s.at(operator), " = := ") || s.at(operator-2) == "." || s.at(operator-1) == "]")
	if !isCall && !isUpdate {
		return nil
	}
	return s.wrap("the statement at line %d dropped", s.Drop, st.from, st.to)
}

// fail makes the code fail where a statement is reached or, with inside, where its body is.
func (s *source) fail(st *statement, inside bool) []abi.Mutant {
	const description = "a failure put at line %d"
	followsAnother := among(s.at(st.start), " else elif catch except finally case default ") && st.role != simple
	isArm := st.parent != nil && st.parent.role == choice
	if inside || followsAnother || isArm || s.isSignature(st) {
		for _, child := range st.children {
			if failure := s.fail(child, false); failure != nil && !s.isInert(child) {
				return failure
			}
		}
		return nil
	}
	if st.function() == nil || st.parent == nil || st.parent.role == container {
		return s.wrap(description, s.FailValue, s.seek(st.start, st.to, " => ")+1, s.seek(st.start, st.to, " ; "))
	}
	switch {
	case st.bare:
		return s.wrap(description, "{ "+s.Fail+"%s }", st.from, st.to)
	case s.Indented && s.startsLine(st.from):
		return s.wrap(description, s.Fail+"\n"+s.indent(st.from)+"%s", st.from, st.from+1)
	case s.Indented:
		return s.wrap(description, s.Fail+"; %s", st.from, st.from+1)
	}
	return s.wrap(description, s.Fail+"%s", st.from, st.from+1)
}
