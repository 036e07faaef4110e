package resolve

import (
	"path"
	"strings"

	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/walk"
)

// MaxHops bounds a chain of re-exports, or of configuration files that extend each other.
const MaxHops = 24

// File is a source file and its outline.
type File struct {
	*detect.Source
	Syntax  string
	Outline *outline.File
}

// Builder gathers a graph. A language's resolver names files by their index in Files.
type Builder struct {
	Graph
	Tree    *walk.Tree
	Project *detect.Result
	Files   []File
	// UnderTest resolves the product's imports as its test runners do, which may send them to mocks.
	UnderTest bool

	// resolver adds one file's imports. linked marks the files that it has had, and used those whose links were followed.
	resolver     func(b *Builder, file int)
	linked, used []bool
	index        map[string]int
	documents    map[string]*manifest.Node
	// tables holds the top-level symbols of a file, once they are asked for.
	tables map[string]Table
	links  [][]Link
	// found remembers where a name that a file offers is defined.
	found Table
}

// New returns a builder of an empty graph.
func New(tree *walk.Tree, project *detect.Result, files []File, resolver func(b *Builder, file int)) *Builder {
	b := &Builder{
		Tree: tree, Project: project, Files: files,
		resolver: resolver, linked: make([]bool, len(files)), used: make([]bool, len(files)),
		index: make(map[string]int, len(files)), documents: map[string]*manifest.Node{},
		tables: map[string]Table{}, links: make([][]Link, len(files)), found: Table{},
	}
	for i := range files {
		b.index[files[i].Path] = i
	}
	return b
}

// A Definition is a symbol of a file or, with a Symbol of -1, the file itself.
type Definition struct{ File, Symbol int }

// A Table lists definitions by name.
type Table map[string][]Definition

// Add lists one more.
func (t Table) Add(name string, d Definition) { t[name] = append(t[name], d) }

// AddEdge records that a file imports a path, unless that is its own.
func (b *Builder) AddEdge(from int, to string, line int, weak bool) {
	if to != b.Files[from].Path {
		b.Edges = append(b.Edges, Edge{from, to, line, weak})
	}
}

// AddGap records that an import, which could not be followed, may lead to one of some files or folders.
func (b *Builder) AddGap(from int, name string, candidates []string) {
	b.Gaps = append(b.Gaps, Gap{from, name, candidates})
}

// AddUse records that a file uses symbols, unless they are its own.
func (b *Builder) AddUse(by int, definitions ...Definition) {
	for _, d := range definitions {
		if d.File != by {
			b.Uses = append(b.Uses, Use{by, d.File, d.Symbol})
		}
	}
}

// EachSymbol visits the top-level symbols of a file.
func (b *Builder) EachSymbol(file int, do func(*outline.Symbol, Definition)) {
	symbols := b.Files[file].Outline.AllSymbols()
	for i := range symbols {
		if symbols[i].Parent == "" {
			do(&symbols[i], Definition{File: file, Symbol: i})
		}
	}
}

// Defined returns the first symbol of a file that has a dotted name, or nothing.
func (b *Builder) Defined(file int, name string) []Definition {
	symbols := b.tables[b.Files[file].Path]
	if symbols == nil {
		symbols = Table{}
		b.tables[b.Files[file].Path] = symbols
		b.EachSymbol(file, func(s *outline.Symbol, d Definition) {
			symbols.Add(outline.Join(s.Scope, s.Name), d)
		})
	}
	return symbols[name][:min(1, len(symbols[name]))]
}

// First returns the first of the paths that is a source file, or -1.
func (b *Builder) First(paths ...string) int {
	for _, file := range paths {
		if i, found := b.index[file]; found {
			return i
		}
	}
	return -1
}

// Document reads a JSON, TOML or YAML file once. One that is missing or broken is nil.
func (b *Builder) Document(file string) *manifest.Node {
	document, known := b.documents[file]
	if !known {
		if text, err := b.Tree.Read(file); err == nil && path.Ext(file) == ".toml" {
			document, _ = manifest.ParseTOML(text)
		} else if err == nil && path.Ext(file) == ".yaml" {
			document, _ = manifest.ParseYAML(text)
		} else if err == nil {
			document, _ = manifest.ParseJSON(text)
		}
		b.documents[file] = document
	}
	return document
}

// Above lists the folders that a path lies in, nearest first.
func Above(file string) []string {
	var folders []string
	for at := strings.LastIndexByte(file, '/'); at > 0; at = strings.LastIndexByte(file[:at], '/') {
		folders = append(folders, file[:at])
	}
	return append(folders, ".")
}

// Choose picks among the definitions of one name: the nearest to the file that uses it, then the one
// in a file named after it. Product code cannot see tests or samples. A tie gives nothing.
func (b *Builder) Choose(from int, candidates []Definition) (chosen Definition, ok bool) {
	user, best := &b.Files[from], -1
	for _, d := range candidates {
		file := &b.Files[d.File]
		if d.File == from {
			return d, true
		}
		if (file.Test && !user.Test || file.Sample && !user.Sample) && walk.Parent(file.Path) != walk.Parent(user.Path) {
			continue
		}
		score := 2 * sharedFolders(user.Path, file.Path)
		if d.Symbol >= 0 && NamedAfter(file.Path, file.Outline.Symbols[d.Symbol].Name) {
			score++
		}
		if score > best {
			chosen, best, ok = d, score, true
		} else if score == best && d.File != chosen.File {
			ok = false
		}
	}
	return chosen, ok
}

func sharedFolders(a, b string) int {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	return strings.Count(a[:same], "/")
}

// NamedAfter reports whether a file has a symbol's name, in any case and with any underscores.
func NamedAfter(file, name string) bool {
	return strings.EqualFold(strings.ReplaceAll(strings.TrimSuffix(path.Base(file), path.Ext(file)), "_", ""), name)
}

// Refer records the use of a definition, and the edge that it implies.
func (b *Builder) Refer(from int, d Definition, line int, weak bool) {
	b.AddEdge(from, b.Files[d.File].Path, line, weak)
	b.AddUse(from, d)
}

// ProjectOf returns the folder of the package that a file belongs to.
func (b *Builder) ProjectOf(file int) string {
	if i := b.Files[file].Package; i >= 0 {
		return b.Project.Scan.Packages[i].Path
	}
	return "."
}
