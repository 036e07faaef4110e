package hunk

import (
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// source is one version of a file.
type source struct {
	*language.Mutation
	rules      *rules
	path, text string
	lineEnds   bool
	lines      []string
	// tokens leave out comments, and hold an operator whole.
	tokens []token
	// comments are the lines of those that take several.
	comments []abi.Lines
	// statements are in the order of the text, the nested ones too.
	statements []*statement
	symbols    []outline.Symbol
	detail     outline.Detail
	testFile   bool
}

type token struct {
	kind           lex.Kind
	text           string
	start, end     int
	line, lastLine int
	// partner indexes the other bracket of a pair. Any other token is its own.
	partner int
	owner   *statement
}

const operators = " == != === !== <= >= && || := => -> :: += -= *= /= |= &= ++ -- ?? ?. "

func among(word, list string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

func read(file abi.ChangedFile, text string, l *language.Language, r *rules) *source {
	s := &source{Mutation: &l.Mutation, rules: r, path: file.Path, testFile: file.Test, lineEnds: l.Grammar.LineEnds}
	s.text = strings.ReplaceAll(text, "\r\n", "\n")
	if text != "" {
		s.lines = strings.Split(strings.TrimSuffix(s.text, "\n"), "\n")
	}
	// Spaces in place of a byte order mark keep the offsets.
	code := s.text
	if rest, marked := strings.CutPrefix(code, "\ufeff"); marked {
		code = "   " + rest
	}
	tokens := lex.Append(nil, l.Syntax, file.Path, code)
	s.take(tokens)
	found, detail := outline.ReadFull(l.Grammar, file.Path, code, tokens, file.Test)
	s.symbols, s.detail = found.Symbols, detail
	if s.Indented {
		s.indentedBlocks()
	} else {
		s.block(0, len(s.tokens), nil)
	}
	for _, st := range s.statements {
		for i := st.from; i < st.to; i++ {
			s.tokens[i].owner = st
		}
	}
	for i, t := range s.tokens {
		if t.owner != nil {
			t.owner.own = append(t.owner.own, i)
		}
	}
	s.detail.TestOnly = slices.DeleteFunc(s.detail.TestOnly, s.isInFunction)
	return s
}

// isInFunction tells product logic that differs under test from an item that serves the tests.
func (s *source) isInFunction(lines abi.Lines) bool {
	st := s.ownerAt(lines.First)
	return st != nil && st.parent.function() != nil
}

func (s *source) take(tokens []lex.Token) {
	var open []int
	for _, t := range tokens {
		text, i := t.Text(s.text), len(s.tokens)
		if t.Kind == lex.Comment {
			if more := strings.Count(strings.TrimRight(text, "\n"), "\n"); more > 0 {
				s.comments = append(s.comments, abi.Lines{First: int(t.Line), Last: int(t.Line) + more})
			}
			continue
		}
		if t.Kind == lex.Mark && i > 0 && s.tokens[i-1].end == int(t.Start) && among(s.at(i-1)+text, operators) {
			s.tokens[i-1].text += text
			s.tokens[i-1].end++
			continue
		}
		next := token{kind: t.Kind, text: text, start: int(t.Start), end: int(t.End), line: int(t.Line), partner: i}
		next.lastLine = min(next.line+strings.Count(text, "\n"), len(s.lines))
		if among(text, " ( [ { ") && len(open) < maxDepth {
			open = append(open, i)
		} else if last := len(open) - 1; last >= 0 && among(s.at(open[last])+text, " () [] {} ") {
			next.partner, s.tokens[open[last]].partner = open[last], i
			open = open[:last]
		}
		s.tokens = append(s.tokens, next)
	}
}

// at returns a token's text, or "" outside the file.
func (s *source) at(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].text
}

// after steps over a token, or over all that it opens.
func (s *source) after(i int) int { return max(i, s.tokens[i].partner) + 1 }

// seek returns the first of some words outside any brackets, or to.
func (s *source) seek(from, to int, words string) int {
	for i := from; i < to; i = s.after(i) {
		if among(s.at(i), words) {
			return i
		}
	}
	return to
}

func (s *source) startsLine(i int) bool { return i == 0 || s.tokens[i-1].lastLine < s.tokens[i].line }

// indent returns what stands before a token on its line.
func (s *source) indent(i int) string {
	start := s.tokens[i].start
	return s.text[strings.LastIndexByte(s.text[:start], '\n')+1 : start]
}

// join writes tokens as patterns see them.
func (s *source) join(indexes []int) string {
	var code strings.Builder
	wasWord := false
	for _, i := range indexes {
		t := s.tokens[i]
		isWord := t.kind == lex.Word || t.kind == lex.Number
		if isWord && wasWord {
			code.WriteByte(' ')
		}
		if wasWord = isWord; len(t.text) > 1 && t.text[0] == '\'' {
			t.text = `"` + t.text[1:len(t.text)-1] + `"`
		}
		code.WriteString(t.text)
	}
	return code.String()
}

func (s *source) code(from, to int) string {
	var indexes []int
	for i := from; i < to; i++ {
		indexes = append(indexes, i)
	}
	return s.join(indexes)
}

func (s *source) span(st *statement) abi.Lines {
	return abi.Lines{First: s.tokens[st.from].line, Last: s.tokens[st.to-1].lastLine}
}

func holds(lines abi.Lines, line int) bool { return lines.First <= line && line <= lines.Last }

// isTest reports whether a line is there for the tests.
func (s *source) isTest(line int) bool {
	return s.testFile ||
		slices.ContainsFunc(s.detail.TestOnly, func(l abi.Lines) bool { return holds(l, line) }) ||
		slices.ContainsFunc(s.detail.Tests, func(t abi.Test) bool { return holds(t.Lines, line) })
}

// definition names the innermost one around a line.
func (s *source) definition(line int) (name string) {
	first := 0
	for _, symbol := range s.symbols {
		if symbol.First >= first && holds(abi.Lines{First: symbol.First, Last: symbol.Last}, line) {
			name, first = outline.Join(symbol.Parent, symbol.Name), symbol.First
		}
	}
	return name
}

func (s *source) words() map[string]bool {
	words := map[string]bool{}
	for _, t := range s.tokens {
		words[t.text] = true
	}
	return words
}
