package change

import (
	"slices"
	"strings"
)

// Row is a line of a unified diff.
type Row struct {
	// Sign is "+", "-" or " ". It is empty for a gap, which has no text.
	Sign, Text string
	// Old and New are the line's numbers, or 0 on the side that lacks it. At is where it stands in the new text,
	// or 0 if other lines took its place.
	Old, New, At int
}

// IsBinary says that a version of the file is no text.
func (f *File) IsBinary() bool {
	hasNull := func(line string) bool { return strings.Contains(line, "\x00") }
	return slices.ContainsFunc(f.Old.lines(), hasNull) || slices.ContainsFunc(f.New.lines(), hasNull)
}

// Rows returns the file's diff, with some lines of context around each hunk.
func (f *File) Rows(context int) (rows []Row) {
	lines := f.New.lines()
	next, shift := 1, 0
	same := func(first, last int) {
		if first > next && len(rows) > 0 {
			rows = append(rows, Row{})
		}
		for n := max(first, next); n <= min(last, len(lines)); n++ {
			rows, next = append(rows, Row{" ", lines[n-1], n - shift, n, n}), n+1
		}
	}
	for i, h := range f.Hunks {
		same(h.New.First-context, h.New.First-1)
		deletedAt := 0
		if h.New.Last < h.New.First {
			deletedAt = h.New.First
		}
		for n, text := range f.Old.window(h.Old) {
			rows = append(rows, Row{"-", text, h.Old.First + n, 0, deletedAt})
		}
		for n, text := range f.New.window(h.New) {
			rows = append(rows, Row{"+", text, 0, h.New.First + n, h.New.First + n})
		}
		next, shift = h.New.Last+1, h.New.Last-h.Old.Last
		last := h.New.Last + context
		if i+1 < len(f.Hunks) {
			last = min(last, f.Hunks[i+1].New.First-1)
		}
		same(next, last)
	}
	return rows
}
