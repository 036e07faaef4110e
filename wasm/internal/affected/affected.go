// Package affected finds the tests that a change can break. Where it cannot tell, it names more, never fewer.
package affected

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

type finder struct {
	tree   *walk.Tree
	files  []source.File
	rules  *abi.AffectedRules
	byPath map[string]int
	isTest []bool
	// packages marks the folders that have a manifest.
	packages   map[string]bool
	dependents map[node][]link
}

// Find follows a change to the paths through the graph of the files, which were read with their indexes.
func Find(
	tree *walk.Tree, project *detect.Result, files []source.File, tables *abi.Detect, rules *abi.AffectedRules, paths []string,
) *abi.Affected {
	f := &finder{
		tree, files, rules, make(map[string]int, len(files)), make([]bool, len(files)), map[string]bool{}, map[node][]link{},
	}
	found := &abi.Affected{Version: abi.Version, Changed: f.expand(paths), Whole: []abi.WholeSuite{}}
	for i := range files {
		f.byPath[files[i].Path] = i
	}
	// The tests of an example that has its own manifest are not the project's.
	inSample := slices.ContainsFunc(found.Changed, func(file string) bool {
		i, known := f.byPath[file]
		return known && files[i].Sample
	})
	for i := range files {
		file := &files[i]
		isRun := !file.Sample || inSample || !hasOwnManifest(tree, project, file)
		if f.isTest[i] = isRun && file.HoldsTests(tables) && !glob.AnyPath(rules.Benchmarks, file.Path); f.isTest[i] {
			found.TestFiles++
		}
	}
	for _, p := range project.Scan.Packages {
		f.packages[p.Path] = true
	}
	f.forgetDistantUses(found.Changed)
	imports := graph.BuildUnderTest(tree, project, files)
	f.linkGroups(f.linkImports(imports))

	found.Documents = f.readDocuments(found.Changed, project)
	for _, document := range found.Documents {
		for _, reader := range document.Readers {
			f.link(node{path: document.Path}, node{path: reader}, false)
		}
	}

	w := &wave{finder: f, reached: map[node]step{}}
	leadsToTest := f.leadingToTests()
	widened := map[string]string{}
	for _, file := range found.Changed {
		w.reach(node{path: file}, step{})
		why := f.whyWhole(file, leadsToTest)
		if folder := f.packageOf(file); why != "" && widened[folder] == "" {
			widened[folder], found.Whole = file, append(found.Whole, abi.WholeSuite{Package: folder, Path: file, Why: why})
		}
	}
	w.spread()
	w.widen(widened)
	found.Whole = append(found.Whole, w.crossGaps(imports.Gaps, leadsToTest)...)
	found.Tests = w.tests()
	return found
}

// hasOwnManifest reports whether a folder between a file and its package has a manifest of the same name.
func hasOwnManifest(tree *walk.Tree, project *detect.Result, file *source.File) bool {
	if file.Package < 0 {
		return false
	}
	p := &project.Scan.Packages[file.Package]
	return slices.ContainsFunc(resolve.Above(file.Path), func(folder string) bool {
		return len(folder) > len(p.Path) && tree.Has(folder+"/"+path.Base(p.Manifest))
	})
}

// forgetDistantUses spares most of the work where folders are imported whole, by lines at the top. There the use of a symbol only
// orders the tests, which matters in a changed folder and in the files that may import one.
func (f *finder) forgetDistantUses(changed []string) {
	folders, names := map[string]bool{}, map[string]bool{}
	for _, file := range changed {
		folders[walk.Parent(file)], names[path.Base(walk.Parent(file))] = true, true
	}
	for i := range f.files {
		file := &f.files[i]
		if f.rules.Together[file.Language] == "folder" &&
			lang.Of(file.Syntax).ImportsEnd != nil && !folders[walk.Parent(file.Path)] &&
			!slices.ContainsFunc(file.Outline.Imports, func(imported outline.Import) bool {
				return names[path.Base(imported.Path)]
			}) {
			file.Outline.ReadSymbols = nil
		}
	}
}

// expand puts a folder's files in its place.
func (f *finder) expand(paths []string) []string {
	files := []string{}
	for _, name := range paths {
		prefix := strings.TrimPrefix(name+"/", "./")
		from, _ := slices.BinarySearch(f.tree.Files, prefix)
		to := from
		for to < len(f.tree.Files) && strings.HasPrefix(f.tree.Files[to], prefix) {
			to++
		}
		if files = append(files, f.tree.Files[from:to]...); from == to {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (f *finder) packageOf(file string) string {
	for _, folder := range resolve.Above(file) {
		if f.packages[folder] {
			return folder
		}
	}
	return "."
}

// whyWhole says why imports cannot tell what a file reaches. It is empty if they can.
func (f *finder) whyWhole(file string, leadsToTest map[node]bool) string {
	i, isSource := f.byPath[file]
	switch {
	case f.isInert(file):
		return f.whyReadersWiden(file, leadsToTest)
	case !f.tree.Has(file):
		return "is gone, so what used it is not known"
	case f.isShared(file):
		return "is loaded by its name"
	case !isSource && glob.AnyPath(f.rules.TestData, file):
		return "is data that any test may read"
	case !isSource && (f.dependents[node{path: file}] == nil || walk.Parent(file) == f.packageOf(file)):
		return "is a manifest, configuration or data that any test may depend on"
	case !isSource || f.isTest[i]:
		return ""
	case f.files[i].Syntax == "":
		return "is in " + f.files[i].Language + ", whose imports are not read"
	case f.files[i].Unread:
		return "could not be read"
	case !leadsToTest[node{path: file}]:
		return "is imported by no test, which may yet run it in another way"
	}
	return ""
}

// whyReadersWiden says why imports cannot tell what the readers of a document reach. It is empty if they can.
func (f *finder) whyReadersWiden(document string, leadsToTest map[node]bool) string {
	if glob.AnyPath(f.rules.Reading.Resources, document) {
		return "is a resource that any test may load"
	}
	for _, reader := range f.dependents[node{path: document}] {
		if why := f.whyWhole(reader.to.path, leadsToTest); why != "" {
			return "is read by " + reader.to.path + ", which " + why
		}
	}
	return ""
}

func (f *finder) isInert(file string) bool {
	_, isSource := f.byPath[file]
	return !isSource && glob.AnyPath(f.rules.Inert, file) && !glob.AnyPath(f.rules.TestData, file)
}

func (f *finder) isShared(file string) bool {
	return glob.AnyPath(f.rules.Shared, strings.TrimPrefix(file, f.packageOf(file)+"/"))
}

// leadingToTests marks all that some test depends on.
func (f *finder) leadingToTests() map[node]bool {
	needs, marked := map[node][]node{}, map[node]bool{}
	for on, links := range f.dependents {
		for _, l := range links {
			needs[l.to] = append(needs[l.to], on)
		}
	}
	var queue []node
	for i := range f.files {
		if f.isTest[i] {
			queue = append(queue, node{path: f.files[i].Path})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if !marked[queue[0]] {
			marked[queue[0]], queue = true, append(queue, needs[queue[0]]...)
		}
	}
	return marked
}
