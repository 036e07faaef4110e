package rust

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

func statement(r *outline.Reader, d *outline.Declaration) int {
	switch i := d.At; r.Word(i) {
	case "":
		if r.Mark(i) == '#' && r.Mark(i+1) == '!' {
			return r.Next(i + 2)
		}
	case "const":
		if outline.Among(r.Word(i+1), " fn unsafe async ") {
			for d.At++; outline.Among(r.Word(d.At), " unsafe async "); {
				d.At++
			}
		}
	case "mod":
		if r.Mark(i+2) == '{' {
			return r.Namespace(d, r.Word(i+1), i+2)
		}
	case "macro_rules":
		d.Exported = r.Modified(d, "macro_export")
		r.Define(d, i+2, "macro")
	case "impl":
		end, body := r.Extent(d)
		name, ofTrait := "", false
		for at := r.AfterAngles(i + 1); at < body && r.Word(at) != "where"; at = r.AfterAngles(r.Next(at)) {
			if r.Is(at, lex.Word) {
				name, ofTrait = r.Word(at), ofTrait || r.Word(at) == "for"
			}
		}
		if name != "" {
			r.Members(d, name, body, ofTrait)
		}
		return end
	}
	return 0
}

// finish looks everywhere for "mod", "use" and paths, since macros and functions hold them too.
func finish(r *outline.Reader) {
	moduleDoc(r)
	var at position
	for i := 0; i < len(r.Code); i++ {
		for len(at.moduleEnds) > 0 && i >= at.moduleEnds[len(at.moduleEnds)-1] {
			at.moduleEnds = at.moduleEnds[:len(at.moduleEnds)-1]
			at.scope, _ = outline.Split(at.scope)
		}
		if r.Word(i) != "" && !at.readItem(r, i) {
			i = at.readPath(r, i)
		}
	}
}

// position says which inline modules and which function surround a token.
type position struct {
	scope      string
	moduleEnds []int
	bodyEnd    int
	// file is what a #[path] attribute has named for the next module.
	file string
}

// readItem reports whether a function, a module or a #[path] attribute starts at a word.
func (p *position) readItem(r *outline.Reader, i int) bool {
	word := r.Word(i)
	isModule := word == "mod" && r.Is(i+1, lex.Word)
	switch {
	case word == "fn" && i >= p.bodyEnd && r.Is(i+1, lex.Word):
		p.bodyEnd, _ = r.Extent(&outline.Declaration{At: i, Limit: len(r.Code)})
	case word == "path" && r.Separator(i-2, "#["):
		p.file = r.Literal(i + 2)
	case isModule && r.Mark(i+2) == '{' && len(p.moduleEnds) < outline.MaxNesting:
		p.moduleEnds = append(p.moduleEnds, r.Next(i+2))
		p.scope, p.file = outline.Join(p.scope, r.Word(i+1)), ""
	case isModule && r.Mark(i+2) == ';':
		name := r.Word(i + 1)
		child := outline.Import{Path: name, Alias: name, Line: r.Line(i), Form: outline.Child, Scope: p.scope, Weak: true}
		if p.file != "" {
			child.Path, child.Form, p.file = p.file, outline.Relative, ""
		}
		r.Imports = append(r.Imports, child)
	default:
		return false
	}
	return true
}

// readPath reads any import or qualified name that starts at a word, and returns the last token that it took.
func (p *position) readPath(r *outline.Reader, i int) int {
	switch word := r.Word(i); {
	case word == "use" || word == "crate" && r.Word(i-1) == "extern":
		use := outline.Import{Line: r.Line(i), Scope: p.scope, Weak: i < p.bodyEnd || p.scope == "tests"}
		if r.Word(i-1) == "pub" || r.Mark(i-1) == ')' {
			use.Form = outline.Reexport
		}
		return useTree(r, i+1, use, 0) - 1
	case r.Separator(i+1, "::") && !r.Separator(i-2, "::"):
		name, end := r.Name(i, "::")
		if !outline.IsUpper(word) && end > i+1 {
			r.AddRef(name, p.scope, i)
		}
		return end - 1
	}
	return i
}

// useTree makes one import of each leaf of "a::{b, c::*}". Its Alias is the name that the leaf binds.
func useTree(r *outline.Reader, i int, use outline.Import, depth int) int {
	if r.Separator(i, "::") {
		i += 2
	}
	name, end := r.Name(i, "::")
	if name != "self" || depth == 0 {
		use.Path = outline.Join(use.Path, name)
	}
	if r.Separator(end, "::") {
		end += 2
	}
	_, use.Alias = outline.Split(use.Path)
	switch {
	case r.Mark(end) == '{':
		for at := end + 1; at < r.Next(end)-1 && depth < outline.MaxNesting; at++ {
			at = useTree(r, at, use, depth+1)
		}
		return r.Next(end)
	case r.Mark(end) == '*':
		use.Alias, end = "*", end+1
	case r.Word(end) == "as":
		use.Alias, end = r.Word(end+1), end+2
	case name == "":
		return end
	}
	r.Imports = append(r.Imports, use)
	return end
}

// moduleDoc takes the file's doc from its inner doc comment, which may follow inner attributes.
func moduleDoc(r *outline.Reader) {
	for i, t := range r.Tokens {
		if t.Kind != lex.Comment {
			if i < 200 && r.Text[strings.LastIndexByte(r.Text[:t.Start], '\n')+1] == '#' {
				continue
			}
			return
		}
		text := t.Text(r.Text)
		if strings.HasPrefix(text, "//!") || strings.HasPrefix(text, "/*!") {
			for i+1 < len(r.Tokens) && strings.HasPrefix(r.Tokens[i+1].Text(r.Text), "//!") {
				i++
			}
			r.Doc = outline.Sentence(r.Text[t.Start:r.Tokens[i].End])
			return
		}
		if r.TaggedDoc(text) {
			return
		}
	}
}
