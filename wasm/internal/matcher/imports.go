package matcher

import (
	"maps"
	"slices"
	"sort"
	"strings"
)

type importer struct{ file, line int }

// importers returns each file's first import of a package, or of anything within it.
func (f *Finder) importers(name string) []importer {
	if f.byImport == nil {
		f.byImport = map[string][]importer{}
		for i := range f.files {
			for _, imported := range f.files[i].Outline.Imports {
				f.byImport[imported.Path] = append(f.byImport[imported.Path], importer{i, imported.Line})
			}
		}
		f.imported = slices.Sorted(maps.Keys(f.byImport))
	}
	if strings.Contains(name, "::") || strings.Contains(name, `\`) {
		name = strings.NewReplacer("::", ".", `\`, ".").Replace(name) // as outlines spell it
	}
	var found []importer
	for _, path := range f.imported[sort.SearchStrings(f.imported, name):] {
		rest, within := strings.CutPrefix(path, name)
		if !within {
			break
		}
		if rest == "" || strings.ContainsAny(rest[:1], `/.:\`) {
			found = append(found, f.byImport[path]...)
		}
	}
	sort.Slice(found, func(i, j int) bool {
		a, b := found[i], found[j]
		return a.file < b.file || a.file == b.file && a.line < b.line
	})
	return slices.CompactFunc(found, func(a, b importer) bool { return a.file == b.file })
}
