package affected

import (
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/walk"
)

// node is a file, or a group of files that others depend on as one. Groups keep the links linear in the files.
type node struct {
	path string
	// group is empty for a file, and language for a group that may hold any.
	group, language string
}

// The kinds of group.
const (
	// imported is a folder whose files are imported together.
	imported = "imported"
	// compiled holds the files that see each other without an import, and tested those that only their tests see.
	compiled, tested = "compiled", "tested"
	// enclosed is loaded before the files in a folder and below it, and supported is what the tests there may load by name.
	enclosed, supported = "enclosed", "supported"
)

// link leads to what depends on a node. One that is loose holds whether or not any of the node's code is used.
type link struct {
	to    node
	loose bool
}

// linkImports turns the graph around. It reports which sources are imported.
func (f *finder) linkImports(graph *resolve.Graph) []bool {
	isImported := make([]bool, len(f.files))
	for _, use := range graph.Uses {
		f.link(node{path: f.files[use.File].Path}, node{path: f.files[use.By].Path}, false)
		isImported[use.File] = true
	}
	for _, edge := range graph.Edges {
		to := node{path: edge.To}
		if source, isSource := f.byPath[edge.To]; isSource {
			isImported[source] = true
		} else if !f.tree.Has(edge.To) {
			to.group = imported
		}
		f.link(to, node{path: f.files[edge.From].Path}, to.group != "")
	}
	return isImported
}

func (f *finder) link(on, dependent node, loose bool) {
	f.dependents[on] = append(f.dependents[on], link{dependent, loose})
}

// linkGroups adds what languages and test runners load without an import.
func (f *finder) linkGroups(isImported []bool) {
	hasTests, hasMembers := f.testFolders(), map[node]bool{}
	join := func(file, group node) { f.link(file, group, false); hasMembers[group] = true }
	for i := range f.files {
		file := &f.files[i]
		self, folder := node{path: file.Path}, walk.Parent(file.Path)
		if group := (node{path: folder, group: imported}); !file.Test && f.dependents[group] != nil {
			join(self, group)
		}
		switch unit := f.rules.Together[file.Language]; {
		case unit != "":
			f.linkCompiledTogether(i, unit, join)
		case glob.AnyPath(f.rules.Enclosing, file.Path):
			join(self, node{folder, enclosed, file.Language})
		case f.isShared(file.Path):
			join(self, node{f.packageOf(file.Path), supported, ""})
		case file.Test && !file.Index.HasTests && !f.isTest[i] && !isImported[i]:
			for folder != "." && !hasTests[folder] {
				folder = walk.Parent(folder)
			}
			join(self, node{folder, supported, ""})
		}
	}
	f.linkToGroupsAbove(hasMembers)
}

// testFolders returns the folders that have a test at any depth.
func (f *finder) testFolders() map[string]bool {
	folders := map[string]bool{}
	for i := range f.files {
		if f.isTest[i] {
			for _, folder := range resolve.Above(f.files[i].Path) {
				folders[folder] = true
			}
		}
	}
	return folders
}

// linkCompiledTogether ties a file to the others of its unit, which is "folder" or "package".
func (f *finder) linkCompiledTogether(i int, unit string, join func(file, group node)) {
	file := &f.files[i]
	self, folder := node{path: file.Path}, walk.Parent(file.Path)
	if unit == "package" {
		folder = f.packageOf(file.Path)
	}
	family := lang.Family(file.Language, file.Syntax)
	code, tests := node{folder, compiled, family}, node{folder, tested, family}
	f.link(code, self, true)
	if !file.Test {
		join(self, code)
		return
	}
	f.link(tests, self, true)
	if unit == "folder" || !f.isTest[i] {
		join(self, tests)
	}
}

// linkToGroupsAbove makes each file depend on the enclosing files above it, and each test on the supporting ones.
func (f *finder) linkToGroupsAbove(hasMembers map[node]bool) {
	for i := range f.files {
		file := &f.files[i]
		for _, folder := range resolve.Above(file.Path) {
			if group := (node{folder, enclosed, file.Language}); hasMembers[group] {
				f.link(group, node{path: file.Path}, true)
			}
			if group := (node{folder, supported, ""}); hasMembers[group] && f.isTest[i] {
				f.link(group, node{path: file.Path}, true)
			}
		}
	}
}
