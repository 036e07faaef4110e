package dart

import (
	"path"
	"strings"

	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

type resolver struct {
	*resolve.Builder
	// packages gives the lib folders of the packages with a name.
	packages map[string][]string
	symbols  resolve.Table
	// imports and offers list what a file imports, and its exports and parts.
	imports, offers [][]int
	// library is the file that has a file as a part, or else that file itself.
	library []int
	// seenBy holds the last file, plus 1, that could see a file's names.
	seenBy []int
}

func newResolver(b *resolve.Builder) func(from int) {
	count := len(b.Files)
	r := &resolver{
		b, map[string][]string{}, resolve.Table{}, make([][]int, count),
		make([][]int, count), make([]int, count), make([]int, count),
	}
	for _, file := range b.Tree.Files {
		if path.Base(file) == "pubspec.yaml" {
			name := b.Document(file).Text("name")
			r.packages[name] = append(r.packages[name], path.Join(file, "../lib"))
		}
	}
	for i := range r.library {
		r.library[i] = i
	}
	for i := range b.Files {
		if b.Files[i].Syntax == "dart" {
			r.link(i)
			b.EachSymbol(i, func(s *outline.Symbol, d resolve.Definition) { r.symbols.Add(s.Name, d) })
		}
	}
	return r.findUses
}

func (r *resolver) link(from int) {
	for _, imported := range r.Files[from].Outline.Imports {
		target := r.locate(from, imported.Path)
		to := r.First(target)
		if to < 0 {
			if target != "" && !r.Tree.Has(target) {
				r.Unresolved++
			}
			continue
		}
		r.AddEdge(from, target, imported.Line, imported.Weak)
		if imported.Form == outline.Plain {
			r.imports[from] = append(r.imports[from], to)
		} else {
			r.offers[from] = append(r.offers[from], to)
		}
		if imported.Form == outline.Child {
			r.library[to] = from
			r.AddEdge(to, r.Files[from].Path, 1, true)
		}
	}
}

// locate returns the path that a URI names, or "" if it names none in the repository.
func (r *resolver) locate(from int, uri string) string {
	file := r.Files[from].Path
	scheme, rest, absolute := strings.Cut(uri, ":")
	switch {
	case strings.HasPrefix(uri, "/"):
		return path.Join(r.ProjectOf(from), "lib", uri)
	case !absolute:
		return path.Join(path.Dir(file), uri)
	case scheme != "package":
		return ""
	}
	name, rest, _ := strings.Cut(rest, "/")
	var namesakes []resolve.Definition
	for _, folder := range r.packages[name] {
		if len(r.packages[name]) == 1 || path.Dir(folder) == r.ProjectOf(from) {
			return path.Join(folder, rest)
		}
		if to := r.First(path.Join(folder, rest)); to >= 0 {
			namesakes = append(namesakes, resolve.Definition{File: to, Symbol: -1})
		}
	}
	if d, ok := r.Choose(from, namesakes); ok {
		return r.Files[d.File].Path
	}
	return ""
}

// findUses looks a file's names up in its own library, in what that imports, and in what those export.
func (r *resolver) findUses(from int) {
	library := r.library[from]
	for open := append([]int{library}, r.imports[library]...); len(open) > 0; open = open[1:] {
		if r.seenBy[open[0]] != from+1 {
			r.seenBy[open[0]] = from + 1
			open = append(open, r.offers[open[0]]...)
		}
	}
	for _, ref := range r.Files[from].Outline.Refs {
		for _, d := range r.symbols[ref.Name] {
			if r.seenBy[d.File] == from+1 && (ref.Name[0] != '_' || r.library[d.File] == library) {
				r.AddUse(from, d)
				break
			}
		}
	}
}
