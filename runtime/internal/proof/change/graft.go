package change

import (
	"cmp"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

// HasInlineTests says that a file of the product holds tests too, as is usual in Rust.
func (f *File) HasInlineTests() bool {
	return f.Role != RoleTest && len(f.Old.inlineTests())+len(f.New.inlineTests()) > 0
}

// inlineTests returns the outermost ranges of test code, in order.
func (v *Version) inlineTests() []abi.Lines {
	if v == nil {
		return nil
	}
	all := slices.Concat(v.Outline.TestOnly, v.testLines())
	slices.SortFunc(all, func(a, b abi.Lines) int { return cmp.Or(a.First-b.First, b.Last-a.Last) })
	var outermost []abi.Lines
	for _, r := range all {
		if len(outermost) == 0 || r.First > outermost[len(outermost)-1].Last {
			outermost = append(outermost, r)
		}
	}
	return outermost
}

// graft returns the code of old with the tests of current. Where the two have as many ranges of tests, each
// takes the place of its counterpart. Otherwise only those at the top level can be moved safely.
func graft(old, current *Version) string {
	from, to := old.inlineTests(), current.inlineTests()
	inPlace := len(from) == len(to)
	var parts []string
	next := 1
	for i, r := range from {
		if !inPlace && old.indented(r) {
			continue
		}
		parts = append(parts, old.Lines[next-1:r.First-1]...)
		next = r.Last + 1
		if inPlace {
			parts = append(parts, current.Text(to[i]))
		}
	}
	parts = append(parts, old.Lines[min(next-1, len(old.Lines)):]...)
	for _, r := range to {
		if !inPlace && !current.indented(r) {
			parts = append(parts, current.Text(r), "")
		}
	}
	return strings.Join(parts, "\n")
}

func (v *Version) indented(r abi.Lines) bool {
	line := v.Lines[r.First-1]
	return strings.TrimLeft(line, " \t") != line
}
