package codemap

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strconv"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/walk"
)

// The two reasons for leaving out a folder that was looked into.
const (
	noSources = "nothing that is counted as source code"
	samples   = "set aside as not the product's main code"
)

// unmapped gathers what the reports leave out, one entry for each reason.
func (m *mapper) unmapped(reports []abi.Report) []abi.Unmapped {
	areas := []abi.Unmapped{}
	add := func(reason, name string) {
		for i := range areas {
			if areas[i].Reason == reason {
				areas[i].Paths = append(areas[i].Paths, name)
				return
			}
		}
		areas = append(areas, abi.Unmapped{Reason: reason, Paths: []string{name}})
	}
	for _, name := range m.outside() {
		add("outside `only=`", name)
	}
	for _, submodule := range m.project.Scan.Submodules {
		if !submodule.Initialized {
			add("a submodule that is not checked out", submodule.Path)
		}
	}
	split := tally{}
	for _, r := range reports {
		split[path.Dir(r.Partition)]++
	}
	for _, r := range reports {
		for _, skipped := range r.Unscanned {
			add(skipped.Reason, skipped.Path)
		}
		if r.Files == 0 && len(r.Unscanned) == 0 && split[r.Partition] == 0 && len(m.filesIn(r.Partition)) > 0 {
			add(noSources, r.Partition)
		}
	}
	areas = append(areas, m.unreadLanguages()...)
	for i := range areas {
		area := &areas[i]
		sort.Strings(area.Paths)
		walk.SortByDepth(area.Paths)
		if area.Reason == noSources || area.Reason == samples {
			area.Contents = m.contents(area.Paths)
		}
	}
	return areas
}

func (m *mapper) unreadLanguages() []abi.Unmapped {
	var areas []abi.Unmapped
	unread := tally{}
	for i := range m.files {
		if file := &m.files[i]; file.Syntax == "" && !file.Sample && !file.Test {
			unread[file.Language]++
		}
	}
	for _, language := range unread.ranked() {
		if unread[language] >= m.rules.ModuleFiles {
			reason := prose.Count(unread[language], "file",
				"files") + " of " + language + ", whose imports and symbols are not read"
			areas = append(areas, abi.Unmapped{Reason: reason, Paths: []string{}})
		}
	}
	return areas
}

// filesIn leaves out hidden files, such as the .gitkeep that holds a folder open.
func (m *mapper) filesIn(folder string) []string {
	files := m.tree.Files
	files = files[sort.SearchStrings(files, folder+"/"):sort.SearchStrings(files, folder+"0")] // "0" follows "/"
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return path.Base(file)[0] == '.' })
}

// contents words the commonest kind of file in each of the first folders.
func (m *mapper) contents(folders []string) []string {
	const most = 8
	var contents []string
	for _, folder := range folders[:min(len(folders), most)] {
		kinds, files := tally{}, m.filesIn(folder)
		for _, file := range files {
			kinds[cmp.Or(path.Ext(file), path.Base(file))]++
		}
		words := prose.List([]string{folder}, 1)
		switch kind := kinds.top(1); {
		case len(files) == 1:
			words = prose.List(files, 1)
		case len(files) > 1 && kinds[kind[0]] == len(files):
			words += " (" + strconv.Itoa(len(files)) + " " + prose.List(kind, 1) + " files)"
		case len(files) > 1 && kinds[kind[0]]*2 > len(files):
			words += " (" + strconv.Itoa(len(files)) + " files, mostly " + prose.List(kind, 1) + ")"
		case len(files) > 1:
			words += " (" + strconv.Itoa(len(files)) + " files, among them " + prose.List(kinds.top(2), 2) + ")"
		}
		contents = append(contents, words)
	}
	return contents
}

// outside returns the highest folders of source that only= leaves out.
func (m *mapper) outside() []string {
	left := tally{}
	for _, file := range m.project.Sources {
		if m.wanted(file.Path) {
			continue
		}
		folder := path.Dir(file.Path)
		for folder != "." && !slices.ContainsFunc(m.req.Only, func(only string) bool {
			return walk.Within(only, path.Dir(folder))
		}) {
			folder = path.Dir(folder)
		}
		left[folder]++
	}
	return left.ranked()
}
