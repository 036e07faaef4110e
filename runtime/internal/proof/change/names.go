package change

import (
	"regexp"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

// AddsName says whether the change brings a name into the product: a word of its code, or a file.
// Of a dotted name or a path, the last part counts.
func (c *Change) AddsName(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("./:", r) })
	if len(parts) > 1 && slices.Contains([]string{"js", "ts", "mjs", "cjs"}, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return false
	}
	word, err := regexp.Compile(`\b` + regexp.QuoteMeta(parts[len(parts)-1]) + `\b`)
	if err != nil {
		return false
	}
	has := func(v *Version) bool {
		return v != nil && (word.MatchString(v.productCode()) || word.MatchString(v.Outline.Path))
	}
	return c.Any(func(f *File) bool { return f.Role == RoleCode && has(f.New) && !has(f.Old) })
}

// AddsDefinitions says whether a file of the product defines something that it did not before.
func (c *Change) AddsDefinitions() bool {
	return c.Any(func(f *File) bool {
		if f.Effect != OnCode || f.New == nil || f.Old == nil {
			return f.Effect == OnCode
		}
		known := map[string]bool{}
		for _, d := range f.Old.Outline.Definitions {
			known[d.Name] = true
		}
		inline := f.New.inlineTests()
		return slices.ContainsFunc(f.New.Outline.Definitions, func(d abi.Definition) bool {
			inTests := func(tests abi.Lines) bool { return tests.First <= d.First && d.Last <= tests.Last }
			return !known[d.Name] && !slices.ContainsFunc(inline, inTests)
		})
	})
}
