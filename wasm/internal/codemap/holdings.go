package codemap

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/prose"
)

// kindTally counts a module's things of one kind, by their names and by their files.
type kindTally struct {
	kind         *abi.Holding
	names, files tally
}

// findHoldings gives each module the things that its files declare.
func (m *mapper) findHoldings(finder *matcher.Finder) {
	kinds := slices.Sorted(maps.Keys(m.rules.Holdings))
	sort.SliceStable(kinds, func(i, j int) bool { return m.rules.Holdings[kinds[i]].Order < m.rules.Holdings[kinds[j]].Order })
	for _, name := range kinds {
		kind := new(m.rules.Holdings[name])
		if !kind.Enabled || kind.Minor {
			continue
		}
		for _, place := range byFirstSign(finder, kind.When) {
			u := m.unitOf(place.Path)
			if u == nil || m.generated[place.Path] {
				continue
			}
			if len(u.holdings) == 0 || u.holdings[len(u.holdings)-1].kind != kind {
				u.holdings = append(u.holdings, kindTally{kind: kind, names: tally{}, files: tally{}})
			}
			h, thing := &u.holdings[len(u.holdings)-1], cmp.Or(place.Name, stem(place.Path))
			h.names[thing] = 1 + m.usersByName[thing]
			h.files[u.inside(place.Path)] += place.Count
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

// isExpectedIn reports whether the name of the module, or of the file that has most of them, says what the things are.
func (h *kindTally) isExpectedIn(u *unit) bool {
	names := wordsOf(path.Base(u.Path))
	if h.kind.Located {
		names = append(names, stem(h.files.ranked()[0]))
	}
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(h.kind.UsualIn, name) })
}

// holds words the first two kinds of which the module declares several things, or returns "".
func (m *mapper) holds(u *unit) string {
	const mostKinds, mostNamed, fewestAmongMany = 2, 5, 4
	var phrases []string
	for _, h := range u.holdings {
		switch {
		case len(h.names) < 2 || len(phrases) == mostKinds:
		case m.codeModules >= manyModules && h.kind.Located && h.files.sum() < mostNamed:
		case m.codeModules >= manyModules && !h.kind.Located && len(h.names) < fewestAmongMany:
		case h.isExpectedIn(u):
		case h.kind.Located:
			phrases = append(phrases, h.kind.Many+" in "+prose.Some(h.files.ranked(), named))
		default:
			// Others may be declared in a form that no sign shows.
			phrases = append(phrases, h.kind.Many+" such as "+prose.List(h.names.top(mostNamed), mostNamed))
		}
	}
	if len(phrases) == 0 {
		return ""
	}
	return "Declares " + strings.Join(phrases, ", and ") + "."
}
