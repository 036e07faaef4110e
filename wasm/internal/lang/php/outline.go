package php

import (
	"strings"

	"example.com/runner/wasm/internal/outline"
)

func statement(r *outline.Reader, d *outline.Declaration) int {
	switch word := r.Word(d.At); {
	case word == "namespace":
		return r.NamespaceStatement(d, `\`)
	case word != "use" || d.Parent != "":
		return 0
	}
	prefix, i := "", d.At+1
	for ; i < d.Limit && r.Mark(i) != ';'; i++ {
		name, end := r.Name(i, `\`)
		if name == "" || name == "function" || name == "const" {
			continue
		}
		if r.Separator(end, `\{`) {
			prefix, i = name, end
			continue
		}
		_, alias := outline.Split(name)
		if r.Word(end) == "as" {
			alias, end = r.Word(end+1), end+2
		}
		r.Imports = append(r.Imports, outline.Import{Path: outline.Join(prefix, name), Alias: alias, Line: r.Line(i)})
		i = end - 1
	}
	return i + 1
}

func finish(r *outline.Reader) {
	for i := 0; i < len(r.Code); i++ {
		word := r.Word(i)
		switch {
		case word == "namespace" || word == "use" && r.StartsLine(i) && r.Indent(i) == 0:
			i = r.RestOfLine(i) - 1
		case outline.Among(word, " require require_once include include_once "):
			readInclude(r, i)
		case outline.IsUpper(word) && !r.Separator(i-2, "::") && !r.Separator(i-2, "->") &&
			!outline.Among(r.Word(i-1), " function const case class "):
			name, end := r.Name(i, `\`)
			if r.Mark(i-1) == '\\' {
				name = "." + name
			}
			r.AddRef(name, "", i)
			i = end - 1
		}
	}
}

func readInclude(r *outline.Reader, i int) {
	at, up := i+1, ""
	if r.Mark(at) == '(' {
		at++
	}
	if r.Word(at) == "dirname" && r.Mark(at+3) == ')' {
		if r.Word(at+2) == "__DIR__" {
			up = "/.."
		}
		at += 5
	} else if r.Word(at) == "__DIR__" {
		at += 2
	}
	if file := r.Literal(at); file != "" && !strings.Contains(file, "$") && r.Mark(at+1) != '.' {
		r.Imports = append(r.Imports, outline.Import{Path: "." + up + "/" + file, Form: outline.Relative, Line: r.Line(i)})
	}
}
