package scala

import (
	"cmp"
	"strings"

	"example.com/runner/wasm/internal/outline"
)

func statement(r *outline.Reader, d *outline.Declaration) int {
	word, name := r.Word(d.At), d.At+1
	switch {
	case word == "package" && r.Word(name) != "object":
		return packageClause(r, d)
	case word == "extension" && r.MarkIn(name, "(["):
		// Its methods follow, and are read as if they stood alone.
		for r.MarkIn(name, "([") {
			name = r.Next(name)
		}
		if r.Mark(name) == '{' {
			return name + 1
		}
		return name
	case d.Parent != "" && r.Separator(name, "=>"):
		return name + 2 // a name for "this"
	}
	end, body := extent(r, d.Start, d.At, d.Limit)
	switch {
	case word == "package":
		block(r, body, end, outline.Place{Scope: outline.Join(cmp.Or(d.Scope, r.Package), r.Word(name+1)), Depth: d.Depth + 1})
	case outline.Among(word, " class trait object enum "):
		if r.Define(d, name, word) && (d.Parent == "" || r.Full) {
			block(r, body, end, outline.Place{Scope: d.Scope, Parent: outline.Join(d.Parent, r.Word(name)), Depth: d.Depth + 1})
		}
	case outline.Among(word, " def val var type ") && r.Word(name) != "this", word == "given" && r.Mark(name+1) == ':':
		r.Define(d, name, word)
	}
	return end
}

// extent returns the end of a statement, and the brace or colon that opens its body, or -1. It goes by
// indentation, which serves code with braces and without.
func extent(r *outline.Reader, start, at, limit int) (end, body int) {
	body, indent := -1, -1
	for i := at; i < limit; i = r.Next(i) {
		if i > at && r.Line(i) > r.LineBefore(i) {
			if indent < 0 {
				indent = r.Indent(start)
			}
			if r.Word(i) == "end" && r.Indent(i) == indent && !r.StartsLine(i+1) && r.StartsLine(i+2) {
				return i + 2, body
			}
			if r.Indent(i) <= indent && !r.MarkIn(i, "{.=:") &&
				!outline.Among(r.Word(i), " extends with derives else catch finally yield ") {
				return i, body
			}
		}
		switch mark := r.Mark(i); {
		case mark == ';' && indent < 0, mark == '}':
			return i + 1, body
		case body < 0 && (mark == '{' || mark == ':' && r.StartsLine(i+1)):
			body = i
		}
	}
	return limit, body
}

func block(r *outline.Reader, body, end int, in outline.Place) {
	if r.Mark(body) == '{' {
		end = r.Next(body) - 1
	}
	if body >= 0 {
		r.Block(body+1, end, in)
	}
}

// packageClause reads one with a block or without. After a second clause, the first one's names stay in sight.
func packageClause(r *outline.Reader, d *outline.Declaration) int {
	const longest = 512
	name, end := r.Name(d.At+1, ".")
	outer := cmp.Or(d.Scope, r.Package)
	if len(outer) > longest {
		return end
	}
	full, inSight := outline.Join(outer, strings.ReplaceAll(name, "`", "")), outer
	if r.Mark(end) == '{' {
		r.Block(end+1, r.Next(end)-1, outline.Place{Scope: full, Depth: d.Depth + 1})
		inSight, end = full, r.Next(end)
	} else {
		r.Package = full
	}
	if inSight != "" {
		r.Imports = append(r.Imports, outline.Import{Path: "." + inSight, Alias: "*", Line: r.Line(d.At), Weak: true})
	}
	if r.Mark(end) == ':' {
		end++
	}
	return end
}

// finish looks for imports everywhere, since any block may have some.
func finish(r *outline.Reader) {
	for i := 0; i < len(r.Code); i++ {
		if word := r.Word(i); (word == "import" || word == "export") && r.Mark(i-1) != '.' && r.Mark(i+2) == '.' {
			for i = importClause(r, i+1); r.Mark(i) == ','; {
				i = importClause(r, i+1)
			}
			i--
		}
	}
	r.TypeRefs(nil)
}

// importClause reads a.B, a._, a.* or a.{B, C => D}. A path that starts at the root starts with ".".
func importClause(r *outline.Reader, i int) (end int) {
	name, end := r.Name(i, ".")
	name = strings.TrimPrefix(strings.ReplaceAll(name, "`", ""), "_root_")
	if !r.Separator(end, ".{") {
		if r.Separator(end, ".*") {
			name, end = name+".*", end+2
		}
		outer, last := outline.Split(name)
		selector(r, outer, last, end)
		return end
	}
	limit := r.Next(end + 1)
	for at := end + 2; at < limit-1; at = r.ArgumentEnd(at, limit) + 1 {
		selector(r, name, r.Source(at, at+1), at+1)
	}
	return limit
}

// selector imports one name, or all. A new name for it may follow at an index.
func selector(r *outline.Reader, outer, name string, after int) {
	imported := outline.Import{Path: outline.Join(outer, name), Alias: name, Line: r.Line(after - 1)}
	switch {
	case outline.Among(name, " _ * given "):
		imported.Path, imported.Alias = outer, "*"
	case r.Separator(after, "=>"):
		imported.Alias = r.Word(after + 2)
	case r.Word(after) == "as":
		imported.Alias = r.Word(after + 1)
	}
	if imported.Path != "" && imported.Alias != "_" {
		r.Imports = append(r.Imports, imported)
	}
}
