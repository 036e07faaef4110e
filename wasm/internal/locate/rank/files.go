package rank

import (
	"math"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/locate"
)

// The kinds of evidence for a file, in the order of [FileWeights].
const (
	words = iota
	title
	identifiers
	pairs
	phrases
	symbols
	definitions
	fileName
	folders
	paths
	frames
	tests
	imports
	size
	prose
	passage
	history
	changes
	functions
	wholeName
)

// FileWeights lists a table's weights in the order of a file's evidence.
func FileWeights(w *abi.LocateWeights) []int {
	return []int{
		w.Words, w.Title, w.Identifiers, w.Pairs, w.Phrases, w.Symbols, w.Definitions, w.FileName, w.Folders, w.Paths, w.Frames,
		w.Tests, w.Imports, w.Size, w.Prose, w.Passage, w.History, w.Changes, w.Functions, w.WholeName,
	}
}

// OpenedFiles is how many of the likeliest files are read. The index serves for the rest.
const OpenedFiles = 30

func (r *Ranking) rankFiles() {
	r.all = make([]Candidate, r.sources)
	var code []*Candidate
	for i := range r.all {
		c := &r.all[i]
		if c.file = i; !r.files[i].Test {
			r.weighText(c)
			code = append(code, c)
		}
	}
	r.weighDefinitions(code)
	r.weighHistory(code, history, changes)
	scale(code, words, title, prose, identifiers, symbols, definitions, fileName, folders, size)
	r.Files = r.weighPaths()
	for i := range r.all {
		if c := &r.all[i]; c.named || c.Evidence[words]+c.Evidence[identifiers]+c.Evidence[fileName]+c.Evidence[folders] > 0 {
			r.Files = append(r.Files, c)
		}
	}
	for _, c := range r.Files {
		file := &r.files[c.file]
		c.Path, c.Share = file.Path, 1
		if file.Test || (file.Sample || file.Index.Generated) && !c.named {
			c.Share = float64(r.rules.Samples) / 100
		}
	}
	r.orderFiles()
	r.weighLinks()
	r.orderFiles()
	r.weighReadings(first(r.Files, OpenedFiles), &r.inCode, pairs, phrases, passage)
	r.orderFiles()
}

func (r *Ranking) weighText(c *Candidate) {
	file, e := &r.files[c.file], &c.Evidence
	o := r.overlapOf(c.file, &r.inCode, r.inNames)
	e[words], e[title], e[prose], e[identifiers] = o.words, o.title, o.prose, o.identifiers
	e[symbols], e[fileName], e[folders] = o.symbols, o.fileName, o.folders
	e[size] = math.Log(1 + float64(file.Index.Bytes)/1000)
	e[wholeName] = o.stem * o.stem
	// A fix lies in code that runs, and seldom in declarations or data.
	e[functions] = math.Sqrt(min(1, float64(file.Index.FunctionLines)/float64(file.Lines+1)))
}

func (r *Ranking) orderFiles() {
	weights := FileWeights(&r.rules.Weights)
	best, leader := 1.0, ""
	for _, c := range r.Files {
		if c.weigh(weights); c.score > best {
			best, leader = c.score, c.Path
		}
	}
	// A file that the first line names is what the request is about, whatever the others hold.
	// One that is no source has no other evidence to compete with.
	for _, c := range r.Files {
		if c.file >= r.sources && strings.HasPrefix(leader, path.Dir(c.Path)+"/") {
			c.score++ // of two READMEs, the one above the best source
		}
		if c.inTitle {
			c.score += best
		} else if c.file >= r.sources {
			c.score = max(c.score, best/2)
		}
	}
	order(r.Files)
}

// Chance is that the first file is one to change, by its lead over the others.
func (r *Ranking) Chance() float64 {
	if len(r.Files) == 0 {
		return 0
	}
	return r.Files[0].chance
}

// weighDefinitions shares each name of the request among the files that define it.
func (r *Ranking) weighDefinitions(code []*Candidate) {
	type definition struct {
		*Candidate
		symbol int
		// again is set if its file has defined the name before.
		again bool
	}
	var found []definition
	// lengths has, by first byte, a bit for the length of each name. It spares most symbols the map.
	var lengths [256]uint64
	names, definers, last := r.search.Names, map[string]int{}, map[string]*Candidate{}
	for name := range names {
		lengths[name[0]] |= 1 << (len(name) & 63)
	}
	// The terms that are whole names let the index say which outlines to look at.
	isName := make([]bool, len(r.search.Terms))
	for name := range names {
		for _, hit := range r.search.Hits(name) {
			isName[hit.Term] = isName[hit.Term] || int(hit.End-hit.Start) >= len(strings.Trim(name, "_$"))
		}
	}
	for _, c := range code {
		if !slices.ContainsFunc(r.matches[c.file], func(m locate.Match) bool {
			return isName[m.Term] && m.Count[locate.Symbols] > 0
		}) {
			continue
		}
		all := r.files[c.file].Outline.AllSymbols()
		for i := range all {
			if name := all[i].Name; name != "" && lengths[name[0]]&(1<<(len(name)&63)) != 0 && names[name] > 0 {
				found = append(found, definition{c, i, last[name] == c})
				if last[name] != c {
					last[name] = c
					definers[name]++
				}
			}
		}
	}
	best := map[*Candidate]float64{}
	for _, d := range found {
		symbol := &r.files[d.file].Outline.Symbols[d.symbol]
		worth := float64(names[symbol.Name]) / math.Sqrt(float64(definers[symbol.Name]))
		if names[symbol.Parent] >= locate.CodeName {
			worth *= 2
		} else if symbol.Parent != "" {
			worth *= 0.7
		}
		if !d.again {
			d.Evidence[definitions] += worth / 2
		}
		if worth > best[d.Candidate] && names[symbol.Name] >= locate.CodeName {
			d.Evidence[definitions] += (worth - best[d.Candidate]) / 2
			best[d.Candidate], d.Candidate.symbol = worth, d.symbol+1
		}
	}
}
