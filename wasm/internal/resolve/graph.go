// Package resolve holds what the languages share in turning imports into a graph of files.
package resolve

import (
	"slices"
	"sort"
)

// Graph links the files that were given to [New]. Files are named by their index.
type Graph struct {
	// Edges are sorted by From and To, and no pair occurs twice.
	Edges []Edge
	// Unresolved counts the imports that name the repository's own code and lead to no file.
	Unresolved int
	// Gaps are the imports that may hide an edge. An import of a file that is merely missing is none.
	Gaps []Gap
	// Uses says which files use which top-level symbols of other files. No triple occurs twice.
	Uses []Use
}

// Edge is an import.
type Edge struct {
	From int
	// To is a file or, where the language imports packages, a folder.
	To   string
	Line int
	// Weak is set for an import that does not run when the file loads: of types only, inside a
	// function, the declaration of a child module, or a name that needs no import.
	Weak bool
}

// Gap is an import that could not be followed, and that may lead to code of the repository.
type Gap struct {
	From int
	Name string
	// Candidates are the files and folders in which that code may be.
	Candidates []string
}

// Use says that the file By refers to the symbol at an index of another file's outline.
type Use struct{ By, File, Symbol int }

// Resolve adds some files' imports and uses, and returns the graph so far. That may hold the edges of other files too.
func (b *Builder) Resolve(files []int) *Graph {
	for _, file := range files {
		b.link(file)
	}
	for _, file := range files {
		if !b.used[file] {
			b.used[file] = true
			b.useLinks(file)
		}
	}
	b.tidy()
	return &b.Graph
}

// ResolveAll is [Builder.Resolve] for every file.
func (b *Builder) ResolveAll() *Graph {
	all := make([]int, len(b.Files))
	for i := range all {
		all[i] = i
	}
	return b.Resolve(all)
}

func (b *Builder) link(file int) {
	if !b.linked[file] {
		b.linked[file] = true
		b.Files[file].Outline.Whole()
		b.resolver(b, file)
	}
}

// tidy sorts, and keeps one of each edge and use: of edges, the first that is not weak.
func (g *Graph) tidy() {
	sort.Slice(g.Edges, func(i, j int) bool {
		switch a, b := &g.Edges[i], &g.Edges[j]; {
		case a.From != b.From:
			return a.From < b.From
		case a.To != b.To:
			return a.To < b.To
		case a.Weak != b.Weak:
			return b.Weak
		default:
			return a.Line < b.Line
		}
	})
	g.Edges = slices.CompactFunc(g.Edges, func(a, b Edge) bool { return a.From == b.From && a.To == b.To })
	sort.Slice(g.Uses, func(i, j int) bool {
		a, b := &g.Uses[i], &g.Uses[j]
		return a.By < b.By || a.By == b.By && (a.File < b.File || a.File == b.File && a.Symbol < b.Symbol)
	})
	g.Uses = slices.Compact(g.Uses)
}
