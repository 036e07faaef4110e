package codemap

import (
	"maps"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/walk"
)

// usualOrder is that of a row of the policy that gives none.
const usualOrder = 100

// program is a file at which a program starts.
type program struct {
	path string
	// language is empty for a file that is no source, such as config.ru.
	language string
	line     int
	order    int
	// declared is set where a framework or a start script names the file, and scripted for the latter.
	declared, scripted bool
	// reach counts the files that it imports, however indirectly, and size those that it is taken to run.
	reach, size int
	// side is set for a tool beside the product.
	side bool
}

// findPrograms ranks the places where a program starts: the one that runs the most code first, and side tools last.
func (m *mapper) findPrograms(finder *matcher.Finder) {
	found := m.startingPoints(finder)
	reach := m.reacher()
	for _, p := range found {
		p.side = !p.scripted && m.isSide(walk.Parent(p.path)) || !p.declared && !m.isNamedAsProgram(p.path)
		if !p.side {
			p.reach = reach(p.path)
		}
		p.size = p.reach
		if p.declared {
			p.size = max(p.size, m.codeAround(p.path)) // a framework loads files that nothing imports
		}
		m.programs = append(m.programs, *p)
	}
	sort.Slice(m.programs, func(i, j int) bool { return m.programs[i].before(&m.programs[j]) })
	m.markMinor()
	sort.SliceStable(m.programs, func(i, j int) bool { return m.programs[j].side && !m.programs[i].side })
}

func (p *program) before(other *program) bool {
	switch {
	case p.order != other.order:
		return p.order < other.order
	case p.size != other.size:
		return p.size > other.size
	case p.scripted != other.scripted:
		return p.scripted
	case p.reach != other.reach:
		return p.reach > other.reach
	case strings.Count(p.path, "/") != strings.Count(other.path, "/"):
		return strings.Count(p.path, "/") < strings.Count(other.path, "/")
	}
	return p.path < other.path
}

// startsOf returns the enabled rows in their order.
func startsOf(rules *abi.MapRules) []abi.Start {
	var rows []abi.Start
	for _, name := range slices.Sorted(maps.Keys(rules.Starts)) {
		if row := rules.Starts[name]; row.Enabled {
			rows = append(rows, row)
		}
	}
	sort.SliceStable(rows, func(i, j int) bool { return rows[i].Order < rows[j].Order })
	return rows
}

func (m *mapper) startingPoints(finder *matcher.Finder) map[string]*program {
	found := map[string]*program{}
	for _, kind := range startsOf(m.rules) {
		for _, place := range finder.Find(kind.When) {
			if found[place.Path] == nil && m.wanted(place.Path) {
				found[place.Path] = &program{path: place.Path, line: max(place.Line, 1), order: kind.Order, declared: true}
			}
		}
	}
	scripted := m.startedByScript()
	for i := range m.files {
		file := &m.files[i]
		if p := found[file.Path]; p != nil {
			p.language = file.Language
		}
		if file.Test || file.Sample || file.Outline.Main == 0 && !scripted[file.Path] {
			continue
		}
		if found[file.Path] == nil {
			found[file.Path] = &program{path: file.Path, language: file.Language, order: usualOrder}
		}
		p := found[file.Path]
		p.line, p.scripted = max(file.Outline.Main, 1), scripted[file.Path]
		p.declared = p.declared || p.scripted
	}
	return found
}

// startedByScript returns the paths in each package's start script, and in the scripts that this one calls.
func (m *mapper) startedByScript() map[string]bool {
	started := map[string]bool{}
	for _, pkg := range m.project.Packages {
		for _, manifest := range pkg.Manifests {
			bodies := map[string]string{}
			for _, script := range manifest.Scripts {
				bodies[script.Name] = script.Body
			}
			// What comes before the last command only prepares for it.
			words := strings.Fields(bodies["start"][strings.LastIndexAny(bodies["start"], "&;")+1:])
			if len(words) > 1 && words[len(words)-2] == "run" {
				words = strings.Fields(bodies[words[len(words)-1]])
			}
			for i, word := range words {
				file := m.sourceOf(path.Join(path.Dir(manifest.Path), word), path.Dir(manifest.Path))
				isOption := i > 0 && strings.HasPrefix(words[i-1], "-") && i < len(words)-1
				if !isOption && !strings.Contains(word, "config") && !m.isSide(path.Dir(file)) {
					started[file] = true
				}
			}
		}
	}
	return started
}

// sourceOf returns the source that a package's build turns into the file, such as src/app.ts for dist/app.js, or else the file.
func (m *mapper) sourceOf(built, home string) string {
	_, inOutput, _ := strings.Cut(strings.TrimPrefix(built, home+"/"), "/")
	if m.tree.Has(built) || inOutput == "" {
		return built
	}
	name := strings.TrimSuffix(inOutput, path.Ext(inOutput))
	for _, bare := range []string{path.Join(home, name), path.Join(home, "src", name)} {
		for _, sibling := range m.tree.Names(walk.Parent(bare)) {
			if file := bare + path.Ext(sibling); path.Base(file) == sibling && m.unitOf(file) != nil {
				return file
			}
		}
	}
	return built
}

// packageFolder returns the folder of the nearest package above a file.
func (m *mapper) packageFolder(file string) string {
	home := "."
	for i := range m.project.Scan.Packages {
		if folder := m.project.Scan.Packages[i].Path; walk.Within(file, folder) && len(folder) >= len(home) {
			home = folder
		}
	}
	return home
}

// codeAround counts the code in a file's package: that of its own syntax, if it is a source file.
func (m *mapper) codeAround(name string) int {
	home, counts := m.packageFolder(name), tally{}
	syntax, isSource := "", false
	for i := range m.files {
		file := &m.files[i]
		if file.Path == name {
			syntax, isSource = file.Syntax, true
		}
		if !file.Test && !file.Sample && walk.Within(file.Path, home) {
			counts[file.Syntax]++
		}
	}
	if isSource {
		return counts[syntax]
	}
	return counts.sum()
}

// reacher returns a function that counts a file and all that it imports, however indirectly.
func (m *mapper) reacher() func(file string) int {
	next := map[string][]string{}
	for i := range m.files {
		file := &m.files[i]
		folder := walk.Parent(file.Path)
		if !file.Test { // an import of a folder brings its files
			next[folder] = append(next[folder], file.Path)
		}
		if lang.Of(file.Syntax).FolderIsPackage {
			next[file.Path] = append(next[file.Path], folder)
		}
	}
	for _, edge := range m.graph.Edges {
		next[m.files[edge.From].Path] = append(next[m.files[edge.From].Path], edge.To)
	}
	return func(file string) int {
		seen, count := map[string]bool{file: true}, 0
		for queue := []string{file}; len(queue) > 0; queue = queue[1:] {
			if m.tree.Has(queue[0]) {
				count++
			}
			for _, to := range next[queue[0]] {
				if !seen[to] {
					seen[to], queue = true, append(queue, to)
				}
			}
		}
		return count
	}
}

// entryPoints gives each program as "file:line", and counts those at the start that are no side tools.
func (m *mapper) entryPoints() (places []string, main int) {
	places = []string{}
	for _, p := range m.programs {
		places = append(places, p.path+":"+strconv.Itoa(p.line))
		if !p.side {
			main++
		}
	}
	return places, main
}
