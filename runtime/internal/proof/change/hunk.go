package change

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"example.com/runner/wasm/abi"
)

// Hunk is a run of changed lines. On a side that has none, Last is First - 1.
type Hunk struct{ Old, New abi.Lines }

func diff(before, after *Version) []Hunk {
	var hunks []Hunk
	for _, d := range lcs.DiffLines(before.lines(), after.lines()) {
		hunks = append(hunks, Hunk{
			Old: abi.Lines{First: d.Start + 1, Last: d.End},
			New: abi.Lines{First: d.ReplStart + 1, Last: d.ReplEnd},
		})
	}
	return hunks
}

// lines leaves out the empty one after the last line break.
func (v *Version) lines() []string {
	if v == nil {
		return nil
	}
	if last := len(v.Lines) - 1; v.Lines[last] == "" {
		return v.Lines[:last]
	}
	return v.Lines
}

// oldWith returns the base's version with only some of the hunks applied.
func (f *File) oldWith(hunks []Hunk) []byte {
	var lines []string
	next := 0
	for _, h := range hunks {
		lines = slices.Concat(lines, f.Old.Lines[next:h.Old.First-1], f.New.window(h.New))
		next = h.Old.Last
	}
	return []byte(strings.Join(append(lines, f.Old.Lines[next:]...), "\n"))
}

// NewLines returns where one of the base's lines is in the working tree. A changed line gets its whole hunk.
func (f *File) NewLines(old int) abi.Lines {
	shift := 0
	for _, h := range f.Hunks {
		if old < h.Old.First {
			break
		}
		if old <= h.Old.Last {
			return h.New
		}
		shift = h.New.Last - h.Old.Last
	}
	return abi.Lines{First: old + shift, Last: old + shift}
}

// AddedLines returns the numbers of the new lines that fit, unless as many that fit were taken out.
func (f *File) AddedLines(fit Expressions) []int {
	var added []int
	removed := 0
	for _, h := range f.Hunks {
		for i, line := range f.New.window(h.New) {
			if fit.Match(line) {
				added = append(added, h.New.First+i)
			}
		}
		for _, line := range f.Old.window(h.Old) {
			if fit.Match(line) {
				removed++
			}
		}
	}
	if len(added) <= removed {
		return nil
	}
	return added
}

// With returns the version's text after some edits, which do not overlap and are in its order.
func (v *Version) With(edits []abi.Edit) []byte {
	lines := slices.Clone(v.Lines)
	for _, edit := range slices.Backward(edits) {
		lines = slices.Replace(lines, min(edit.First-1, len(lines)), min(edit.Last, len(lines)), edit.Text...)
	}
	return []byte(strings.Join(lines, "\n"))
}
