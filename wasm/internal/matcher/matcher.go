// Package matcher finds the files and lines that a rule's signs describe, and fills in the rule's text.
package matcher

import (
	"slices"
	"sort"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/probe"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
	"example.com/runner/wasm/shell"
)

// Place is where a sign holds. A file has one for each pattern and name that it shows.
type Place struct {
	Path        string
	Line, Count int
	// Name is what the pattern captured.
	Name string
	// Folder is the one that a pattern ending in "/**" names, or else the file's own.
	Folder string
	// Home is the package's folder from which a config pattern was followed, and Tool that package's tool.
	Home, Tool string
	// Node is the value at the sign's key.
	Node *manifest.Node
}

// Finder answers for one tree. It reads no source file.
type Finder struct {
	tree    *walk.Tree
	project *detect.Result
	files   []source.File
	// byPath indexes files; it holds -1 for a source that is not among them.
	byPath map[string]int
	// byKey lists the files that have a hit.
	byKey map[string][]int
	// byImport lists where each path is imported, and imported is its keys, sorted.
	byImport map[string][]importer
	imported []string
	// byPart lists the tree's files by the parts of their paths; see [Finder.candidates].
	byPart map[string][]int
	// votes has each folder with sources below it, and says whether any is more than a sample.
	votes     map[string]bool
	texts     map[string]string
	manifests map[string]*manifest.Node
}

// New indexes the tree.
func New(tree *walk.Tree, project *detect.Result, files []source.File) *Finder {
	f := &Finder{
		tree: tree, project: project, files: files,
		byPath: map[string]int{}, byKey: map[string][]int{}, votes: map[string]bool{}, texts: map[string]string{},
		manifests: map[string]*manifest.Node{},
	}
	for _, p := range project.Packages {
		for _, m := range p.Manifests {
			f.manifests[m.Path] = m.Document
		}
	}
	for _, file := range project.Sources {
		f.byPath[file.Path] = -1
		for at := walk.Parent(file.Path); at != "."; at = walk.Parent(at) {
			if votes, seen := f.votes[at]; votes || seen && file.Sample {
				break
			}
			f.votes[at] = !file.Sample
		}
	}
	for i := range files {
		f.byPath[files[i].Path] = i
		for _, hit := range files[i].Hits {
			if list := f.byKey[hit.Key]; len(list) == 0 || list[len(list)-1] != i {
				f.byKey[hit.Key] = append(list, i)
			}
		}
	}
	return f
}

// Find returns the places where any of the signs holds, by path and line.
func (f *Finder) Find(signs []abi.Sign) []Place {
	var places []Place
	for i := range signs {
		if sign := &signs[i]; InSource(sign) {
			places = append(append(places, f.inSource(sign)...), f.inOtherHeaders(sign)...)
		} else {
			places = append(places, f.byName(sign)...)
		}
	}
	Sort(places)
	return places
}

// Sort orders places by path and line.
func Sort(places []Place) {
	sort.SliceStable(places, func(i, j int) bool {
		a, b := &places[i], &places[j]
		return a.Path < b.Path || a.Path == b.Path && a.Line < b.Line
	})
}

// InSource reports whether a sign looks at what source files say.
func InSource(sign *abi.Sign) bool {
	return len(sign.Code)+len(sign.Header)+len(sign.Comment)+len(sign.Imports) > 0
}

func (f *Finder) inSource(sign *abi.Sign) []Place {
	var places []Place
	add := func(file *source.File, line, count int, name string) {
		if admits(sign, file) && (len(sign.Files) == 0 || glob.AnyPath(sign.Files, file.Path)) &&
			!glob.AnyPath(sign.Not, file.Path) &&
			(len(sign.Named) == 0 || shell.Match(sign.Named, name)) && !shell.Match(sign.NotNamed, name) {
			places = append(places, Place{Path: file.Path, Line: line, Count: count, Name: name, Folder: walk.Parent(file.Path)})
		}
	}
	kinds := [...]string{probe.Code, probe.Header, probe.Comment}
	for kind, patterns := range [...][]string{sign.Code, sign.Header, sign.Comment} {
		for _, pattern := range patterns {
			key := kinds[kind] + pattern
			for _, i := range f.byKey[key] {
				for _, hit := range f.files[i].Hits {
					if hit.Key == key {
						add(&f.files[i], hit.Line, hit.Count, hit.Name)
					}
				}
			}
		}
	}
	for _, name := range sign.Imports {
		for _, at := range f.importers(name) {
			add(&f.files[at.file], at.line, 1, name)
		}
	}
	return places
}

// inOtherHeaders looks at the start of the files that a sign names and that are no source, such as YAML.
func (f *Finder) inOtherHeaders(sign *abi.Sign) []Place {
	const headBytes, mostFiles = 1024, 2000
	if len(sign.Header) == 0 || len(sign.Files) == 0 {
		return nil
	}
	var places []Place
	named := f.byName(&abi.Sign{Files: sign.Files, Not: append(slices.Clone(sign.Not), secrets...), In: sign.In})
	for _, place := range named[:min(len(named), mostFiles)] {
		if _, isSource := f.byPath[place.Path]; isSource || !f.tree.Has(place.Path) {
			continue
		}
		head, _ := f.tree.Borrow(place.Path, headBytes) // an unreadable file has no header
		for _, hit := range probe.Headers(sign.Header, head) {
			if !shell.Match(sign.NotNamed, hit.Name) {
				place.Line, place.Name = hit.Line, hit.Name
				places = append(places, place)
			}
		}
	}
	return places
}

func admits(sign *abi.Sign, file *source.File) bool {
	if len(sign.Syntax) > 0 && !slices.Contains(sign.Syntax, file.Syntax) {
		return false
	}
	return sign.In == "all" || !file.Sample && (sign.In == "both" || file.Test == (sign.In == "tests"))
}

// byName selects files by their paths, and then by what they hold.
func (f *Finder) byName(sign *abi.Sign) []Place {
	named := f.configs(sign)
	for _, pattern := range append(manifest.WithAttribute(f.Text(".gitattributes"), sign.Attribute), sign.Files...) {
		for _, i := range f.candidates(pattern) {
			if file := f.tree.Files[i]; glob.MatchPath(pattern, file) && f.counts(sign, file) {
				named = append(named, Place{Path: file, Folder: folderOf(pattern, file)})
			}
		}
	}
	var places []Place
	seen := map[string]bool{}
	for _, place := range named {
		if !seen[place.Path] && !glob.AnyPath(sign.Not, place.Path) {
			seen[place.Path], place.Count = true, 1
			places = append(places, f.inText(sign, place)...)
		}
	}
	return places
}

// counts reports whether a file that was found by name is of the part of the tree that the sign asks for.
func (f *Finder) counts(sign *abi.Sign, file string) bool {
	if i, isSource := f.byPath[file]; isSource {
		return i >= 0 && admits(sign, &f.files[i])
	}
	for at := walk.Parent(file); at != "." && sign.In != "all"; at = walk.Parent(at) {
		if votes, seen := f.votes[at]; seen && !votes {
			return false
		}
	}
	return true
}
