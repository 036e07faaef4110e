package outline

import (
	"strings"
	"sync"

	"example.com/runner/wasm/internal/lex"
)

// MaxNesting bounds namespaces and groups inside each other.
const MaxNesting = 32

// maxParts bounds the parts of one name.
const maxParts = 32

// A Token is one that is not a comment.
type Token struct {
	Start, End, Line int32
	// source indexes the lexer's tokens, and Last the closer of a bracket, or else the token itself.
	source, Last int32
	Kind         lex.Kind
	// Mark is the byte of a mark, or else 0.
	Mark byte
}

// Reader is the state of outlining one file. Its methods take indexes of Code.
type Reader struct {
	File
	Path, Text string
	// Tokens are the lexer's, and Code those of them that are not comments.
	Tokens []lex.Token
	Code   []Token
	// Seen holds the names that are in Refs, or that must stay out of it.
	Seen map[string]bool
	// Full is set under [ReadFull]. Only then are Spans, one for each symbol, and Detail filled in.
	Full  bool
	Spans []Span
	Detail
	// TestFile is set if the path is that of a test file. A name alone makes a test only in one.
	TestFile bool

	grammar *Grammar
}

// Span says where a symbol's attributes and modifiers start, where they end, and where its name is.
type Span struct{ Start, At, Name int }

var readers = sync.Pool{New: func() any { return new(Reader) }}

func newReader(g *Grammar, file, text string, tokens []lex.Token) *Reader {
	r := readers.Get().(*Reader)
	code := r.Code[:0]
	if cap(code) < len(tokens) {
		code = make([]Token, 0, len(tokens)*2)
	}
	var open []int32
	for i, t := range tokens {
		if t.Kind == lex.Comment {
			continue
		}
		at, mark := int32(len(code)), byte(0)
		if t.Kind == lex.Mark {
			switch mark = text[t.Start]; mark {
			case '(', '[', '{':
				open = append(open, at)
			case ')', ']', '}':
				if last := len(open) - 1; last >= 0 {
					code[open[last]].Last, open = at, open[:last]
				}
			}
		}
		code = append(code, Token{t.Start, t.End, t.Line, int32(i), at, t.Kind, mark})
	}
	*r = Reader{grammar: g, Path: file, Text: text, Tokens: tokens, Code: code, Seen: map[string]bool{}}
	return r
}

func (r *Reader) release() {
	*r = Reader{Code: r.Code}
	readers.Put(r)
}

// The accessors take any index, so that a look ahead or back needs no check. Most are kept
// out of line, because a copy at each of their many calls would swell the module.

// Is reports whether a token is of a kind.
func (r *Reader) Is(i int, kind lex.Kind) bool {
	return uint(i) < uint(len(r.Code)) && r.Code[i].Kind == kind
}

// Word returns the text of a word, or "".
//
//go:noinline
func (r *Reader) Word(i int) string {
	if !r.Is(i, lex.Word) {
		return ""
	}
	return r.Text[r.Code[i].Start:r.Code[i].End]
}

// Mark returns the byte of a mark, or 0.
func (r *Reader) Mark(i int) byte {
	if uint(i) < uint(len(r.Code)) {
		return r.Code[i].Mark
	}
	return 0
}

// MarkIn reports whether a token is one of the marks.
//
//go:noinline
func (r *Reader) MarkIn(i int, marks string) bool { return strings.IndexByte(marks, r.Mark(i)) >= 0 }

// Line returns the line on which a token starts, or 0.
//
//go:noinline
func (r *Reader) Line(i int) int {
	if uint(i) < uint(len(r.Code)) {
		return int(r.Code[i].Line)
	}
	return 0
}

// Next steps over a token, or over a whole group in brackets.
//
//go:noinline
func (r *Reader) Next(i int) int {
	if uint(i) < uint(len(r.Code)) {
		return int(r.Code[i].Last) + 1
	}
	return i + 1
}

// StartsLine reports whether the token before starts on another line.
//
//go:noinline
func (r *Reader) StartsLine(i int) bool { return r.Line(i) != r.Line(i-1) }

// Indent is the column of a token that starts its line.
//
//go:noinline
func (r *Reader) Indent(i int) int {
	start := int(r.Code[i].Start)
	return start - strings.LastIndexByte(r.Text[:start], '\n') - 1
}

