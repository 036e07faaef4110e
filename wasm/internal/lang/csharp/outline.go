package csharp

import (
	"path"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

func statement(r *outline.Reader, d *outline.Declaration) int {
	i := d.At + 1
	switch word := r.Word(d.At); {
	case r.Mark(d.At) == '#':
		return r.RestOfLine(d.At)
	case word == "namespace":
		return r.NamespaceStatement(d, ".")
	case word == "using" && d.Parent == "":
		using := outline.Import{Alias: "*", Line: r.Line(i)}
		if r.Modified(d, "global") {
			using.Form = outline.Global
		}
		if r.Word(i) == "static" {
			i++
		} else if r.Mark(i+1) == '=' {
			using.Alias, i = r.Word(i), i+2
		}
		if using.Path, i = r.Name(i, "."); r.MarkIn(i, ";<") {
			r.Imports = append(r.Imports, using)
		}
	case r.Main == 0 && d.Depth == 0 && d.At == d.Start && word != "" &&
		!outline.Among(word, " class interface struct record enum delegate ") && path.Base(r.Path) == "Program.cs":
		r.Main = r.Line(d.At)
	}
	return 0
}

// namesMember tells a C# property or method from a type, since both start with a capital.
func namesMember(r *outline.Reader, i, end int, known bool) bool {
	before := r.Word(i - 1)
	switch {
	case before == "new" || before == "is" || before == "as" ||
		r.Is(end, lex.Word) && !outline.Among(r.Word(end), " is as switch "):
		return false
	case end > i+1:
		return known
	case r.Mark(end) == '(':
		return !r.MarkIn(i-1, "[:")
	}
	return known || r.MarkIn(end, "=;") || r.Mark(end) == '{' && !r.MarkIn(i-1, ":,") || r.Mark(end) == ',' && r.StartsLine(i)
}
