package codemap

import (
	"path"
	"slices"
	"sort"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/walk"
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
	for _, r := range reports {
		for _, skipped := range r.Unscanned {
			add(skipped.Reason, skipped.Path)
		}
	}
	areas = append(areas, m.unreadLanguages()...)
	for i := range areas {
		area := &areas[i]
		sort.Strings(area.Paths)
		walk.SortByDepth(area.Paths)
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
		if unread[language] >= m.rules.ModuleFiles && unread[language]*10 >= len(m.files) {
			reason := prose.Count(unread[language], "file",
				"files") + " of " + language + ", whose imports and symbols are not read"
			areas = append(areas, abi.Unmapped{Reason: reason, Paths: []string{}})
		}
	}
	return areas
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
