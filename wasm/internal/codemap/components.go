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
	"example.com/runner/wasm/internal/walk"
)

type component struct {
	abi.Component
	// outsiders counts its users in other modules.
	outsiders int
	// lines breaks ties.
	lines int
	file  *source.File
}

// components are a module's public things with the most users, those of other modules counting
// double. The largest of the rest fill a short list, since a framework may call them.
func (m *mapper) components(u *unit) []component {
	var found, files []*component
	for _, i := range u.Files {
		file := &m.files[i]
		if u.code > 0 && (file.Test || file.Sample) || m.generated[file.Path] && u.generated < u.code {
			continue
		}
		whole := &component{
			Component: abi.Component{
				Name:  path.Base(file.Path),
				Kind:  "file",
				File:  file.Path,
				Doc:   file.Outline.Doc,
				Users: m.importers[file.Path],
			},
			outsiders: u.doors[file.Path], lines: file.Lines, file: file,
		}
		files = append(files, whole)
		if slices.Contains(lang.Of(file.Syntax).ComponentFiles, path.Ext(file.Path)) {
			found = append(found, whole)
			continue
		}
		// Methods may stand outside their type.
		inMembers := tally{}
		for j := range file.Outline.Symbols {
			symbol := &file.Outline.Symbols[j]
			inMembers[symbol.Parent] += symbol.Last - symbol.First + 1
		}
		attached := glob.Any(m.rules.Attached, strings.ToLower(path.Base(walk.Parent(file.Path))))
		for j := range file.Outline.Symbols {
			symbol, key := &file.Outline.Symbols[j], symbolKey{i, j}
			if isKey(lang.Of(file.Syntax), symbol, u.users[key]) && (u.users[key] > 0 || !attached) {
				found = append(found, &component{
					Component: abi.Component{
						Name:  symbol.Name,
						Kind:  symbol.Kind,
						File:  file.Path,
						Line:  symbol.Line,
						Doc:   symbol.Doc,
						Base:  m.baseOf(symbol),
						Users: u.users[key],
					},
					outsiders: u.outsiders[key], lines: max(symbol.Last-symbol.First+1, inMembers[symbol.Name]), file: file,
				})
			}
		}
	}
	found = withoutConstructors(found)
	if len(found) == 0 {
		found = files
	}
	return m.choose(found)
}

// fewUsers is the number of users below which only its size makes something a key to a module.
const fewUsers = 3

func (m *mapper) choose(found []*component) []component {
	weight := func(c *component) int {
		if c.Users < fewUsers {
			return 0
		}
		return c.Users + c.outsiders
	}
	sort.SliceStable(found, func(i, j int) bool {
		a, b := found[i], found[j]
		return weight(a) > weight(b) || weight(a) == weight(b) && a.lines*(1+a.outsiders) > b.lines*(1+b.outsiders)
	})
	var components []component
	seen := tally{}
	for _, c := range found {
		if len(components) == m.rules.Components {
			break
		}
		if seen[c.Name] > 0 || !c.earnsPlace(len(components)) {
			continue
		}
		c.Doc, c.Members = m.project.OwnWords(prose.Unmarked(c.Doc)), []string{}
		if c.Doc == "" {
			c.Members = m.largestMembers(c.file, c.Name)
		}
		if c.Users < fewUsers && c.lines >= largeComponent {
			c.Lines = roughly(c.lines)
		}
		// A bare name must be used widely to be worth a line.
		if c.isBare() && len(components) > 0 && c.Users < 2*fewUsers {
			continue
		}
		seen[c.Name]++
		components = append(components, *c)
	}
	return components
}

// largeComponent is the number of lines from which size alone makes a component worth naming.
const largeComponent = 60

// earnsPlace reports whether a component may follow those chosen. One with few users only fills a short list.
func (c *component) earnsPlace(chosen int) bool {
	const filled = 3
	if c.Users >= fewUsers || chosen == 0 {
		return true
	}
	return chosen < filled && (c.lines >= largeComponent || c.outsiders > 0 && c.Doc != "")
}

func (c *component) isBare() bool {
	return c.Doc == "" && c.Base == "" && c.Lines == 0 && c.Kind != "function" && len(c.Members) < 2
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

// largestMembers names a type's largest public methods or, with none, its first properties.
func (m *mapper) largestMembers(file *source.File, owner string) []string {
	methods, properties := tally{}, tally{}
	for _, symbol := range file.Outline.Symbols {
		switch {
		case symbol.Parent != owner || !symbol.Exported ||
			strings.HasPrefix(symbol.Name, "_") || glob.Any(m.rules.PlainMembers, symbol.Name):
		case symbol.Kind == "method" || symbol.Kind == "function":
			methods[symbol.Name] = symbol.Last - symbol.First
		case symbol.Kind == "property":
			properties[symbol.Name] = -symbol.Line
		}
	}
	if len(methods) == 0 {
		return properties.top(named)
	}
	return methods.top(named)
}

// isKey leaves out members, private names, aliases of types, and values that nothing else uses.
func isKey(rules *language.Language, symbol *outline.Symbol, users int) bool {
	isValue := symbol.Kind == "variable" || symbol.Kind == "constant" || symbol.Kind == "macro"
	isAlias := symbol.Kind == "type" && !rules.DistinctTypes
	return symbol.Parent == "" && symbol.Exported && !strings.HasPrefix(symbol.Name, "_") && !isAlias && (users > 0 || !isValue)
}
