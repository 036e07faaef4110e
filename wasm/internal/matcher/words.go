package matcher

import (
	"path"
	"sort"
	"strconv"
	"strings"

	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/walk"
)

// String returns "file" or "file:line".
func (p *Place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return p.Path + ":" + strconv.Itoa(p.Line)
}

// Tally counts names, and keeps the order in which they came.
type Tally struct {
	Names  []string
	Counts map[string]int
	Total  int
}

// Add counts a name, unless it is empty.
func (t *Tally) Add(name string, count int) {
	if name == "" {
		return
	}
	if t.Counts == nil {
		t.Counts = map[string]int{}
	}
	if _, seen := t.Counts[name]; !seen {
		t.Names = append(t.Names, name)
	}
	t.Counts[name] += count
	t.Total += count
}

// Ranked returns the names, the commonest first.
func (t *Tally) Ranked() []string {
	names := append([]string{}, t.Names...)
	sort.SliceStable(names, func(i, j int) bool { return t.Counts[names[i]] > t.Counts[names[j]] })
	return names
}

// Top words the commonest names with their counts.
func (t *Tally) Top(most int) string {
	names := t.Ranked()
	names = names[:min(most, len(names))]
	for i, name := range names {
		names[i] = Quote(name) + " (" + strconv.Itoa(t.Counts[name]) + ")"
	}
	return Join(names)
}

// Common words the first few names that are not much rarer than the commonest.
func (t *Tally) Common() string {
	const most = 3
	var names []string
	ranked := t.Ranked()
	for _, name := range ranked[:min(most, len(ranked))] {
		if t.Counts[name]*8 >= t.Counts[ranked[0]] {
			names = append(names, Quote(name))
		}
	}
	return Join(names)
}

// series returns the folder of a series of migrations, where each may have a numbered folder of its own.
func series(folder string) string {
	for at := folder; at != "."; at = walk.Parent(at) {
		if name := strings.TrimLeft(path.Base(at), "vV_"); name != "" && '0' <= name[0] && name[0] <= '9' {
			folder = walk.Parent(at)
		} else if at == folder || strings.Contains(strings.ToLower(name), "migrat") {
			break
		}
	}
	return folder
}

// Quote puts text in backticks, on one line.
func Quote(text string) string {
	return "`" + strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "'")), " ") + "`"
}

// Join words a list: "a, b and c".
func Join(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// List quotes the first names and counts the rest.
func List(names []string, most int) string {
	var items []string
	for i, name := range names {
		if i == most {
			return Join(append(items, strconv.Itoa(len(names)-most)+" more"))
		}
		items = append(items, Quote(name))
	}
	return Join(items)
}

// Plural words a count: "1 file", "2 files".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

// Paths returns each file once, those nearest the root first.
func Paths(places []Place) []string {
	var paths Tally
	for i := range places {
		paths.Add(places[i].Path, 1)
	}
	walk.SortByDepth(paths.Names)
	return paths.Names
}

// Fill replaces the placeholders of a rule's text. There is at least one place.
func Fill(text string, places []Place) string {
	const mostSeries = 40
	var names, folders, allSeries, busy Tally
	count := 0
	for _, place := range places {
		count += place.Count
		names.Add(place.Name, place.Count)
		folders.Add(place.Folder+"/", 1)
		allSeries.Add(series(place.Folder)+"/", 1)
		busy.Add(place.Path, place.Count)
	}
	paths := Paths(places)
	var out string
	for {
		before, rest, _ := strings.Cut(text, "{")
		key, after, closed := strings.Cut(rest, "}")
		if !closed {
			return out + text
		}
		value := "{" + key + "}"
		switch key {
		case "count":
			value = strconv.Itoa(count)
		case "uses":
			value = Plural(count, "use") + " in " + Plural(len(paths), "file")
		case "files":
			value = Plural(len(paths), "file")
		case "paths":
			value = List(paths, 3)
		case "folders":
			value = List(folders.Ranked(), 3)
		case "series":
			value = List(allSeries.Names, mostSeries)
		case "busiest":
			value = prose.Some(busy.Ranked(), 3)
		case "common":
			value = names.Common()
		case "names":
			value = prose.Some(names.Names, 8)
		case "top":
			value = names.Top(4)
		case "tool":
			value = places[0].Tool
		}
		out, text = out+before+value, after
	}
}
