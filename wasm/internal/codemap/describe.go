package codemap

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// named is how many things a sentence names before it counts the rest.
const named = 3

// describe gives what a module's row needs.
func (m *mapper) describe(u *unit, components []component) abi.Module {
	out := abi.Module{
		Name: u.Name, Path: u.Path, Kind: u.Kind, Files: len(u.Files), Components: []abi.Component{},
		DependsOn: []string{}, DependedOnBy: m.names(u.importers.ranked()),
		Tests: len(u.tests), TestFolders: u.testFolders(), Gotchas: []abi.Landmine{}, Unread: []string{},
		Lines: roughly(u.lines), Longest: m.longestFiles(u, 2), TestFiles: u.ownTests().top(2),
		Imports: []abi.ModuleLink{}, Importers: []abi.ModuleLink{},
	}
	for _, c := range components {
		out.Components = append(out.Components, c.Component)
	}
	if u.Kind == abi.CodeModule {
		out.DependsOn = m.names(u.imports.ranked())
	}
	// A sentence that is also said of the project, or of another module, tells nothing of this one.
	if out.Responsibility, out.Source = m.ownWords(u); out.Responsibility == "" || m.quoted[out.Responsibility] > 1 {
		out.Responsibility, out.Source = m.plainFacts(u, components), ""
	}
	return out
}

// detail adds what a module's page needs.
func (m *mapper) detail(out *abi.Module, u *unit, components []component) {
	for i := range components {
		if c := &components[i]; c.Kind == "function" && c.Doc == "" {
			out.Components[i].Parameters = m.parameters(c)
		}
	}
	for _, name := range u.imports.ranked()[:len(out.DependsOn)] {
		out.Imports = append(out.Imports, abi.ModuleLink{Module: m.units[name].Name, Names: m.through(u, m.units[name])})
	}
	for _, name := range u.importers.ranked() {
		out.Importers = append(out.Importers, abi.ModuleLink{Module: m.units[name].Name, Names: m.through(m.units[name], u)})
	}
	var doors, boundary []string
	for _, door := range u.doors.ranked() {
		doors = append(doors, strings.TrimPrefix(door, u.Path+"/"))
	}
	if u.Package >= 0 && u.Path != "." {
		boundary = append(boundary, "A package of its own ("+
			prose.List([]string{m.project.Scan.Packages[u.Package].Manifest}, 1)+").")
	}
	// Many ways in are no boundary.
	if len(doors) > 0 && len(doors) <= named && len(doors)*2 <= u.code && u.doors[u.Path] == 0 {
		boundary = append(boundary, "Other modules use it only through "+prose.List(doors, named)+".")
	}
	out.Boundary = strings.Join(boundary, " ")
	for _, trap := range u.traps {
		if part, found := trap.Part(func(file string) bool { return m.home(file) == u }); found {
			out.Gotchas = append(out.Gotchas, part)
		}
	}
	for _, language := range source.UnreadLanguages(m.files, func(file *source.File) bool {
		return !file.Sample && m.unitOf(file.Path) == u
	}) {
		if language.Files*10 >= len(u.Files) {
			out.Unread = append(out.Unread, language.Name)
		}
	}
}

// plainFacts says, of a module that does not describe itself, what it holds, deals with and offers.
func (m *mapper) plainFacts(u *unit, components []component) string {
	if u.Kind == abi.TestModule {
		if tested := m.names(u.imports.ranked()); len(tested) > 0 {
			return "Tests of " + prose.List(tested, named) + "."
		}
		return "Tests, such as " + prose.List(m.longestFiles(u, named), named) + "."
	}
	var sentences []string
	say := func(sentence string) {
		if sentence != "" {
			sentences = append(sentences, sentence)
		}
	}
	if u.generated*2 > u.code {
		say("Generated code.")
	}
	if programs := m.programs(u); len(programs) == 1 {
		say("A program starts at " + prose.List(programs, 1) + ".")
	} else if len(programs) > 1 {
		say("Programs start at " + prose.List(programs, named) + ".")
	}
	holds, most := m.holds(u)
	if say(holds); !most {
		say(cmp.Or(u.mainPart(components), m.parts(u), m.subjects(u, holds != "")))
	}
	if say(u.dealsWith()); len(sentences) < 2 {
		say(m.offers(u, components))
	}
	return strings.Join(sentences, " ")
}

