package javascript

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

func statement(r *outline.Reader, d *outline.Declaration) int {
	if d.Parent != "" {
		return classMember(r, d)
	}
	i, word := d.At, r.Word(d.At)
	if r.Modified(d, "default") {
		defaultExport(r, i)
	}
	switch {
	case d.Exported && r.Mark(i) == '{':
		exportList(r, i)
	case d.Exported && word == "type" && r.Mark(i+1) == '{':
		exportList(r, i+1)
	case outline.Among(word, " const let var "):
		return variable(r, d)
	case word == "module" || word == "exports":
		commonExport(r, d)
	}
	return 0
}

func classMember(r *outline.Reader, d *outline.Declaration) int {
	i, isConstructor := d.At, r.Word(d.At) == "constructor"
	if r.MarkIn(i, "*#") {
		d.Exported = d.Exported && r.Mark(i) == '*'
		i++
	}
	arrow := r.Mark(i+1) == '=' && (r.Mark(i+2) == '(' && r.MarkIn(r.Next(i+2), "=:") || r.Word(i+2) == "async")
	if !isConstructor && (r.MarkIn(i+1, "(<") || arrow) {
		r.Define(d, i, "function")
	} else if isConstructor && r.Full {
		r.Define(d, i, "constructor")
	}
	end, _ := r.Extent(d)
	return end
}

func defaultExport(r *outline.Reader, i int) {
	name := r.Word(i)
	if outline.Among(name, " class function interface ") {
		name = r.Word(i + 1)
	}
	r.Exports = append(r.Exports, outline.Binding{Name: name, As: "default"})
}

// exportList reads "{a, b as c}", unless the names come from another module.
func exportList(r *outline.Reader, brace int) {
	if r.Word(r.Next(brace)) != "from" {
		names, _ := bindings(r, brace, "as")
		r.Exports = append(r.Exports, names...)
	}
}

// variable reads the declarations with const, let or var that hold no plain value.
func variable(r *outline.Reader, d *outline.Declaration) int {
	i, isConst := d.At, r.Word(d.At) == "const"
	switch {
	case isConst && r.Word(i+1) == "enum":
		d.At++
	case r.Word(i+3) == "require":
		return i + 4
	case isConst && r.Mark(i+2) == '=' && startsFunction(r, i+3):
		r.Define(d, i+1, "function")
		end, _ := r.Extent(d)
		return end
	}
	return 0
}

func startsFunction(r *outline.Reader, i int) bool {
	return outline.Among(r.Word(i), " async function ") || r.Mark(i) == '<' ||
		r.Separator(r.Next(i), "=>") || r.Mark(i) == '(' && r.Mark(r.Next(i)) == ':'
}

// commonExport reads an assignment to CommonJS's exports.
func commonExport(r *outline.Reader, d *outline.Declaration) {
	target, end := r.Name(d.At, ".")
	owner, name := outline.Split(strings.TrimPrefix(target, "module."))
	switch d.Exported = true; {
	case r.Mark(end) != '=':
	case owner == "exports" && startsFunction(r, end+1):
		r.Define(d, end-1, "function")
	case owner == "exports":
		r.Exports = append(r.Exports, outline.Binding{Name: r.Word(end + 1), As: name})
	case name == "exports" && r.Mark(end+1) == '{':
		names, _ := bindings(r, end+1, "")
		r.Exports = append(r.Exports, names...)
	case name == "exports":
		r.Exports = append(r.Exports, outline.Binding{Name: r.Word(end + 1), As: "default"})
	}
	d.Exported = false
}

// bindings reads "{a, b as c, type d}", and reports whether all of them are types.
func bindings(r *outline.Reader, open int, rename string) (names []outline.Binding, onlyTypes bool) {
	onlyTypes = true
	for i := open + 1; i < r.Next(open)-1; i = r.Next(i) {
		if i > open+1 && r.Mark(i-1) != ',' || !r.Is(i, lex.Word) {
			continue
		}
		if r.Word(i) == "type" && r.Is(i+1, lex.Word) && r.Word(i+1) != "as" {
			i++
		} else {
			onlyTypes = false
		}
		name := outline.Binding{Name: r.Word(i), As: r.Word(i)}
		if rename != "" && r.Word(i+1) == rename {
			name.As = r.Word(i + 2)
		}
		names = append(names, name)
	}
	return names, onlyTypes && len(names) > 0
}

