package codemap

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/source"
)

type component struct {
	abi.Component
	// outsiders counts its users in other modules.
	outsiders int
	lines     int
	file      *source.File
}

// components are a module's public things: the notable ones first, then by their users, those of other modules counting double.
func (m *mapper) components(u *unit) []component {
	var found []*component
	for _, i := range u.Files {
		if file := &m.files[i]; !file.Test && !file.Sample && !m.generated[file.Path] {
			found = append(found, m.componentsOf(u, i)...)
		}
	}
	found = withoutConstructors(found)
	sort.SliceStable(found, func(i, j int) bool { return found[i].Users+found[i].outsiders > found[j].Users+found[j].outsiders })
	for rank, c := range found {
		c.Doc = m.project.OwnWords(prose.Unmarked(c.Doc))
		// A good comment does not make a minor symbol a key one.
		c.Notable = rank < 2*m.rules.Components && m.isNotable(c)
	}
	sort.SliceStable(found, func(i, j int) bool { return found[i].Notable && !found[j].Notable })
	var components []component
	seen := tally{}
	for _, c := range found {
		if seen[c.Name]++; seen[c.Name] > 1 {
			continue
		}
		if c.Kind == "function" && len(components) < m.rules.Components {
			c.Parameters = m.parameters(c)
		}
		if c.Notable {
			c.Doc = m.tellingDoc(c)
		}
		components = append(components, *c)
	}
	return components
}

func (m *mapper) componentsOf(u *unit, i int) []*component {
	file := &m.files[i]
	if slices.Contains(lang.Of(file.Syntax).ComponentFiles, path.Ext(file.Path)) {
		whole := abi.Component{Name: path.Base(file.Path), Kind: "file", File: file.Path, Doc: file.Outline.Doc, Users: m.importers[file.Path]}
		return []*component{{Component: whole, outsiders: u.doors[file.Path], lines: file.Lines, file: file}}
	}
	var found []*component
	for j := range file.Outline.Symbols {
		symbol, key := &file.Outline.Symbols[j], symbolKey{i, j}
		if !isKey(lang.Of(file.Syntax), symbol) {
			continue
		}
		found = append(found, &component{
			Component: abi.Component{
				Name: symbol.Name, Kind: symbol.Kind, File: file.Path, Line: symbol.Line, Doc: symbol.Doc,
				Base: m.baseOf(symbol), Users: u.users[key],
			},
			outsiders: u.outsiders[key], lines: symbol.Last - symbol.First + 1, file: file,
		})
	}
	return found
}

// isNotable reports whether a component is widely used and has a comment worth quoting. A name alone tells a reader nothing.
func (m *mapper) isNotable(c *component) bool {
	const fewestUsers, getterLines = 5, 4
	isGetter := c.Kind == "function" && c.lines <= getterLines
	return c.Users >= fewestUsers && !isGetter && m.tellingDoc(c) != ""
}

// baseOf returns what a type extends, if that says something of it.
func (m *mapper) baseOf(symbol *outline.Symbol) string {
	if symbol.Base == "" || glob.Any(m.rules.PlainBases, symbol.Base) {
		return ""
	}
	return symbol.Base
}

// withoutConstructors counts the users of a function such as NewCart for the type that it makes.
func withoutConstructors(found []*component) []*component {
	byName := map[[2]string]*component{}
	for _, c := range found {
		byName[[2]string{c.File, c.Name}] = c
	}
	return slices.DeleteFunc(found, func(c *component) bool {
		name, isNew := strings.CutPrefix(c.Name, "New")
		made := byName[[2]string{c.File, name}]
		if isNew && made != nil {
			made.Users, made.outsiders = max(made.Users, c.Users), max(made.outsiders, c.outsiders)
		}
		return isNew && made != nil
	})
}

// isKey leaves out members, private names and aliases of types.
func isKey(rules *language.Language, symbol *outline.Symbol) bool {
	isAlias := symbol.Kind == "type" && !rules.DistinctTypes
	return symbol.Parent == "" && symbol.Exported && !strings.HasPrefix(symbol.Name, "_") && !isAlias
}
