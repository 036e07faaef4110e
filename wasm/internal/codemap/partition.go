package codemap

import (
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/walk"
)

// partitioner says which partition a file lies in: its top folder or, if that is large, the
// folder below. A small repository is one partition.
func (m *mapper) partitioner() func(file string) string {
	if len(m.files) < m.rules.SmallRepository {
		return func(string) string { return "." }
	}
	sizes := tally{}
	for i := range m.files {
		if !m.files[i].Sample {
			sizes[ancestor(m.files[i].Path, 1)]++
		}
	}
	return func(file string) string {
		if top := ancestor(file, 1); sizes[top] < m.rules.LargePartition {
			return top
		}
		return ancestor(file, 2)
	}
}

// ancestor returns the folder of a file that lies at a depth, or the file's own if that is higher.
func ancestor(file string, depth int) string {
	end := -1
	for range depth {
		next := strings.IndexByte(file[end+1:], '/')
		if next < 0 {
			break
		}
		end += next + 1
	}
	if end < 0 {
		return "."
	}
	return file[:end]
}

func (m *mapper) reports() []abi.Report {
	partitionOf := m.partitioner()
	reports, index := []abi.Report{}, tally{}
	report := func(file string) *abi.Report {
		name := partitionOf(file)
		if index[name] == 0 {
			reports = append(reports, abi.Report{
				Partition:   name,
				Modules:     []string{},
				EntryPoints: []string{},
				Unscanned:   []abi.Skipped{},
			})
			index[name] = len(reports)
		}
		return &reports[index[name]-1]
	}
	for _, u := range m.modules.Modules {
		if u.Kind == abi.SampleModule {
			continue
		}
		for _, i := range u.Files {
			m.addFile(report(m.files[i].Path), i, u.Path)
		}
	}
	for _, skipped := range m.skippedCode() {
		r := report(skipped.Path)
		r.Unscanned = append(r.Unscanned, skipped)
	}
	for _, file := range m.tree.Files {
		top := ancestor(file, 1)
		if top[0] != '.' && !slices.Contains(m.rules.Unlisted, top) && m.wanted(file) && partitionOf(file) == top {
			report(file)
		}
	}
	for i := range reports {
		m.rankSources(&reports[i])
	}
	sort.Slice(reports, func(i, j int) bool { return reports[i].Partition < reports[j].Partition })
	return reports
}

// addFile counts a source file, of the module named, in its partition's report.
func (m *mapper) addFile(r *abi.Report, i int, module string) {
	file := &m.files[i]
	r.Files++
	if m.req.Sources && !file.Unread {
		r.Sources = append(r.Sources, m.source(i))
	}
	if len(r.Modules) == 0 || r.Modules[len(r.Modules)-1] != module {
		r.Modules = append(r.Modules, module)
	}
	if file.Outline.Main > 0 && !file.Test && !file.Sample {
		r.EntryPoints = append(r.EntryPoints, file.Path+":"+strconv.Itoa(file.Outline.Main))
	}
}

// skippedCode returns what the walk skipped, if the map might otherwise have shown it.
func (m *mapper) skippedCode() []abi.Skipped {
	sources := tally{}
	for i := range m.files {
		sources[path.Ext(m.files[i].Path)]++
	}
	var found []abi.Skipped
	for _, skipped := range m.tree.Skipped {
		name := path.Base(skipped.Path)
		mayBeFolder := path.Ext(name) == "" && !strings.HasSuffix(name, "file") && name != strings.ToUpper(name) && !m.isSide(skipped.Path)
		mayBeCode := mayBeFolder || path.Ext(name) != "" && sources[path.Ext(skipped.Path)] > 0
		inSample := m.unitOf(skipped.Path) != nil && m.unitOf(skipped.Path).Kind == abi.SampleModule
		if mayBeCode && !inSample && skipped.Reason != walk.Link && m.wanted(skipped.Path) && !strings.HasPrefix(skipped.Path, ".") {
			found = append(found, skipped)
		}
	}
	return found
}
