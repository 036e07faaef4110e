package merge

import (
	"strings"

	"example.com/runner/wasm/conflict"
)

// settle takes the side of a file in conflict that has all of the other's verified sections, since the
// structural ones are about to be written again. With no such side, the choice is a person's.
func settle(file string) (side string, ok bool) {
	body := strings.TrimPrefix(file, bom)
	ours, theirs, ok := conflict.Sides(body)
	mark := file[:len(file)-len(body)]
	switch {
	case !ok:
		return "", false
	case holdsVerified(ours, theirs):
		return mark + ours, true
	}
	return mark + theirs, holdsVerified(theirs, ours)
}

func holdsVerified(file, other string) bool {
	known := map[string]bool{}
	for _, s := range Read(file) {
		if !s.Structural {
			known[strings.TrimSpace(lf(s.Text))] = true
		}
	}
	for _, s := range Read(other) {
		if !s.Structural && !blank(s.Text) && !known[strings.TrimSpace(lf(s.Text))] {
			return false
		}
	}
	return true
}
