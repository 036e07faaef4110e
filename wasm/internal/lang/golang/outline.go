package golang

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

func statement(r *outline.Reader, d *outline.Declaration) int {
	keyword, i := r.Word(d.At), d.At+1
	end, _ := r.Extent(d)
	switch keyword {
	case "package":
		r.Package = r.Word(i)
		if doc := r.DocBefore(d.At); r.Package == "main" ||
			strings.HasPrefix(doc, "Package ") || strings.HasSuffix(r.Path, "doc.go") {
			r.Doc = doc
		}
	case "import":
		readImports(r, d.At, end)
	case "func":
		if r.Mark(i) == '(' {
			for at := i + 1; at < r.Next(i) && r.Mark(at) != '['; at++ {
				if r.Is(at, lex.Word) {
					d.Parent = r.Word(at)
				}
			}
			i = r.Next(i)
		}
		define(r, d, i, keyword)
	case "type", "const", "var":
		if r.Mark(i) != '(' {
			define(r, d, i, keyword)
			break
		}
		defineGroup(r, d, i, keyword)
	}
	return end
}

func readImports(r *outline.Reader, keyword, end int) {
	for i := keyword + 1; i < end; i++ {
		if imported := (outline.Import{Path: r.Literal(i), Line: r.Line(i)}); imported.Path != "" {
			if r.Mark(i-1) == '.' {
				imported.Alias = "."
			} else if i-1 > keyword {
				imported.Alias = r.Word(i - 1)
			}
			r.Imports = append(r.Imports, imported)
		}
	}
}

// defineGroup defines each name in the brackets that open at i.
func defineGroup(r *outline.Reader, d *outline.Declaration, i int, keyword string) {
	known := len(r.Symbols)
	for at := i + 1; at < r.Next(i)-1; at = r.Next(at) {
		if at == i+1 || r.Mark(at-1) == ';' || r.StartsLine(at) && !r.MarkIn(at-1, "=,.+-*/&|") {
			r.Close(known, at)
			d.Start, known = at, len(r.Symbols)
			define(r, d, at, keyword)
		}
	}
	r.Close(known, r.Next(i)-1)
}

func define(r *outline.Reader, d *outline.Declaration, i int, keyword string) {
	after := r.Word(i + 1)
	if r.Mark(i+1) == '[' && r.Next(i+1) > i+4 {
		after = r.Word(r.Next(i + 1)) // past the type parameters
	}
	if keyword == "type" && (after == "struct" || after == "interface") {
		keyword = after
	}
	for ; ; i += 2 {
		first, _ := utf8.DecodeRuneInString(r.Word(i))
		d.Exported = unicode.IsUpper(first)
		if r.Define(d, i, keyword); d.Parent == "" {
			r.Seen[r.Word(i)] = true
		}
		if r.Mark(i+1) != ',' {
			return
		}
	}
}

// finish records "pkg.Name", and the bare names that stand where only a type, a function or an
// exported name can. A name that the file itself declares first is left out.
func finish(r *outline.Reader) {
	var packages map[string]bool
	for i := 1; i < len(r.Code)-1; i++ {
		t, before, after := &r.Code[i], r.Code[i-1].Mark, r.Code[i+1].Mark
		if t.Kind != lex.Word || before == '.' || t.End-t.Start < 2 {
			continue
		}
		name := r.Text[t.Start:t.End]
		if after == '.' && packages == nil {
			packages = packageNames(r)
		}
		switch {
		case after == '.' && outline.IsUpper(r.Word(i+2)) && packages[name]:
			r.AddRef(name+"."+r.Word(i+2), "", i)
		case after == ':' && r.Mark(i+2) == '=':
			r.Seen[name] = true
		case isBareReference(r, i, name):
			r.AddRef(name, "", i)
		}
	}
}

func isBareReference(r *outline.Reader, i int, name string) bool {
	before, after := r.Code[i-1].Mark, r.Code[i+1].Mark
	if after == ':' {
		return outline.IsUpper(name) && r.Word(i-1) == "case"
	}
	mayRefer := outline.IsUpper(name) || after == '(' && !isGoWord(name) || before == '*' || before == '&' && after == '{'
	return mayRefer && !isBeingNamed(r, i)
}

// isBeingNamed reports whether a word declares a field, a parameter or a method.
func isBeingNamed(r *outline.Reader, i int) bool {
	previous, line, next := &r.Code[i-1], r.Code[i].Line, &r.Code[i+1]
	typeFollows := next.Kind == lex.Word || next.Mark == '*' || next.Mark == '[' && r.Mark(i+2) == ']'
	return typeFollows && line == next.Line || next.Mark == '(' && previous.Mark == ')' && line == previous.Line
}

// packageNames guesses the imports' names. One is not always the end of its path, but it is one of the path's words.
func packageNames(r *outline.Reader) map[string]bool {
	packages := map[string]bool{}
	for _, imported := range r.Imports {
		packages[imported.Alias] = true
		for word := range strings.FieldsFuncSeq(imported.Path, unicode.IsPunct) {
			packages[word] = true
		}
		base := path.Base(imported.Path)
		packages[strings.ReplaceAll(base, "-", "")], packages[strings.ReplaceAll(base, "-", "_")] = true, true
	}
	return packages
}

func isGoWord(name string) bool {
	switch name {
	case "func", "len", "append", "make", "if", "return", "string", "int", "panic", "import", "const", "var":
		return true
	}
	return false
}
