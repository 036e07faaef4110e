package codemap

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// named is how many things a sentence names before it counts the rest.
const named = 3

// describe gives what a module's row needs.
func (m *mapper) describe(u *unit, components []component) abi.Module {
	out := abi.Module{
		Name: u.Name, Path: u.Path, Kind: u.Kind, Files: len(u.Files), Lines: roughly(u.lines),
		Components: []abi.Component{}, Gotchas: []abi.Landmine{}, Unread: []string{},
		DependsOn: []string{}, DependedOnBy: m.names(u.importers.ranked()),
		Tests: len(u.tests), TestFolders: u.testFolders(),
	}
	for _, c := range components[:min(len(components), m.rules.Components)] {
		out.Components = append(out.Components, c.Component)
	}
	if u.Kind != abi.CodeModule {
		out.Responsibility = m.testSupport(u)
		return out
	}
	out.DependsOn = m.names(u.imports.ranked())
	if m.codeModules >= manyModules && m.isSide(u.Path) && len(u.importers) == 0 {
		return out
	}
	out.Responsibility, out.Source = m.ownWords(u)
	if !m.isWorthQuoting(u, out.Responsibility) {
		out.Responsibility, out.Source = m.plainFacts(u), ""
	}
	return out
}

// isWorthQuoting is false for a sentence that is also said of another module, repeats the module's name or the
// project's purpose, speaks of its authors, or is out of date.
func (m *mapper) isWorthQuoting(u *unit, sentence string) bool {
	const fewestHumps = 2
	fewestWords := 2
	if m.codeModules >= manyModules {
		fewestWords = 5
	}
	isSlogan := m.addedWords(u.Name+" "+m.purpose, sentence) < 2
	isTelling := m.quoted[sentence] <= 1 && !isSlogan && m.addedWords(u.Name+u.Path, sentence) >= fewestWords
	isChat := slices.ContainsFunc(strings.Fields(sentence), func(word string) bool {
		return word == "I" || slices.Contains([]string{"we", "our", "my"}, strings.ToLower(word))
	})
	return isTelling && !isChat && !m.namesUnknown(sentence, fewestHumps)
}

// detail adds what a module's page needs.
func (m *mapper) detail(out *abi.Module, u *unit) {
	out.Boundary = m.boundary(u)
	for _, trap := range u.traps {
		if part, found := trap.Part(func(file string) bool { return m.home(file) == u }); found {
			out.Gotchas = append(out.Gotchas, part)
		}
	}
	for _, language := range source.UnreadLanguages(m.files, func(file *source.File) bool {
		return !file.Sample && m.unitOf(file.Path) == u
	}) {
		if language.Files*10 >= len(u.Files) && language.Files >= m.rules.ModuleFiles {
			out.Unread = append(out.Unread, language.Name)
		}
	}
}

// boundary names the one or two files through which a large module is used, or returns "".
func (m *mapper) boundary(u *unit) string {
	const fewestFiles, fewestImports, mostDoors = 8, 5, 2
	if u.code < fewestFiles || len(u.doors) > mostDoors || u.importers.sum() < fewestImports {
		return ""
	}
	var doors []string
	for _, door := range u.doors.ranked() {
		if !m.tree.Has(door) || glob.Any(m.rules.Unnamed, stem(door)) {
			return ""
		}
		doors = append(doors, u.inside(door))
	}
	return "Other modules reach it mostly through " + prose.List(doors, mostDoors) + "."
}

// plainFacts says what a listing of the module's files would not show. It may be nothing.
func (m *mapper) plainFacts(u *unit) string {
	return strings.TrimSpace(m.mainProgram(u) + " " + m.holds(u))
}

// mainProgram gives a small project's main module a row. In a larger one, the map's list of programs is enough.
func (m *mapper) mainProgram(u *unit) string {
	if len(m.programs) == 0 || m.codeModules >= manyModules {
		return ""
	}
	if main := m.programs[0]; !main.side && !main.declared && m.unitOf(main.path) == u {
		return "A program starts at " + prose.List([]string{main.path}, 1) + "."
	}
	return ""
}

// testSupport names the files of a module of tests that many tests import, or returns "".
func (m *mapper) testSupport(u *unit) string {
	const fewest = 5
	shared := tally{}
	for _, edge := range m.graph.Edges {
		if m.files[edge.From].Test && !edge.Weak && m.unitOf(edge.To) == u && !glob.Any(m.rules.Unnamed, stem(edge.To)) {
			shared[edge.To]++
		}
	}
	helpers := slices.DeleteFunc(shared.top(named), func(file string) bool {
		isExpected := file == u.Path || setsUpTests(path.Base(file)) || prose.Letters(stem(file)) == "testcase"
		return isExpected || shared[file] < max(fewest, len(u.Files)/5)
	})
	if len(helpers) == 0 {
		return ""
	}
	return "Tests share the helpers in " + prose.List(helpers, named) + "."
}

// owns reports whether a test lies in the module, or in a folder that is named after it.
func (u *unit) owns(test string) bool {
	folder := walk.Parent(test)
	return walk.Within(folder, u.Path) || strings.Contains(strings.ToLower(folder), strings.ToLower(path.Base(u.Path)))
}

// testFolders returns the folders that hold most of a module's own tests or, with none, of those that import it.
func (u *unit) testFolders() []string {
	const most = 2
	own, all := tally{}, tally{}
	for file := range u.tests {
		all[walk.Parent(file)]++
		if u.owns(file) {
			own[walk.Parent(file)]++
		}
	}
	if len(own) == 0 {
		return all.top(most)
	}
	return own.top(most)
}

// inside gives a file's path from the module's folder.
func (u *unit) inside(file string) string { return strings.TrimPrefix(file, u.Path+"/") }
