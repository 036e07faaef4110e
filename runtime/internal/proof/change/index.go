package change

import (
	"slices"

	"example.com/runner/runtime/internal/proof/report"
)

// Index finds the declared test that a runner's case belongs to.
type Index struct {
	// Tests are in the order in which they were added.
	Tests          []*Test
	byName, byFile map[string][]*Test
	dynamic        []*Test
}

// NewIndex returns an index of the versions' tests.
func NewIndex(versions ...*Version) *Index {
	index := &Index{byName: map[string][]*Test{}, byFile: map[string][]*Test{}}
	for _, v := range versions {
		index.Add(v)
	}
	return index
}

// Add adds a version's tests.
func (x *Index) Add(v *Version) {
	for _, t := range v.Tests() {
		x.Tests = append(x.Tests, t)
		x.byName[t.Name] = append(x.byName[t.Name], t)
		x.byFile[t.File] = append(x.byFile[t.File], t)
		if t.title != nil {
			x.dynamic = append(x.dynamic, t)
		}
	}
}

// Find returns nil if none of the versions declares the case.
func (x *Index) Find(reported report.Test) *Test {
	if x == nil {
		return nil
	}
	candidates := x.byFile[reported.File]
	if reported.File == "" {
		candidates = slices.Concat(x.byName[reported.Name], x.dynamic)
	}
	var best *Test
	most := 0
	for _, t := range candidates {
		if fit := t.fit(reported); fit > most && reported.MayLieIn(t.File) {
			best, most = t, fit
		}
	}
	return best
}

// fit is 0 for another test, and highest where name and suites agree.
func (t *Test) fit(reported report.Test) int {
	named := t.Name == reported.Name
	if !named && t.title == nil {
		return 0
	}
	shared := min(len(t.Suites), len(reported.Suites))
	inSuite := slices.Equal(t.Suites[len(t.Suites)-shared:], reported.Suites[len(reported.Suites)-shared:])
	switch {
	case named && inSuite && len(t.Suites) == len(reported.Suites):
		return 6
	case named && inSuite && shared > 0:
		return 5
	case named && inSuite:
		return 4
	// A subclass reports an inherited test as its own, and a suite's title may be filled in.
	case named && (reported.File != "" || t.Dynamic):
		return 3
	case t.title == nil || !t.title.MatchString(reported.Name):
		return 0
	case inSuite:
		return 2
	}
	return 1
}
