package codemap

import (
	"path"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/landmine"
	"example.com/runner/wasm/internal/module"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// unit is a module with what the graph says of it.
type unit struct {
	*module.Module
	// code counts its files, and lines their lines, tests and samples aside.
	code, lines int
	// imports and importers count links by the other module's path.
	imports, importers tally
	// doors counts the imports from other modules by what they import.
	doors tally
	tests tally
	// users counts the files that use a symbol, and outsiders those of them that lie in other modules.
	users, outsiders map[symbolKey]int
	// holdings are the things of each kind that it holds, in the order of the rules.
	holdings []kindTally
	// taken counts, by the other module's path, the uses of each of its symbols.
	taken map[string]tally
	// traps are the landmines that lie in it.
	traps []landmine.Trap
}

type symbolKey struct{ file, symbol int }

func (m *mapper) unitOf(name string) *unit {
	if found := m.modules.Of(name); found != nil {
		return m.units[found.Path]
	}
	return nil
}

func (m *mapper) link() {
	m.units, m.importers = map[string]*unit{}, tally{}
	m.usersByName = tally{}
	owners, sources := make([]*unit, len(m.files)), make(map[string]bool, len(m.files))
	for _, found := range m.modules.Modules {
		u := &unit{
			Module: found, imports: tally{}, importers: tally{}, doors: tally{}, tests: tally{},
			users: map[symbolKey]int{}, outsiders: map[symbolKey]int{}, taken: map[string]tally{},
		}
		m.units[found.Path] = u
		if u.Kind == abi.CodeModule {
			m.codeModules++
		}
		for _, i := range found.Files {
			owners[i], sources[m.files[i].Path] = u, true
			u.countFile(&m.files[i])
		}
	}
	m.linkImports(owners, sources)
	m.linkUses(owners)
}

func (u *unit) countFile(file *source.File) {
	switch {
	case file.Sample:
	case !file.Test:
		u.code++
		u.lines += max(file.Lines, 1)
	case !isEmptyTest(file):
		u.tests[file.Path]++
	}
}

// isEmptyTest also knows the file of three lines and no test with which Django starts each app.
func isEmptyTest(file *source.File) bool {
	if file.Lines > 3 || len(file.Outline.Symbols) > 0 {
		return false
	}
	return file.Lines == 0 || path.Base(file.Path) == "tests"+path.Ext(file.Path)
}

// linkImports counts the imports between modules. owners has each file's module.
func (m *mapper) linkImports(owners []*unit, sources map[string]bool) {
	for _, edge := range m.graph.Edges {
		file, from, to := &m.files[edge.From], owners[edge.From], m.unitOf(edge.To)
		if !file.Test && !file.Sample {
			m.importers[edge.To]++
		}
		switch {
		case !sources[edge.To] && m.tree.Has(edge.To): // data, which is in no module
		case to == nil || to == from || file.Sample || to.Kind != abi.CodeModule || !m.wanted(edge.To):
		case file.Test:
			to.tests[file.Path]++
			if from.Kind == abi.TestModule {
				from.imports[to.Path]++
			}
		default:
			from.imports[to.Path]++
			to.importers[from.Path]++
			to.doors[edge.To]++
		}
	}
}

// linkUses counts who uses each symbol, leaving out tests and samples.
func (m *mapper) linkUses(owners []*unit) {
	for _, use := range m.graph.Uses {
		if by := &m.files[use.By]; by.Test || by.Sample {
			continue
		}
		user, owner, key := owners[use.By], owners[use.File], symbolKey{use.File, use.Symbol}
		owner.users[key]++
		if user != owner {
			owner.outsiders[key]++
		}
		if use.Symbol < 0 {
			continue
		}
		name := m.files[use.File].Outline.Symbols[use.Symbol].Name
		m.usersByName[name]++
		if user.taken[owner.Path] == nil {
			user.taken[owner.Path] = tally{}
		}
		user.taken[owner.Path][name]++
	}
}

// through returns the symbols that one module uses most of another.
func (m *mapper) through(from, to *unit) []string {
	const most = 2
	return from.taken[to.Path].top(most)
}

// home is like unitOf, but what lies in a folder with no code is not the root module's.
func (m *mapper) home(file string) *unit {
	if u := m.unitOf(file); u != nil && file != "." && (u.Path != "." || walk.Parent(file) == ".") {
		return u
	}
	return nil
}

// place gives each module the traps that lie in it, and returns them whole. Generated code adds no weight to a module.
func (m *mapper) place(traps []landmine.Trap) []abi.Landmine {
	whole := []abi.Landmine{}
	m.generated = map[string]bool{}
	for _, trap := range traps {
		whole = append(whole, trap.Landmine)
		seen := map[*unit]bool{nil: true}
		for _, place := range trap.Places {
			m.generated[place.Path] = m.generated[place.Path] || trap.Generated
			if u := m.home(place.Path); !seen[u] && len(trap.Touches) > 0 && trap.Touches[0] != "." {
				seen[u] = true
				u.traps = append(u.traps, trap)
			}
		}
	}
	for _, u := range m.units {
		for _, i := range u.Files {
			if file := &m.files[i]; m.generated[file.Path] && !file.Test && !file.Sample {
				u.lines -= max(file.Lines, 1) - 1
			}
		}
	}
	return whole
}

// weight ranks modules by their size and by how much other code leans on them.
func (u *unit) weight() int {
	const linesPerImport = 50
	return u.lines + min(u.importers.sum()*linesPerImport, 2*u.lines)
}

func (m *mapper) names(paths []string) []string {
	names := make([]string, len(paths))
	for i, name := range paths {
		names[i] = m.units[name].Name
	}
	return names
}
