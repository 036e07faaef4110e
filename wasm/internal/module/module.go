// Package module divides source files into the units that a maintainer would name.
//
// Every package is a module. The largest modules are then divided by their folders, passing
// through folders that only lead to other folders, so that src/main/java/com/acme is one step.
package module

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// Module is a folder, less the modules inside it.
type Module struct {
	Name, Path string
	// Kind is abi.CodeModule, abi.TestModule or abi.SampleModule.
	Kind string
	// Home is the folder at which its code starts, such as the src of a package.
	Home string
	// Package indexes the scan's package in this very folder, or is -1.
	Package int
	// Heir indexes the package whose name and description go to this module, or is -1.
	Heir int
	// Files index the files that were divided.
	Files []int

	folder *folder
	size   int
}

// Set is the modules of a tree, sorted by path.
type Set struct {
	Modules []*Module
	byPath  map[string]*Module
}

// Of returns the module that holds a file or folder, or nil.
func (s *Set) Of(name string) *Module {
	for ; ; name = walk.Parent(name) {
		if found := s.byPath[name]; found != nil || name == "." {
			return found
		}
	}
}

type divider struct {
	Set
	rules *abi.MapRules
	// homes gives the package whose code starts in a folder.
	homes map[string]*Module
	// packages counts those below the root that are large enough for a row.
	packages int
}

// Divide finds the modules of the files.
func Divide(_ *walk.Tree, project *detect.Result, files []source.File, rules *abi.MapRules) *Set {
	d := &divider{Set: Set{byPath: map[string]*Module{}}, rules: rules, homes: map[string]*Module{}}
	root, folders := foldersOf(files)
	d.add(root)
	named := map[[2]string]bool{}
	for _, pkg := range project.Scan.Packages {
		if pkg.Name != "" {
			named[[2]string{pkg.Ecosystem, pkg.Path}] = true
		}
	}
	for i, pkg := range project.Scan.Packages {
		f := folders[pkg.Path]
		if f != nil && (f.code > 0 || f.tests > 0 && f.parent != nil && f.parent.code > 0) && !isShim(named, pkg) {
			if m := d.add(f); m.Package < 0 {
				m.Package = i
			}
		}
	}
	d.setSamplesApart(root)
	d.divideLargest(root.code)

	for i := range files {
		m := d.Of(walk.Parent(files[i].Path))
		m.Files = append(m.Files, i)
	}
	all := d.Modules
	d.Modules = nil
	for _, m := range all {
		if len(m.Files) > 0 {
			d.Modules = append(d.Modules, m)
		} else {
			delete(d.byPath, m.Path)
		}
	}
	sort.Slice(d.Modules, func(i, j int) bool { return d.Modules[i].Path < d.Modules[j].Path })
	if len(files) < len(project.Sources) && d.homes[root.module.Home] == root.module && root.module.Home != "." {
		delete(d.homes, root.module.Home) // one part of a project does not take its name
	}
	d.name(project)
	return &d.Set
}

// isShim tells a manifest with no name inside another package, which only steers imports.
// named holds the ecosystem and the folder of each package that has a name.
func isShim(named map[[2]string]bool, pkg abi.Package) bool {
	if pkg.Name != "" {
		return false
	}
	for outer := walk.Parent(pkg.Path); outer != "."; outer = walk.Parent(outer) {
		if named[[2]string{pkg.Ecosystem, outer}] {
			return true
		}
	}
	return false
}

func (d *divider) add(f *folder) *Module {
	if f.module == nil {
		f.module = &Module{Path: f.path, Kind: f.kind(), Home: f.home().path, Package: -1, Heir: -1, folder: f}
		d.Modules, d.byPath[f.path] = append(d.Modules, f.module), f.module
	}
	return f.module
}

func (d *divider) setSamplesApart(f *folder) {
	for _, child := range f.children {
		if child.kind() == abi.SampleModule {
			d.add(child)
		} else {
			d.setSamplesApart(child)
		}
	}
}

// divideLargest goes on until the map has enough modules. The root is always divided.
func (d *divider) divideLargest(total int) {
	var queue []*Module
	count := 0
	enqueue := func(m *Module) {
		if m.size = m.folder.ownCode(); m.Kind == abi.CodeModule && m.size >= d.rules.ModuleFiles {
			queue = append(queue, m)
			count++
		}
	}
	for _, m := range d.Modules {
		if m.Kind == abi.CodeModule && d.homes[m.Home] == nil || m.Package >= 0 {
			d.homes[m.Home] = m
		}
	}
	for _, m := range d.Modules[1:] {
		enqueue(m)
	}
	d.packages = count
	for _, part := range d.Modules[0].folder.parts(d.rules.ModuleFiles) {
		enqueue(d.add(part))
	}
	sorted := false
	for ; len(queue) > 0; queue = queue[1:] {
		if !sorted {
			sort.SliceStable(queue, func(i, j int) bool { return queue[i].size > queue[j].size })
		}
		parts := slices.DeleteFunc(queue[0].folder.parts(d.rules.ModuleFiles), func(part *folder) bool {
			return glob.Any(d.rules.Attached, strings.ToLower(path.Base(part.path)))
		})
		if sorted = !d.worthDividing(queue[0], parts, count, queue[0].size*100/total); !sorted {
			for _, part := range parts {
				enqueue(d.add(part))
			}
		}
	}
}

// worthDividing weighs a module that holds a share of the code, in percent, among count modules.
func (d *divider) worthDividing(m *Module, parts []*folder, count, share int) bool {
	const dominant, manyParts = 50, 7
	taken := 0
	for _, part := range parts {
		taken += part.ownCode()
	}
	large := m.size >= d.rules.SplitFiles
	switch {
	case len(parts) == 0, count+len(parts) > d.rules.Rows && share < dominant:
		return false
	case m.Package >= 0 || d.homes[m.Path] != nil:
		return large && (d.packages < 2 || share >= d.rules.SplitShare)
	case len(parts) >= manyParts && taken < manyParts*len(parts) && share < dominant:
		// Many small folders side by side, such as plug-ins, are one thing to a maintainer.
		return false
	case m.folder.direct == 0:
		return taken*2 >= m.size
	}
	return large && (share >= d.rules.SplitShare || count < d.rules.Modules && taken*2 >= m.size && d.packages < 2)
}
