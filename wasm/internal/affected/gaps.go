package affected

import (
	"slices"
	"strconv"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/resolve"
)

// place is a file or a folder, as the imports of one syntax see it.
type place struct{ path, syntax string }

// crossGaps widens to each package in which tested code has an unresolved import that may lead to what the wave has reached.
func (w *wave) crossGaps(gaps []resolve.Gap, leadsToTest map[node]bool) (suites []abi.WholeSuite) {
	for {
		gaps = slices.DeleteFunc(gaps, func(gap resolve.Gap) bool {
			importer := node{path: w.files[gap.From].Path}
			_, isReached := w.reached[importer]
			return isReached || !leadsToTest[importer]
		})
		if len(gaps) == 0 {
			return suites
		}
		nearest, causes := w.nearestByPlace(), map[string]string{}
		for _, gap := range gaps {
			importer := &w.files[gap.From]
			folder := w.packageOf(importer.Path)
			for _, candidate := range gap.Candidates {
				if cause := nearest[place{candidate, importer.Syntax}]; cause != "" && causes[folder] == "" {
					causes[folder] = cause
					why := "imports " + strconv.Quote(gap.Name) + ", which could not be resolved and may lead to the changed code"
					suites = append(suites, abi.WholeSuite{Package: folder, Path: importer.Path, Why: why})
				}
			}
		}
		if len(causes) == 0 {
			return suites
		}
		w.widen(causes)
	}
}

// nearestByPlace gives, for each reached source and each folder above one, the source there that is nearest to the change.
func (w *wave) nearestByPlace() map[place]string {
	nearest := map[place]string{}
	for i := range w.files {
		file := &w.files[i]
		by, isReached := w.reached[node{path: file.Path}]
		if !isReached || w.isTest[i] {
			continue
		}
		for _, name := range append(resolve.Above(file.Path), file.Path) {
			at := place{name, file.Syntax}
			if nearest[at] == "" || by.distance < w.reached[node{path: nearest[at]}].distance {
				nearest[at] = file.Path
			}
		}
	}
	return nearest
}