// mainPart describes the type that has half of a module's code, or returns "".
func (u *unit) mainPart(components []component) string {
	for _, c := range components {
		switch name := prose.List([]string{c.Name}, 1); {
		case c.lines*2 < u.lines:
		case c.Doc != "":
			return "Its main part is " + name + ": " + strings.TrimSuffix(c.Doc, ".") + "."
		case len(c.Members) > 1:
			return "Its main part is " + name + ", with " + prose.List(c.Members, named) + "."
		}
	}
	return ""
}

// subjects says what the longest of the files that people wrote are named for, leaving out those that show a holding.
func (m *mapper) subjects(u *unit, also bool) string {
	const most = 5
	lengths, spellings := tally{}, map[string]string{}
	for _, i := range u.Files {
		file := &m.files[i]
		if file.Test || file.Sample || m.generated[file.Path] ||
			also && slices.ContainsFunc(u.holdings, func(h kindTally) bool { return h.files[file.Path] }) {
			continue
		}
		// A header and its source are one subject, whichever of them spells the type.
		name := m.nameOf(file)
		key := strings.ToLower(strings.ReplaceAll(name, "_", ""))
		spellings[key] = cmp.Or(spellings[key], name)
		lengths[spellings[key]] += file.Lines
	}
	for _, place := range append([]string{path.Base(u.Path)}, m.rules.Wrappers...) {
		if len(lengths) > 1 && place != "main" {
			delete(lengths, place)
		}
	}
	switch {
	case len(lengths) == 0:
		return ""
	case also:
		return "Also has code for " + prose.List(lengths.ranked(), named) + "."
	}
	return "Has code for " + prose.List(lengths.ranked(), most) + "."
}

// offers says what other modules use of a module, and which do, or returns "".
func (m *mapper) offers(u *unit, components []component) string {
	var offered []string
	for _, c := range components {
		if len(offered) == 0 && c.outsiders > 1 && c.Doc != "" {
			return "Other modules most use " + prose.List([]string{c.Name}, 1) + ": " + strings.TrimSuffix(c.Doc, ".") + "."
		}
		if c.outsiders > 0 && len(offered) < named {
			offered = append(offered, c.Name)
		}
	}
	switch users := m.names(u.importers.ranked()); {
	case len(offered) == 0 || len(users) == 0:
		return ""
	case len(users) > 2:
		return "Offers " + prose.List(offered, named) + ", and " + prose.Count(len(users), "module", "modules") + " import it."
	default:
		return "Offers " + prose.List(offered, named) + " to " + prose.List(users, 2) + "."
	}
}

// programs returns the module's files at which a program starts, from its own folder.
func (m *mapper) programs(u *unit) []string {
	var files []string
	for _, i := range u.Files {
		if file := &m.files[i]; file.Outline.Main > 0 && !file.Test && !file.Sample {
			files = append(files, strings.TrimPrefix(file.Path, u.Path+"/"))
		}
	}
	return files
}

// parts words a module's folders, the fullest first, if most of its code lies in three or more.
func (m *mapper) parts(u *unit) string {
	folders, below := tally{}, 0
	for _, i := range u.Files {
		file := &m.files[i]
		inner, _, deeper := strings.Cut(strings.TrimPrefix(file.Path, u.Home+"/"), "/")
		if deeper && !file.Test && walk.Within(file.Path, u.Home) {
			folders[inner]++
			below++
		}
	}
	if len(folders) < named || below*3 < u.code*2 {
		return ""
	}
	names := slices.DeleteFunc(folders.ranked(), func(folder string) bool { return slices.Contains(m.rules.Wrappers, folder) })
	if len(names) < 2 {
		return ""
	}
	return "Has folders for " + prose.List(names, named+2) + "."
}

// longestFiles names a module's longest files from its folder.
func (m *mapper) longestFiles(u *unit, most int) []string {
	lengths := tally{}
	for _, i := range u.Files {
		file := &m.files[i]
		if (!file.Test && !file.Sample || u.code == 0) && (!m.generated[file.Path] || u.generated == u.code) {
			lengths[strings.TrimPrefix(file.Path, u.Path+"/")] = file.Lines
		}
	}
	return lengths.top(most)
}