func finish(r *outline.Reader) {
	r.HeaderDoc()
	if strings.HasPrefix(r.Text, "#!") {
		r.Main = 1
	}
	readReferences(r)
	readImports(r)
	r.ModuleRefs(false)
	exported := map[string]bool{}
	for _, name := range r.Exports {
		exported[name.Name] = true
	}
	for i := range r.Symbols {
		s := &r.Symbols[i]
		s.Exported = s.Exported || s.Parent == "" && exported[s.Name]
	}
}

// readReferences reads the triple-slash directives at the top of a file.
func readReferences(r *outline.Reader) {
	for _, t := range r.Tokens {
		if t.Kind != lex.Comment {
			break
		}
		if rest, found := strings.CutPrefix(t.Text(r.Text), "/// <reference path="); found && len(rest) > 1 {
			file, _, _ := strings.Cut(rest[1:], rest[:1])
			r.Imports = append(r.Imports, outline.Import{Path: "./" + file, Line: int(t.Line), Weak: true})
		}
	}
}

func readImports(r *outline.Reader) {
	blockEnd := 0
	for i := range r.Code {
		if r.Code[i].Mark == '{' && i >= blockEnd {
			blockEnd = r.Next(i)
		}
		word := r.Word(i)
		if word != "import" && word != "export" && word != "require" || r.Mark(i-1) == '.' && r.Mark(i-2) != '.' {
			continue
		}
		switch {
		case r.Mark(i+1) == '(' && r.MarkIn(i+3, "),"):
			importCall(r, i, word == "import" || i < blockEnd)
		case word != "require":
			importClause(r, i)
		case r.Word(i+2) == "main" && r.Mark(i+3) == '=':
			r.Main = r.Line(i)
		}
	}
}

// importCall reads require("x") or import("x"), with the names that it is assigned to.
func importCall(r *outline.Reader, i int, weak bool) {
	imported := outline.Import{Path: r.Literal(i + 2), Line: r.Line(i), Weak: weak}
	if r.Word(i-1) == "await" {
		i--
	}
	if r.Mark(i-1) == '=' {
		imported.Alias = r.Word(i - 2)
		for open := i - 3; r.Mark(i-2) == '}' && open >= max(i-200, 0); open-- {
			if r.Next(open) == i-1 {
				imported.Names, _ = bindings(r, open, "")
			}
		}
	}
	if imported.Path != "" {
		r.Imports = append(r.Imports, imported)
	}
}

// importClause reads an import or export statement, if it names a module.
func importClause(r *outline.Reader, start int) {
	imported, i := outline.Import{Line: r.Line(start)}, start+1
	if r.Word(start) == "export" {
		imported.Form = outline.Reexport
	}
	if r.Word(i) == "type" && r.Mark(i+1) != ',' && !r.Is(i+2, lex.String) {
		imported.Weak = true
		i++
	}
	if r.Is(i, lex.Word) && imported.Form == outline.Plain {
		imported.Names = []outline.Binding{{Name: "default", As: r.Word(i)}}
		if i++; r.Mark(i) == ',' {
			i++
		}
	}
	switch {
	case r.Mark(i) == '*' && r.Word(i+1) == "as":
		imported.Alias, i = r.Word(i+2), i+3
	case r.Mark(i) == '*':
		imported.Names, i = []outline.Binding{{Name: "*", As: "*"}}, i+1
	case r.Mark(i) == '{':
		names, onlyTypes := bindings(r, i, "as")
		imported.Weak = imported.Weak || onlyTypes && imported.Names == nil
		imported.Names, i = append(imported.Names, names...), r.Next(i)
	}
	if r.Word(i) == "from" {
		i++
	} else if i != start+1 || imported.Form == outline.Reexport {
		return
	}
	if imported.Path = r.Literal(i); imported.Path != "" {
		r.Imports = append(r.Imports, imported)
	}
}
