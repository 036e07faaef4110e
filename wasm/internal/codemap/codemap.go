// Package codemap gathers the facts of the map: a report for each partition, folded into one.
package codemap

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/convention"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/landmine"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/module"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

type mapper struct {
	tree    *walk.Tree
	project *detect.Result
	req     *abi.MapOptions
	rules   *abi.MapRules
	files   []source.File
	graph   *graph.Graph
	modules *module.Set
	units   map[string]*unit
	// generated marks the files that a generator writes.
	generated map[string]bool
	// importers counts, for each file, the product's files that import it.
	importers tally
	// quoted counts the sentences that are said of the project or of a module.
	quoted tally
	// purpose is what the project says that it is for.
	purpose string
	// identifiers are the names in the code. It is nil until one is asked for.
	identifiers map[string]bool
	// guided has what the project's guides say of a module.
	guided map[*unit]quote
	// usersByName counts the uses of the symbols of one name.
	usersByName tally
	// programs are ranked, the main one first.
	programs    []program
	codeModules int
}

// Build maps the files. whole is their graph.
func Build(
	tree *walk.Tree, project *detect.Result, files []source.File, whole *graph.Graph, req *abi.MapOptions,
) (*abi.Map, error) {
	m := &mapper{tree: tree, project: project, req: req, rules: &req.Rules, files: files, graph: whole}
	return m.build()
}

func (m *mapper) build() (*abi.Map, error) {
	tree, project, req := m.tree, m.project, m.req
	out := &abi.Map{Only: append([]string{}, req.Only...), Sources: len(m.files), Unresolved: m.graph.Unresolved}
	if err := m.narrow(); err != nil {
		return nil, err
	}
	m.modules = module.Divide(tree, project, m.files, m.rules)
	m.link()
	out.Topics = convention.Measure(tree, project, m.files, &req.Conventions)
	out.Landmines = m.place(landmine.Find(tree, project, m.files, m.graph, &req.Landmines))
	finder := matcher.New(tree, project, m.files)
	m.findHoldings(finder)
	m.findPrograms(finder)
	out.EntryPoints, out.MainPrograms = m.entryPoints()
	out.Frameworks = m.frameworks()
	m.readGuides()
	out.Reports = m.reports()
	out.Name, out.Purpose = m.identity()
	m.purpose = out.Purpose
	m.fold(out)
	out.Decisions, out.Packages = m.decisions(), m.commanded()
	return out, nil
}

// Signs returns what the rules look for in source files, in an order that does not vary.
func Signs(rules *abi.MapRules) []abi.Sign {
	var signs []abi.Sign
	for _, name := range slices.Sorted(maps.Keys(rules.Holdings)) {
		if kind := rules.Holdings[name]; kind.Enabled {
			signs = append(signs, kind.When...)
		}
	}
	for _, start := range startsOf(rules) {
		signs = append(signs, start.When...)
	}
	return signs
}

// narrow keeps the files in the folders of only=.
func (m *mapper) narrow() error {
	if len(m.req.Only) == 0 {
		return nil
	}
	for _, folder := range m.req.Only {
		if !m.tree.HasFolder(folder) {
			return fmt.Errorf("only=%s: no such folder holds a file that git would track", folder)
		}
	}
	var kept []source.File
	for i := range m.files {
		if m.wanted(m.files[i].Path) {
			kept = append(kept, m.files[i])
		}
	}
	m.files, m.graph = kept, graph.Build(m.tree, m.project, kept)
	return nil
}

func (m *mapper) wanted(name string) bool {
	for _, folder := range m.req.Only {
		if walk.Within(name, folder) {
			return true
		}
	}
	return len(m.req.Only) == 0
}

func (m *mapper) decisions() []abi.Decision {
	const most = 12
	found := []abi.Decision{}
	for _, file := range m.tree.Files {
		if ext := path.Ext(file); ext != ".md" && ext != ".rst" && ext != ".adoc" || len(found) == most {
			continue
		}
		if glob.Any(m.rules.Decisions, strings.ToLower(file)) && file[0] != '.' && !strings.Contains(file, "template") {
			if text, err := m.tree.Read(file); err == nil {
				found = append(found, abi.Decision{Path: file, Title: prose.Title(text)})
			}
		}
	}
	return found
}

// tally counts names.
type tally map[string]int

// ranked lists the names, the most counted first.
func (t tally) ranked() []string {
	names := make([]string, 0, len(t))
	for name := range t {
		names = append(names, name)
	}
	sort.Slice(names, func(i, j int) bool {
		a, b := names[i], names[j]
		return t[a] > t[b] || t[a] == t[b] && a < b
	})
	return names
}

func (t tally) sum() int {
	total := 0
	for _, count := range t {
		total += count
	}
	return total
}

// top returns the first few of the ranked names.
func (t tally) top(most int) []string { return t.ranked()[:min(len(t), most)] }

// roughly keeps two digits of a count of lines, so that few edits change a page.
func roughly(lines int) int {
	step := 10
	for lines >= 100*step {
		step *= 10
	}
	return max((lines+step/2)/step*step, min(lines, 10))
}

// commanded returns the mapped packages that have commands, starting with the one for the whole project.
// The members of a large workspace are left to its root, if that can test them.
func (m *mapper) commanded() []abi.Package {
	packages, tested := []abi.Package{}, m.testedFolders()
	for i, pkg := range m.project.Scan.Packages {
		all, root := m.project.Scan.Packages, m.project.Packages[i].Workspace
		member := root >= 0 && len(all) > 4 && len(m.req.Only) == 0 &&
			(all[root].Commands["test"].Run != "" || pkg.Commands["test"].Run == "")
		if len(pkg.Commands) > 0 && (i == 0 || m.wanted(pkg.Path) && !member) {
			// A project's template leaves a test script behind, and no test.
			if i > 0 && pkg.Commands["test"].Basis == abi.Declared && !tested[pkg.Path] {
				pkg.Commands = maps.Clone(pkg.Commands)
				delete(pkg.Commands, "test")
			}
			packages = append(packages, pkg)
		}
	}
	return packages
}

// testedFolders returns each folder that has a test somewhere below it.
func (m *mapper) testedFolders() map[string]bool {
	tested := map[string]bool{}
	for i := range m.files {
		for folder := walk.Parent(m.files[i].Path); m.files[i].Test && !tested[folder]; folder = walk.Parent(folder) {
			tested[folder] = true
		}
	}
	return tested
}
