package codemap

import (
	"path"
	"strconv"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/prose"
)

// fewestSubtypes is the number of subtypes from which a base type shows how new code is added.
const fewestSubtypes = 5

// countSubtypes finds each type's base among the symbols that its file uses or imports. owners has each file's module.
func (m *mapper) countSubtypes(owners []*unit) {
	index, visible := make(map[string]int, len(m.files)), make([][]int, len(m.files))
	for i := range m.files {
		index[m.files[i].Path] = i
	}
	for _, use := range m.graph.Uses {
		visible[use.By] = append(visible[use.By], use.File)
	}
	for _, edge := range m.graph.Edges {
		if to, isSource := index[edge.To]; isSource {
			visible[edge.From] = append(visible[edge.From], to)
		}
	}
	m.subtypes = map[symbolKey]int{}
	for i := range m.files {
		file := &m.files[i]
		if file.Test || file.Sample {
			continue
		}
		for j := range file.Outline.Symbols {
			if base, found := m.findBase(file.Outline.Symbols[j].Base, visible[i]); found {
				owners[i].bases[base]++
				m.subtypes[base]++
			}
		}
	}
}

// findBase looks for a top-level symbol in some files. A qualified name may be a library's, so it is not looked for.
func (m *mapper) findBase(name string, files []int) (symbolKey, bool) {
	if name == "" {
		return symbolKey{}, false
	}
	for _, i := range files {
		symbols := m.files[i].Outline.Symbols
		for j := range symbols {
			if symbols[j].Name == name && symbols[j].Parent == "" {
				return symbolKey{i, j}, true
			}
		}
	}
	return symbolKey{}, false
}

// isUsualBase knows the base types that a framework gives every project.
func (m *mapper) isUsualBase(name string) bool { return glob.Any(m.rules.PlainBases, name) }

// family names the project's own type that most of a module's types derive from, or returns "".
func (m *mapper) family(u *unit) string {
	bases := tally{}
	for key, count := range u.bases {
		file := &m.files[key.file]
		if name := file.Outline.Symbols[key.symbol].Name; !m.isUsualBase(name) && !sameNoun(name, path.Base(u.Path)) {
			bases[prose.List([]string{name}, 1)+" ("+prose.List([]string{file.Path}, 1)+")"] = count
		}
	}
	for _, base := range bases.top(1) {
		if count := bases[base]; count >= fewestSubtypes && (count*5 >= u.code || count >= 3*fewestSubtypes) {
			return "At least " + strconv.Itoa(count) + " of its types derive from " + base + "."
		}
	}
	return ""
}
