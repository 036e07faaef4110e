// Package rank orders files, places and tests by the evidence that a request is about them.
// docs/plan.md gives the method.
package rank

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// Ranker holds what all requests about a tree share. Files are named by their index.
type Ranker struct {
	tree    *walk.Tree
	rules   *abi.LocateRules
	imports *resolve.Builder
	// files are the sources and then, with only a path, the tree's other files.
	files   []source.File
	sources int
	byPath  map[string]int
	// named lists files by their name, and sources by their stem after a "/". Both are in lower case.
	named map[string][]int
	// subjects remembers the results of [Ranker.subjectsNamed].
	subjects map[string]map[string][]int
	// tests lists the files that a runner takes, which isTest marks.
	tests   []int
	isTest  []bool
	commits []commit
	// changes weighs how often, and how lately, each file was changed.
	changes []float64
}

// New prepares to rank files that were read with their indexes.
func New(
	tree *walk.Tree, files []source.File, imports *resolve.Builder, tables *abi.Detect, rules *abi.LocateRules, history []abi.Commit,
) *Ranker {
	x := &Ranker{
		tree: tree, rules: rules, imports: imports, files: files, sources: len(files), byPath: make(map[string]int, len(files)),
		named: make(map[string][]int, 2*len(files)), subjects: map[string]map[string][]int{},
	}
	for i := range files {
		x.byPath[files[i].Path] = i
		x.name("/"+locate.Stem(files[i].Path), i)
	}
	var others []source.File
	for _, file := range tree.Files {
		i, known := x.byPath[file]
		if !known {
			if !tree.Has(file) || isOurOutput(file) {
				continue
			}
			i, others = len(files)+len(others), append(others, source.File{})
			others[len(others)-1].Path, x.byPath[file] = file, i
		}
		base := path.Base(file)
		x.name(base, i)
		if stem := strings.TrimSuffix(base, path.Ext(base)); !known && stem != base && x.isDocument(stem) {
			x.name(stem, i)
		}
	}
	x.files = slices.Concat(files, others)
	x.findTests(tables)
	x.readHistory(history)
	return x
}

func (x *Ranker) name(key string, file int) {
	key = strings.ToLower(key)
	x.named[key] = append(x.named[key], file)
}

// Ranking is the answer to one request, with its evidence.
type Ranking struct {
	*Ranker
	search *locate.Search
	// Files and Tests have the best first.
	Files, Tests []*Candidate

	// all holds each source as a file to change, and matches its terms.
	all     []Candidate
	matches [][]locate.Match
	// weight is how much the request makes of each term.
	weight []float64
	// inCode and inTests say how rare each term is there, and inNames how rare in the names of the code.
	inCode, inTests corpus
	inNames         []float64
	// uses and testedBy lead from a file to those that it imports, and to its tests. Only likely files have links.
	uses, testedBy map[int][]link
	// likeness is how much each commit's message reads like the request.
	likeness []float64
	texts    map[int]*reading
	plain    []bool
}

// Rank weighs the evidence for a request. It opens only the likeliest files.
func (x *Ranker) Rank(text string) *Ranking {
	r := &Ranking{Ranker: x, search: locate.New(text, x.rules.StopWords), texts: map[int]*reading{}}
	r.findTerms()
	r.compareCommits()
	r.rankFiles()
	r.rankTests()
	return r
}

// Answer returns the best files, and the places and tests to go with them.
func (r *Ranking) Answer(limit int) ([]abi.Hint, abi.Pointers) {
	hints := make([]abi.Hint, min(limit, len(r.Files)))
	for i := range hints {
		c := r.Files[i]
		hints[i] = abi.Hint{Path: c.Path, Tests: r.testsOf(c.file), Score: 100, Weak: r.isWeakFile(c)}
		if c.score < r.Files[0].score {
			hints[i].Score = max(1, int(100*c.score/r.Files[0].score))
		}
		hints[i].Line, hints[i].Why = r.explainFile(c)
	}
	pointers := abi.Pointers{Places: r.bestPlaces(), Tests: r.bestTests(), Confidence: abi.MediumConfidence}
	switch chance := int(100 * r.Chance()); {
	case chance >= r.rules.Confidence.High:
		pointers.Confidence = abi.HighConfidence
	case chance < r.rules.Confidence.Low:
		pointers.Confidence, pointers.Words = abi.LowConfidence, r.wordsToSearch()
	}
	return hints, pointers
}

// isOurOutput reports whether runner wrote the file. Records repeat the request, so they would always rank high.
func isOurOutput(file string) bool {
	return walk.Within(file, ".runner/memory") || walk.Within(file, ".runner/aidlc") || walk.Within(file, "aidlc/spaces")
}
