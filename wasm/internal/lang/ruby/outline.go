package ruby

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

// body is a class, a module or a method that is still open.
type body struct {
	indent          int
	scope           string
	method, private bool
}

// nesting follows the open bodies by indentation: too many keywords may or may not need an "end".
type nesting struct {
	open   []body
	indent int
}

func read(r *outline.Reader) {
	n := nesting{open: []body{{indent: -1}}}
	for i := 0; i < len(r.Code); i++ {
		starts := r.StartsLine(i) && !r.Is(i, lex.String)
		if starts {
			n.indent = r.Indent(i)
			for n.open[len(n.open)-1].indent >= n.indent {
				n.open = n.open[:len(n.open)-1]
			}
		}
		if r.Word(i) != "" && !isMemberOrSymbol(r, i) {
			i = n.readWord(r, i, starts)
		}
	}
}

func isMemberOrSymbol(r *outline.Reader, i int) bool {
	return r.Mark(i-1) == '.' || r.Mark(i-1) == ':' && r.Mark(i-2) != ':' && r.Code[i-1].End == r.Code[i].Start
}

// readWord reads what starts at a word, and returns the last token that it took.
func (n *nesting) readWord(r *outline.Reader, i int, startsLine bool) int {
	word, in := r.Word(i), &n.open[len(n.open)-1]
	d := &outline.Declaration{Place: outline.Place{Scope: in.scope}, Start: i, Exported: true}
	switch {
	case startsLine && opensClass(r, i) && len(n.open) < outline.MaxNesting:
		name, end := r.Name(i+1, "::")
		outer, _ := outline.Split(name)
		d.Scope = outline.Join(in.scope, outer)
		r.Define(d, end-1, word)
		r.CloseSymbol(len(r.Symbols)-1, statementEnd(r, i))
		n.open = append(n.open, body{indent: n.indent, scope: outline.Join(in.scope, name)})
		return end - 1
	case word == "def" && !in.method:
		d.Scope, d.Parent = outline.Split(in.scope)
		d.Exported = !in.private && (startsLine || r.Word(i-1) != "private")
		n.open = append(n.open, body{indent: n.indent, scope: in.scope, method: true})
		return readMethod(r, d)
	case word == "private" && startsLine && r.StartsLine(i+1):
		in.private = true
	case outline.Among(word, " require require_relative autoload "):
		readRequire(r, i, in.method)
	case isMainGuard(r, i):
		r.Main = r.Line(i)
	case outline.IsUpper(word):
		return readConstant(r, d, startsLine)
	}
	return i
}

func opensClass(r *outline.Reader, i int) bool {
	return (r.Word(i) == "class" || r.Word(i) == "module") && outline.IsUpper(r.Word(i+1))
}

// isMainGuard recognises "__FILE__ == $0", either way round.
func isMainGuard(r *outline.Reader, i int) bool {
	isProgram := func(at int) bool { return r.Word(at) == "$0" || r.Word(at) == "$PROGRAM_NAME" }
	return r.Word(i) == "__FILE__" && (isProgram(i+3) || isProgram(i-3))
}

// readMethod defines a method, and returns the token before its name.
func readMethod(r *outline.Reader, d *outline.Declaration) int {
	i := d.Start
	if r.Mark(i+2) == '.' { // def self.name
		i += 2
	}
	if r.Define(d, i+1, "def") {
		r.CloseSymbol(len(r.Symbols)-1, statementEnd(r, d.Start))
		if r.MarkIn(i+2, "?!") && r.Code[i+1].End == r.Code[i+2].Start {
			r.Symbols[len(r.Symbols)-1].Name += string(rune(r.Mark(i + 2)))
		}
	}
	return i
}

// readConstant reads a constant's definition or use, and returns the last token that it took.
func readConstant(r *outline.Reader, d *outline.Declaration, startsLine bool) int {
	i := d.Start
	switch {
	case startsLine && r.Mark(i+1) == '=' && !r.MarkIn(i+2, "=>~"):
		r.Define(d, i, "const")
		r.CloseSymbol(len(r.Symbols)-1, statementEnd(r, i))
	case r.Mark(i+1) != ':' || r.Mark(i+2) == ':':
		name, end := r.Name(i, "::")
		if r.Separator(i-2, "::") {
			name = "." + name
		}
		r.AddRef(name, d.Scope, i)
		return end - 1
	}
	return i
}

func readRequire(r *outline.Reader, i int, inMethod bool) {
	word, at := r.Word(i), i+1
	if r.Mark(at) == '(' {
		at++
	}
	if word == "autoload" {
		at += 3
	}
	imported := outline.Import{Path: r.Literal(at), Line: r.Line(i), Weak: inMethod || word == "autoload"}
	switch {
	case word == "require_relative":
		imported.Form = outline.Relative
	case r.Word(at+2) == "expand_path" && r.Word(at+6) == "__dir__":
		imported.Path, imported.Form = r.Literal(at+4), outline.Relative
	case r.Word(at+2) == "expand_path" && r.Word(at+6) == "__FILE__":
		imported.Path, imported.Form = strings.TrimPrefix(r.Literal(at+4), "../"), outline.Relative
	}
	if imported.Path != "" {
		r.Imports = append(r.Imports, imported)
	}
}

// statementEnd returns the end of the statement on a token's line: what is indented below it, and its "end".
func statementEnd(r *outline.Reader, i int) int {
	for !r.StartsLine(i) {
		i--
	}
	indent := r.Indent(i)
	for i = r.Next(i); i < len(r.Code); i = r.Next(i) {
		if !r.StartsLine(i) || r.Is(i, lex.String) || r.Line(i) == r.LineBefore(i) || r.Indent(i) > indent {
			continue
		}
		if r.Indent(i) == indent && r.Word(i) == "end" {
			return i + 1
		}
		if r.Indent(i) < indent || !outline.Among(r.Word(i), " rescue ensure else ") {
			break
		}
	}
	return i
}
