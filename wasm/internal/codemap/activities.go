package codemap

import (
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/prose"
)

// Signs returns what the rules look for in source files, in an order that does not vary.
func Signs(rules *abi.MapRules) []abi.Sign {
	var signs []abi.Sign
	for _, name := range slices.Sorted(maps.Keys(rules.Holdings)) {
		if kind := rules.Holdings[name]; kind.Enabled {
			signs = append(signs, kind.When...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rules.Activities)) {
		if kind := rules.Activities[name]; kind.Enabled {
			signs = append(signs, kind.When...)
		}
	}
	return signs
}

// activityTally is one activity, in a module or in the whole project.
type activityTally struct {
	text             string
	libraries, files tally
	// everywhere counts the project's files that show it.
	everywhere int
}

// findActivities gives each module its activities, and words those of the project that rest on a library.
func (m *mapper) findActivities(finder *matcher.Finder) (libraries []string) {
	const mostLibraries = 8
	names := slices.Sorted(maps.Keys(m.rules.Activities))
	sort.SliceStable(names, func(i, j int) bool {
		return m.rules.Activities[names[i]].Order < m.rules.Activities[names[j]].Order
	})
	libraries = []string{}
	for _, name := range names {
		kind := m.rules.Activities[name]
		if !kind.Enabled {
			continue
		}
		whole, parts, homes := activityTally{kind.Text, tally{}, tally{}, 0}, map[*unit]*activityTally{}, tally{}
		for _, place := range finder.Find(kind.When) {
			u := m.unitOf(place.Path)
			if u == nil || u.Kind != abi.CodeModule || m.generated[place.Path] {
				continue
			}
			if parts[u] == nil {
				parts[u] = &activityTally{kind.Text, tally{}, tally{}, 0}
				u.activities = append(u.activities, parts[u])
			}
			parts[u].add(place)
			if place.Name != "" {
				whole.add(place)
				if whole.files[place.Path] == 1 {
					homes[u.Name]++
				}
			}
		}
		everywhere := 0
		for _, part := range parts {
			everywhere += len(part.files)
		}
		for _, part := range parts {
			part.everywhere = everywhere
		}
		if len(whole.libraries) > 0 && len(libraries) < mostLibraries {
			libraries = append(libraries, whole.sentence(homes))
		}
	}
	return libraries
}

func (d *activityTally) add(place matcher.Place) {
	d.files[place.Path]++
	if place.Name != "" {
		d.libraries[place.Name]++
	}
}

// sentence says what the project uses for an activity, and in which files or modules.
func (d *activityTally) sentence(homes tally) string {
	where := prose.List(d.files.ranked(), 2)
	if modules := homes.ranked(); len(d.files) > 2 {
		where = prose.Count(len(d.files), "file", "files") + " of " + prose.List(modules, named)
	}
	verb := " is"
	if len(d.libraries) > 1 {
		verb = " are"
	}
	return prose.List(d.libraries.ranked(), named) + verb + " used for " + d.text + ", in " + where + "."
}

// dealsWith words the activities that mark a module out, or returns "". One does if a fifth of the
// module's files show it, or if it is at home here and the module is not so large as to hide it.
func (u *unit) dealsWith() string {
	const most = 2
	marked := slices.DeleteFunc(slices.Clone(u.activities), func(d *activityTally) bool {
		return len(d.files)*5 < u.code && (len(d.files)*2 < d.everywhere || len(d.files)*15 < u.code)
	})
	sort.SliceStable(marked, func(i, j int) bool { return len(marked[i].files) > len(marked[j].files) })
	var phrases []string
	lead := "Some of it deals with "
	if len(marked) > 0 && len(marked[0].files)*2 >= u.code {
		lead = "Deals with "
	}
	for _, d := range marked[:min(len(marked), most)] {
		where := "in " + prose.Count(len(d.files), "file", "files")
		if len(d.files) == 1 {
			where = "in " + prose.List([]string{path.Base(d.files.ranked()[0])}, 1)
		}
		if len(d.libraries) > 0 {
			where = prose.List(d.libraries.ranked()[:1], 1) + ", " + where
		}
		phrases = append(phrases, d.text+" ("+where+")")
	}
	if len(phrases) == 0 {
		return ""
	}
	return lead + strings.Join(phrases, " and ") + "."
}
