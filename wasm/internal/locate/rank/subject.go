package rank

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/walk"
)

const (
	// A test is compared with all its namesakes while they are this few.
	fewNamesakes = 32
	// Of more, it is compared with this many on each side of its own path, in each list.
	nearNamesakes = 4
)

// subjectOf returns the file that a test is named after, or -1. Of namesakes, it takes the one
// that the test imports, then the one whose folders are most like its own.
func (r *Ranking) subjectOf(test int) int {
	file := &r.files[test]
	stem, home := subjectStem(file.Path), walk.Parent(file.Path)
	own, lists := strings.Split(home, "/"), r.subjectsNamed(strings.ToLower(stem), family(file))
	subject, most := -1, 0
	weigh := func(i int, imported bool) {
		other := &r.files[i]
		if lang.Of(other.Syntax).FolderIsPackage && walk.Parent(other.Path) != home || !imported && other.Sample && !file.Sample {
			return
		}
		fit := subjectFit(other.Path, own, imported)
		if fit > most || fit == most && i < subject {
			subject, most = i, fit
		}
	}
	all := lists[""]
	for _, used := range r.uses[test] {
		if at := sort.SearchInts(all, used.file); at < len(all) && all[at] == used.file {
			weigh(used.file, true)
		}
	}
	keys := []string{""}
	if len(all) > fewNamesakes {
		keys = append(append(keys, home+"/"), own...)
	}
	for _, key := range keys {
		list := lists[key]
		if len(list) > fewNamesakes {
			at := sort.SearchInts(list, test)
			list = list[max(0, at-nearNamesakes):min(len(list), at+nearNamesakes)]
		}
		for _, i := range list {
			weigh(i, false)
		}
	}
	return subject
}

// subjectStem returns the name of a test file without what marks it as a test.
func subjectStem(test string) string {
	stem := locate.Stem(test)
	for _, prefix := range [...]string{"test_", "test-", "unittest_", "unit-", "Test"} {
		stem = strings.TrimPrefix(stem, prefix)
	}
	for _, suffix := range [...]string{
		".test", ".tests", ".spec", "_test", "_tests", "_spec", "_unittest", "-test", "Test", "Tests", "Spec", "Suite",
	} {
		stem = strings.TrimSuffix(stem, suffix)
	}
	if stem == "index" || stem == "tests" {
		stem = path.Base(walk.Parent(test))
	}
	return stem
}

// subjectFit scores a file as the subject of a test in the given folders.
func subjectFit(file string, testFolders []string, imported bool) int {
	fit := 100
	for folder := range strings.SplitSeq(walk.Parent(file), "/") {
		fit--
		if slices.Contains(testFolders, folder) {
			fit += 4
		}
	}
	if imported {
		fit += 100
	}
	return fit
}

// subjectsNamed lists, in the order of their paths, the files of a family with a stem that are no tests:
// all under "", and each under the name of every folder above it, and under its folder's path with a "/".
func (x *Ranker) subjectsNamed(stem, kin string) map[string][]int {
	lists := x.subjects[kin+"/"+stem]
	if lists != nil {
		return lists
	}
	lists = map[string][]int{}
	x.subjects[kin+"/"+stem] = lists
	for _, i := range x.named["/"+stem] {
		if file := &x.files[i]; !file.Test && family(file) == kin {
			folder := walk.Parent(file.Path)
			for _, key := range append(strings.Split(folder, "/"), "", folder+"/") {
				lists[key] = append(lists[key], i)
			}
		}
	}
	return lists
}
