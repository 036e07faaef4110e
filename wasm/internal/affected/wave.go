package affected

import (
	"cmp"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/resolve"
)

// step says from where a node was reached, and at what distance from the change.
type step struct {
	from     node
	distance int
}

// wave spreads from the changed files to all that depends on them, by the shortest way.
type wave struct {
	*finder
	reached map[node]step
	// pending lists nodes by their distance.
	pending  [][]node
	furthest int
}

func (w *wave) reach(n node, by step) {
	if known, seen := w.reached[n]; seen && known.distance <= by.distance {
		return
	}
	for len(w.pending) <= by.distance {
		w.pending = append(w.pending, nil)
	}
	w.reached[n], w.pending[by.distance] = by, append(w.pending[by.distance], n)
}

func (w *wave) spread() {
	// looseCost puts a test that uses the code, even at second hand, before one that is only loaded with it.
	const looseCost = 3
	for distance := 0; distance < len(w.pending); distance++ {
		for i := 0; i < len(w.pending[distance]); i++ {
			n := w.pending[distance][i]
			for _, l := range w.dependents[n] {
				cost := 0
				if l.loose {
					cost = looseCost
				} else if l.to.group == "" {
					cost = 1
				}
				w.reach(l.to, step{n, distance + cost})
			}
		}
		w.pending[distance] = nil
	}
	w.furthest = len(w.pending)
}

// widen reaches every file in some packages. causes gives, by a package's folder, the file from which to do so.
func (w *wave) widen(causes map[string]string) {
	for i := 0; len(causes) > 0 && i < len(w.files); i++ {
		for _, folder := range resolve.Above(w.files[i].Path) {
			if cause := causes[folder]; cause != "" {
				w.reach(node{path: w.files[i].Path}, step{node{path: cause}, w.furthest + 1})
			}
		}
	}
	w.spread()
}

func (w *wave) tests() []abi.AffectedTest {
	tests := []abi.AffectedTest{}
	for i := range w.files {
		n := node{path: w.files[i].Path}
		if _, reached := w.reached[n]; !reached || !w.isTest[i] {
			continue
		}
		test := abi.AffectedTest{Path: n.path}
		for ; n != (node{}); n = w.reached[n].from {
			if n.group == "" {
				test.Chain = append(test.Chain, n.path)
			}
		}
		slices.Reverse(test.Chain)
		tests = append(tests, test)
	}
	// Of equals, one that is named after the changed file comes first.
	farness := func(test abi.AffectedTest) int {
		distance := 2 * w.reached[node{path: test.Path}].distance
		if !strings.Contains(locate.Stem(test.Path), locate.Stem(test.Chain[0])) {
			distance++
		}
		return distance
	}
	slices.SortStableFunc(tests, func(a, b abi.AffectedTest) int { return cmp.Compare(farness(a), farness(b)) })
	return tests
}
