// Package layout takes out of a file the comments and white space that have no meaning.
package layout

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
)

// Rules say which comments and white space have a meaning in a language. In the zero value, only a shebang has.
type Rules struct {
	// Directives start the comments that are code. Pragmas make code of a comment wherever they stand in it.
	Directives, Pragmas []string
	// Classify, if set, changes the roles that depend on the tokens around.
	Classify func(*File)
	// Matters, if set, reports whether a line break, or else a space, has a meaning in a gap.
	Matters func(Gap) bool
	// Indented is set where the indentation after such a line break has a meaning too.
	Indented bool
}

// Role says what a token is for.
type Role uint8

// The roles. Doc is documentation that can run, or be read at run time.
const (
	Code Role = iota
	Comment
	Doc
)

// File is a text with its tokens. Within [Rules.Classify], each has a role.
type File struct {
	Text   string
	Tokens []lex.Token
	Roles  []Role
}

// Gap is the place between two tokens of code.
type Gap struct {
	// Before and After are the tokens. After is empty at the end of the file.
	Before, After string
	// First is the first token since the last line break that had a meaning.
	First string
	// Depth is the number of open brackets.
	Depth int
	// Break is set if a line ends in the gap.
	Break bool
}

// Always is a [Rules.Matters] for a language in which a space can change how a line is parsed.
func Always(Gap) bool { return true }

// InPreprocessor is a [Rules.Matters] for the lines that start with "#".
func InPreprocessor(g Gap) bool {
	if g.Break {
		return g.After == "#" || g.First == "#" && g.Before != `\`
	}
	return g.First == "#"
}

// At returns a token's text, or "" outside the file.
func (f *File) At(i int) string {
	if i < 0 || i >= len(f.Tokens) {
		return ""
	}
	return f.Tokens[i].Text(f.Text)
}

// Unquoted returns what lies between the quotes of a string, or "" for any other token.
func (f *File) Unquoted(i int) string {
	const quotes = "\"'`"
	text := f.At(i)
	first, last := strings.IndexAny(text, quotes), strings.LastIndexAny(text, quotes)
	if first == last || f.Tokens[i].Kind != lex.String {
		return ""
	}
	return text[first+1 : last]
}

// IsComment reports whether there is a comment at an index.
func (f *File) IsComment(i int) bool {
	return i >= 0 && i < len(f.Tokens) && f.Tokens[i].Kind == lex.Comment
}

// LastLine returns the line on which a token ends.
func (f *File) LastLine(i int) int { return int(f.Tokens[i].Line) + strings.Count(f.At(i), "\n") }

// EndsLine reports whether nothing but a comment follows a token on its line.
func (f *File) EndsLine(i int) bool {
	next := i + 1
	for f.IsComment(next) {
		next++
	}
	return next == len(f.Tokens) || int(f.Tokens[next].Line) > f.LastLine(i)
}