// Literal returns what a string holds, or "" if code is spliced into it.
func (r *Reader) Literal(i int) string {
	if !r.Is(i, lex.String) {
		return ""
	}
	text := r.Text[r.Code[i].Start:r.Code[i].End]
	if len(text) < 2 || strings.IndexByte("\"'`", text[0]) < 0 || strings.Contains(text, "${") || strings.Contains(text, "#{") {
		return ""
	}
	return text[1 : len(text)-1]
}

// Separator reports whether the marks at an index spell s.
//
//go:noinline
func (r *Reader) Separator(i int, s string) bool {
	return r.Mark(i) == s[0] && (len(s) == 1 || r.Mark(i+1) == s[1])
}

// Name reads words with a separator between them, and joins them with ".".
func (r *Reader) Name(i int, separator string) (name string, end int) {
	name = r.Word(i)
	if name == "" {
		return "", i
	}
	step := len(separator) + 1
	for end = i + 1; r.Separator(end, separator) && r.Is(end+step-1, lex.Word) && end-i < maxParts*step; end += step {
		name += "." + r.Word(end+step-1)
	}
	return name, end
}

// AfterAngles steps over a list of type parameters, if one starts at i.
func (r *Reader) AfterAngles(i int) int {
	const longest = 200
	if r.Mark(i) != '<' {
		return i
	}
	for at, depth := i, 0; at < min(len(r.Code), i+longest) && r.Mark(at) != ';'; at = r.Next(at) {
		if r.Mark(at) == '<' {
			depth++
		} else if r.Mark(at) == '>' && !r.MarkIn(at-1, "-=") {
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return i + 1
}

// AddRef records the first use of a name.
//
//go:noinline
func (r *Reader) AddRef(name, scope string, i int) {
	key := name
	if scope != "" {
		key = scope + " " + name
	}
	if !r.Seen[key] {
		r.Seen[key] = true
		r.Refs = append(r.Refs, Ref{name, scope, r.Line(i)})
	}
}

// ModuleRefs records the names that are reached through an imported one, as in "os.path".
// With throughNames, a name that is taken out of a module may be a module too.
func (r *Reader) ModuleRefs(throughNames bool) {
	bound := map[string]bool{}
	for _, imported := range r.Imports {
		head, _, _ := strings.Cut(imported.Alias, ".")
		bound[head] = true
		for _, name := range imported.Names {
			bound[name.As] = bound[name.As] || throughNames
		}
	}
	for i := range r.Code {
		if r.Code[i].Mark == '.' && r.Is(i-1, lex.Word) && r.Mark(i-2) != '.' && bound[r.Word(i-1)] {
			name, _ := r.Name(i-1, ".")
			r.AddRef(name, "", i)
		}
	}
}

// IsUpper reports whether a word starts with a capital.
func IsUpper(word string) bool { return word != "" && word[0] >= 'A' && word[0] <= 'Z' }

// Join joins two parts of a dotted name, of which either may be empty.
//
//go:noinline
func Join(scope, name string) string {
	if scope == "" || name == "" {
		return scope + name
	}
	return scope + "." + name
}

// Split cuts the last part off a dotted name.
//
//go:noinline
func Split(name string) (scope, last string) {
	at := strings.LastIndexByte(name, '.')
	return name[:max(at, 0)], name[at+1:]
}

// Among reports whether a word is in a list that has a space on both sides of each.
//
//go:noinline
func Among(word, list string) bool {
	for at := 0; word != ""; at++ {
		found := strings.Index(list[at:], word)
		if found < 0 {
			break
		}
		if at += found; strings.HasSuffix(list[:at], " ") && strings.HasPrefix(list[at+len(word):], " ") {
			return true
		}
	}
	return false
}

// IsAllCaps reports whether a word is written as macros and constants are.
func IsAllCaps(word string) bool { return word != "" && word == strings.ToUpper(word) }

// RestOfLine steps to the first token of the next line, past lines that end in a backslash.
func (r *Reader) RestOfLine(i int) int {
	for i++; i < len(r.Code) && (!r.StartsLine(i) || r.Mark(i-1) == '\\'); {
		i++
	}
	return i
}
