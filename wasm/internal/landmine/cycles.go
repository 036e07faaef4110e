package landmine

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/source"
)

const (
	maxKnots = 2
	// maxStarts bounds the search for a knot's shortest cycle.
	maxStarts = 50
)

// cycles reports the largest knots: sets of files that all import one another while they load.
func cycles(files []source.File, imports *graph.Graph, rules *abi.LandmineRules) []Trap {
	next := loadEdges(files, imports, rules)
	knots := findKnots(next)
	sort.SliceStable(knots, func(i, j int) bool { return len(knots[i]) > len(knots[j]) })
	var items []Trap
	for _, knot := range knots[:min(len(knots), maxKnots)] {
		var paths []string
		for _, file := range knot {
			paths = append(paths, files[file].Path)
		}
		cycle := shortestCycle(next, knot)
		item := Trap{
			Landmine: abi.Landmine{
				Category: "Import Cycles",
				Title:    "Import cycle through " + files[cycle[0]].Path,
				Severity: medium,
				Touches:  paths,
			},
			Places: []matcher.Place{{Path: files[cycle[0]].Path}},
		}
		var steps []string
		for at, file := range cycle {
			steps = append(steps, matcher.Quote(files[file].Path))
			for _, edge := range imports.Edges {
				if edge.From == file && edge.To == files[cycle[(at+1)%len(cycle)]].Path && at < maxEvidence {
					item.Evidence = append(item.Evidence, (&matcher.Place{Path: files[file].Path, Line: edge.Line}).String())
				}
			}
		}
		item.Text = steps[0] + " imports " + strings.Join(steps[1:], ", which imports ") + ", which imports the first."
		item.Text += " If one uses another's name while it loads, that name may not exist yet."
		items = append(items, item)
	}
	return items
}

// loadEdges returns, for each file, the files that run when it loads.
func loadEdges(files []source.File, imports *graph.Graph, rules *abi.LandmineRules) [][]int {
	index := map[string]int{}
	for i := range files {
		file := &files[i]
		canFail := slices.Contains(rules.Cycles, file.Syntax) && !glob.Any(rules.HarmlessCycles, path.Base(file.Path))
		if !file.Test && !file.Sample && canFail && !lang.Of(file.Syntax).OnlyDeclares(file.Path) {
			index[file.Path] = i
		}
	}
	values := make([][]int, len(files))
	for _, use := range imports.Uses {
		if survives(&files[use.By], &files[use.File].Outline.Symbols[use.Symbol]) {
			values[use.By] = append(values[use.By], use.File)
		}
	}
	next := make([][]int, len(files))
	for _, edge := range imports.Edges {
		to, loads := index[edge.To]
		// A compiler may drop an import that brings only types, whether or not the import says so.
		kept := len(lang.Of(files[edge.From].Syntax).ErasedKinds) == 0 || slices.Contains(values[edge.From], to)
		if loads && kept && !edge.Weak && to != edge.From {
			next[edge.From] = append(next[edge.From], to)
		}
	}
	return next
}

// survives reports whether a file surely needs a symbol at run time. A class may serve as a type alone, unless it is extended.
func survives(user *source.File, symbol *outline.Symbol) bool {
	if symbol.Kind == "class" {
		return slices.ContainsFunc(user.Outline.Symbols, func(own outline.Symbol) bool { return own.Base == symbol.Name })
	}
	return !slices.Contains(lang.Of(user.Syntax).ErasedKinds, symbol.Kind)
}

// findKnots returns the strongly connected components of two or more files, each sorted.
// It is Tarjan's method with a stack of its own, since the guest traps on deep recursion.
func findKnots(next [][]int) [][]int {
	order, low, tried := make([]int, len(next)), make([]int, len(next)), make([]int, len(next))
	done := make([]bool, len(next))
	var knots [][]int
	var open []int
	clock := 0
	for start := range next {
		if order[start] != 0 {
			continue
		}
		for trail := []int{start}; len(trail) > 0; {
			at := trail[len(trail)-1]
			if order[at] == 0 {
				clock++
				order[at], low[at], open = clock, clock, append(open, at)
			}
			if tried[at] < len(next[at]) {
				to := next[at][tried[at]]
				if order[to] == 0 {
					trail = append(trail, to)
					continue
				}
				if tried[at]++; !done[to] {
					low[at] = min(low[at], low[to])
				}
				continue
			}
			if trail = trail[:len(trail)-1]; low[at] < order[at] {
				continue
			}
			var knot []int
			for !done[at] {
				last := open[len(open)-1]
				done[last], knot, open = true, append(knot, last), open[:len(open)-1]
			}
			if len(knot) > 1 {
				sort.Ints(knot)
				knots = append(knots, knot)
			}
		}
	}
	return knots
}

// shortestCycle searches breadth first from the knot's first files.
func shortestCycle(next [][]int, knot []int) []int {
	var best []int
	for _, start := range knot[:min(maxStarts, len(knot))] {
		// from holds each file's predecessor, plus one.
		from := make([]int, len(next))
		for queue := []int{start}; len(queue) > 0 && from[start] == 0; queue = queue[1:] {
			for _, to := range next[queue[0]] {
				if from[to] == 0 {
					from[to], queue = queue[0]+1, append(queue, to)
				}
			}
		}
		var cycle []int
		for at := from[start] - 1; at != start; at = from[at] - 1 {
			cycle = append(cycle, at)
		}
		if cycle = append(cycle, start); best == nil || len(cycle) < len(best) {
			best = cycle
		}
		if len(best) == 2 {
			break
		}
	}
	slices.Reverse(best)
	return best
}
