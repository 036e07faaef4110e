package layout

import (
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lex"
)

// operators are the pairs of marks that mean something else, in some language, with a space between them.
const operators = " ++ -- ** // && || ?? :: .. << >> == != <= >= += -= *= /= %= &= |= ^= := ?= ~= @= " +
	"-> <- => =~ !~ !! ?. ?: .* &^ |> <> ## "

type stripper struct {
	*Rules
	File
	lines [][]byte
	// line indexes the line on which the last code ended.
	line int
	gap  Gap
}

// Strip returns the code of each line, and the places of the documentation that can run.
func Strip(rules *Rules, text string, tokens []lex.Token) (code []string, docs []abi.Lines) {
	s := &stripper{Rules: rules, File: File{text, tokens, make([]Role, len(tokens))}}
	s.lines = make([][]byte, strings.Count(text, "\n")+1)
	s.classify()
	end, line, spaced := 0, 0, false
	for i, token := range tokens {
		start := max(end, int(token.Start))
		s.markup(text[end:start], line)
		spaced = spaced || start > end || s.Roles[i] != Code
		end, line = max(end, int(token.End)), s.LastLine(i)-1
		switch s.Roles[i] {
		case Code:
			s.token(i, spaced)
			spaced = false
		case Doc:
			docs = extend(docs, int(token.Line), s.LastLine(i))
		case Comment:
		}
	}
	s.markup(text[end:], line)
	s.separate("", true, true)

	code = make([]string, len(s.lines))
	for i := range code {
		code[i] = string(s.lines[i])
	}
	if text == "" || text[len(text)-1] == '\n' {
		code = code[:len(code)-1]
	}
	return code, docs
}

func (s *stripper) classify() {
	for i := range s.Tokens {
		if s.IsComment(i) && !s.isDirective(i) {
			s.Roles[i] = Comment
		}
	}
	if s.Classify != nil {
		s.Classify(&s.File)
	}
}

func (s *stripper) isDirective(i int) bool {
	comment := s.At(i)
	return s.Tokens[i].Start == 0 && strings.HasPrefix(comment, "#!") ||
		slices.ContainsFunc(s.Directives, func(start string) bool { return strings.HasPrefix(comment, start) }) ||
		slices.ContainsFunc(s.Pragmas, func(pragma string) bool { return strings.Contains(comment, pragma) })
}

// extend adds lines to the last range if they follow it, and otherwise starts one.
func extend(ranges []abi.Lines, first, last int) []abi.Lines {
	if n := len(ranges) - 1; n >= 0 && ranges[n].Last+1 >= first {
		ranges[n].Last = last
		return ranges
	}
	return append(ranges, abi.Lines{First: first, Last: last})
}

// markup keeps, byte for byte, any text that the lexer passed over, such as that between JSX tags.
func (s *stripper) markup(text string, line int) {
	if strings.TrimSpace(text) != "" {
		s.separate(text, true, false)
		s.write(text, line)
	}
}

func (s *stripper) token(i int, spaced bool) {
	token, text := s.Tokens[i], s.At(i)
	line := int(token.Line) - 1
	if s.gap.Before == "" || s.separate(text, spaced, line > s.line) {
		s.gap.First = text
		if s.Indented && token.Kind != lex.Comment {
			s.write(s.indentation(int(token.Start)), line)
		}
	}
	if token.Kind == lex.Comment {
		text = strings.TrimRight(text, " \t")
	}
	s.write(text, line)
	switch text {
	case "(", "[", "{":
		s.gap.Depth++
	case ")", "]", "}":
		s.gap.Depth = max(0, s.gap.Depth-1)
	}
}

func (s *stripper) indentation(at int) string {
	line := s.Text[strings.LastIndexByte(s.Text[:at], '\n')+1 : at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// separate ends the last token with a space, with a tab if it must touch the next, or with a line break.
// It reports whether it was a line break.
func (s *stripper) separate(next string, spaced, broken bool) bool {
	g := &s.gap
	if g.Before == "" {
		return false
	}
	g.After, g.Break = next, broken
	matters := s.Matters != nil && s.Matters(*g)
	separator := byte(' ')
	switch {
	case matters && broken:
		separator = '\n'
	case !spaced && (matters || joins(g.Before, next)):
		separator = '\t'
	}
	s.lines[s.line] = append(s.lines[s.line], separator)
	return separator == '\n'
}

// joins reports whether two tokens that touch are one: an operator, or a string with its prefix.
func joins(before, after string) bool {
	if len(before) == 1 && len(after) == 1 {
		return strings.Contains(operators, " "+before+after+" ")
	}
	return len(before) <= 2 && lex.IsLetter(before[0]) && strings.HasPrefix(after, `"`)
}

func (s *stripper) write(text string, line int) {
	s.gap.Before = text
	for part := range strings.Lines(text) {
		s.lines[line] = append(s.lines[line], part...)
		s.line = line
		line++
	}
}
