package change

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	versionLine  = lazy.MustCompile(`(?i)^[^=:]*(version|release)[^=:]*[=:]+[^=<>]*$|<version>`)
	versionValue = lazy.MustCompile(`\d+(?:\.\d+)+[-+.\w]*|\(\d+(?:, ?\d+){2}[^)]*\)`)
	fullVersion  = lazy.MustCompile(`\d+\.\d+\.\d+(?:-[.\w]+)?`)
)

// onlyLines says that the change replaces lines one for one, and that each pair fits.
func (f *File) onlyLines(fit func(before, after string) bool) bool {
	for _, h := range f.Hunks {
		if !slices.EqualFunc(f.Old.window(h.Old), f.New.window(h.New), fit) {
			return false
		}
	}
	return len(f.Hunks) > 0
}

// otherVersion says that a line declares another version, and is the same otherwise.
func otherVersion(before, after string) bool {
	mask := func(line string) string { return versionValue().ReplaceAllString(line, "V") }
	return versionLine().MatchString(after) && mask(before) == mask(after)
}

// followRelease counts code that only repeats a newly declared version, as in an address, as a part of the release.
func (c *Change) followRelease() {
	var bumps []string
	for _, f := range c.Files {
		if f.Effect == OnBuild {
			bumps = append(bumps, f.bumps()...)
		}
	}
	bump := strings.NewReplacer(bumps...)
	for _, f := range c.Files {
		if f.Effect == OnCode && f.onlyLines(func(before, after string) bool { return bump.Replace(before) == after }) {
			f.Effect = OnBuild
		}
	}
}

// bumps lists the versions that the file declares anew, each after the one that it replaces.
func (f *File) bumps() (pairs []string) {
	for _, h := range f.Hunks {
		before, after := f.Old.window(h.Old), f.New.window(h.New)
		for i := range min(len(before), len(after)) {
			from, to := fullVersion().FindString(before[i]), fullVersion().FindString(after[i])
			if from != "" && to != "" && otherVersion(before[i], after[i]) {
				pairs = append(pairs, from, to)
			}
		}
	}
	return pairs
}
