package codemap

import (
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// kindTally counts a module's things of one kind.
type kindTally struct {
	kind *abi.Holding
	// names has the length of the file that each stands in, so that the largest can come first.
	names tally
	// count may pass the number of names, as where two routes share a path.
	count int
	files map[string]bool
}

// findHoldings gives each file to the first kind that it shows.
func (m *mapper) findHoldings(finder *matcher.Finder) {
	kinds := slices.Sorted(maps.Keys(m.rules.Holdings))
	sort.SliceStable(kinds, func(i, j int) bool { return m.rules.Holdings[kinds[i]].Order < m.rules.Holdings[kinds[j]].Order })
	taken, sources := map[string]string{}, map[string]*source.File{}
	for i := range m.files {
		sources[m.files[i].Path] = &m.files[i]
	}
	for _, name := range kinds {
		kind := new(m.rules.Holdings[name])
		if !kind.Enabled {
			continue
		}
		for _, place := range byFirstSign(finder, kind.When) {
			u, file := m.unitOf(place.Path), sources[place.Path]
			if file == nil || taken[place.Path] != "" && taken[place.Path] != name {
				continue
			}
			if len(u.holdings) == 0 || u.holdings[len(u.holdings)-1].kind != kind {
				u.holdings = append(u.holdings, kindTally{kind: kind, names: tally{}, files: map[string]bool{}})
			}
			h, thing := &u.holdings[len(u.holdings)-1], place.Name
			if thing == "" && h.files[place.Path] {
				continue
			} else if thing == "" {
				thing, place.Count = m.nameOf(file), 1
			}
			taken[place.Path], h.files[place.Path] = name, true
			h.names[thing] = max(h.names[thing], file.Lines)
			h.count += place.Count
		}
	}
}

// byFirstSign finds each file's places by the first sign that it shows, since two signs can show one thing.
func byFirstSign(finder *matcher.Finder, signs []abi.Sign) []matcher.Place {
	var places []matcher.Place
	shown := map[string]bool{}
	for sign := range slices.Chunk(signs, 1) {
		found := slices.DeleteFunc(finder.Find(sign), func(place matcher.Place) bool { return shown[place.Path] })
		for _, place := range found {
			shown[place.Path] = true
		}
		places = append(places, found...)
	}
	matcher.Sort(places)
	return places
}

// nameOf returns the class that a file is named after, else its name without extensions or, if that tells nothing, its folder's.
func (m *mapper) nameOf(file *source.File) string {
	spelled := strings.NewReplacer("_", "", "-", "", ".", "").Replace(strings.TrimSuffix(path.Base(file.Path),
		path.Ext(file.Path)))
	for _, symbol := range file.Outline.Symbols {
		if symbol.Parent == "" && len(spelled) > len("index") &&
			strings.HasSuffix(strings.ToLower(symbol.Name), strings.ToLower(spelled)) &&
			(symbol.Kind == "class" || len(symbol.Name) == len(spelled)) {
			return symbol.Name
		}
	}
	name, _, _ := strings.Cut(path.Base(file.Path), ".")
	for folder := walk.Parent(file.Path); folder != "." &&
		(name == "" || glob.Any(m.rules.Unnamed, name)); folder = walk.Parent(folder) {
		name = path.Base(folder)
	}
	return name
}

// holds words the two kinds that fill most of the module, or returns "". A kind must have two things
// and a tenth of its files, or five things. most is set if they fill a third of its files.
func (m *mapper) holds(u *unit) (words string, most bool) {
	const mostKinds, many = 2, 5
	kinds := slices.DeleteFunc(slices.Clone(u.holdings), func(h kindTally) bool {
		return (len(h.files)*10 < u.code || h.count < 2) && h.count < many
	})
	if len(kinds) == 0 {
		kinds = m.family(u)
	}
	sort.SliceStable(kinds, func(i, j int) bool {
		a, b := &kinds[i], &kinds[j]
		return b.kind.Minor && !a.kind.Minor || a.kind.Minor == b.kind.Minor && a.count > b.count
	})
	var phrases []string
	filled := 0
	for i, h := range kinds[:min(len(kinds), mostKinds)] {
		if h.kind.Minor {
			if i == 0 {
				most = len(h.files)*10 >= u.code*9
				phrases = append(phrases, prose.Count(h.count, h.kind.One, h.kind.Many))
			}
			continue
		}
		filled += len(h.files)
		names := h.names.ranked()
		examples := prose.List(names[:min(len(names), named)], named)
		if h.count > min(len(names), named) {
			examples = "such as " + examples
		}
		// The other files may hold more, in a form that no sign shows.
		count := prose.Count(h.count, h.kind.One, h.kind.Many)
		if len(h.files) < u.code && h.count > named {
			count = "at least " + count
		}
		phrases = append(phrases, count+" ("+examples+")")
	}
	if len(phrases) == 0 {
		return "", false
	}
	return "Holds " + strings.Join(phrases, " and ") + ".", most || filled*3 >= u.code
}

// family finds what the types in a third of a module's files share: the type that they extend,
// or else the last word of their names, such as Handler.
func (m *mapper) family(u *unit) []kindTally {
	const fewest = 3
	byBase := func(symbol *outline.Symbol) string {
		if base := m.baseOf(symbol); base != "" && base != "Exception" && base != "Error" {
			return "kinds of `" + base + "`"
		}
		return ""
	}
	byEnding := func(symbol *outline.Symbol) string {
		at := strings.LastIndexAny(symbol.Name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
		if at < 1 || at > len(symbol.Name)-3 || slices.Contains(m.req.Conventions.PlainEndings, symbol.Name[at:]) {
			return ""
		}
		return "types named `*" + symbol.Name[at:] + "`"
	}
	for _, familyOf := range []func(*outline.Symbol) string{byBase, byEnding} {
		counts, names, files := tally{}, map[string]tally{}, map[string]map[string]bool{}
		for _, i := range u.Files {
			file := &m.files[i]
			if file.Test || file.Sample || m.generated[file.Path] {
				continue
			}
			for j := range file.Outline.Symbols {
				symbol := &file.Outline.Symbols[j]
				if symbol.Parent != "" || !outline.Among(symbol.Kind, " class struct module ") {
					continue
				}
				if family := familyOf(symbol); family != "" {
					if names[family] == nil {
						names[family], files[family] = tally{}, map[string]bool{}
					}
					names[family][symbol.Name] = symbol.Last - symbol.First
					files[family][file.Path] = true
					counts[family] = len(files[family])
				}
			}
		}
		for _, family := range counts.top(1) {
			if counts[family] >= fewest && counts[family]*3 >= u.code {
				return []kindTally{{
					kind:  &abi.Holding{Many: family},
					names: names[family],
					count: len(names[family]),
					files: files[family],
				}}
			}
		}
	}
	return nil
}
