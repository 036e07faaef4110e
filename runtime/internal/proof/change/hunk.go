package change

import (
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
