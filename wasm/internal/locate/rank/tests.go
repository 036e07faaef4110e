package rank

import (
	"math"
	"slices"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/locate"
)

// The kinds of evidence for a file of tests, in the order of [TestWeights].
const (
	testWords = iota
	testTitle
	testIdentifiers
	testPairs
	testPassage
	testFileName
	testFolders
	testPaths
	testSubject
	testImports
	testTogether
	testHistory
	testChanges
	testSize
	testProse
	testSeparate
)

// TestWeights lists a table's weights in the order of a test file's evidence.
func TestWeights(w *abi.TestWeights) []int {
	return []int{
		w.Words, w.Title, w.Identifiers, w.Pairs, w.Passage, w.FileName, w.Folders, w.Paths,
		w.Subject, w.Imports, w.Together, w.History, w.Changes, w.Size, w.Prose, w.Separate,
	}
}

const (
	// OpenedTests is how many of the likeliest test files are read.
	OpenedTests = 15
	// testedFiles is how many of the likeliest files lend their chance to their tests.
	testedFiles = 10
	// hopeless is how many times less likely than the best a test must be to go unlisted, or a file to be weak.
	hopeless = 100
)

// weighTestTexts ranks the tests by all that does not depend on the likely files.
func (r *Ranking) weighTestTexts() {
	all := make([]Candidate, len(r.tests))
	for i, file := range r.tests {
		c, among := &all[i], &r.inTests
		if !r.files[file].Test {
			among = &r.inCode
		}
		*c = Candidate{Path: r.files[file].Path, Share: 1, file: file, named: r.all[file].named && r.files[file].Test}
		o, e := r.overlapOf(file, among, among.rarity), &c.Evidence
		e[testWords], e[testTitle], e[testIdentifiers] = o.words, o.title, o.identifiers
		e[testFileName], e[testFolders] = o.fileName, o.folders
		e[testSize] = math.Log(1 + float64(r.files[file].Index.Bytes)/1000)
		e[testProse] = o.prose
		if c.named {
			e[testPaths] = 1
		}
		if r.files[file].Test {
			e[testSeparate] = 1
		}
		r.Tests = append(r.Tests, c)
	}
	r.weighHistory(r.Tests, testHistory, testChanges)
	scale(r.Tests, testWords, testTitle, testIdentifiers, testFileName, testFolders, testSize, testProse)
	r.orderTests()
}

func (r *Ranking) orderTests() {
	weights := TestWeights(&r.rules.TestWeights)
	for _, c := range r.Tests {
		c.weigh(weights)
	}
	order(r.Tests)
}

// rankTests adds what ties each test to the likely files.
func (r *Ranking) rankTests() {
	likely := first(r.Files, testedFiles)
	together, byFile := r.changedWith(likely), make(map[int]*Candidate, len(r.Tests))
	for _, c := range r.Tests {
		byFile[c.file] = c
	}
	for _, file := range likely {
		for _, test := range r.testedBy[file.file] {
			e := &byFile[test.file].Evidence
			if test.strength >= byName {
				e[testSubject] += file.chance
			}
			if test.strength < inline {
				e[testImports] += file.chance * math.Mod(test.strength, byName)
			}
		}
	}
	for _, c := range r.Tests {
		e := &c.Evidence
		e[testSubject], e[testImports] = math.Sqrt(e[testSubject]), math.Sqrt(e[testImports])
		if r.files[c.file].Test {
			e[testTogether] = math.Sqrt(together[c.file])
		}
	}
	r.Tests = slices.DeleteFunc(r.Tests, func(c *Candidate) bool {
		e := &c.Evidence
		return e[testWords]+e[testIdentifiers]+e[testFileName]+e[testPaths]+e[testSubject]+e[testImports]+e[testTogether] == 0
	})
	r.orderTests()
	r.weighReadings(first(r.Tests, OpenedTests), &r.inTests, testPairs, testPairs, testPassage)
	r.orderTests()
}

func (r *Ranking) bestTests() []abi.TestHint {
	best := []abi.TestHint{}
	for _, c := range first(r.Tests, maxTests) {
		if c.chance < r.Tests[0].chance/hopeless {
			break
		}
		hint := abi.TestHint{Path: c.Path, Line: 1}
		test, hits := r.nearestTest(c.file)
		if test != nil {
			hint.Line, hint.Name = test.First, test.Name
		}
		hint.Why, hint.Weak = r.explainTest(c, hits), r.isWeakTest(c, hits)
		best = append(best, hint)
	}
	return best
}

// nearestTest returns the test of a file that has most of the request and of the likely code, with its hits.
func (r *Ranking) nearestTest(file int) (*abi.Test, []locate.Hit) {
	t := r.parse(file)
	tests := t.detail.Tests
	if len(tests) == 0 {
		return nil, t.hits
	}
	among, inTest := corpus{files: float64(len(tests)), holders: make([]float64, len(r.search.Terms))},
		make([][]locate.Hit, len(tests))
	lastIn := make([]int, len(r.search.Terms))
	for i, test := range tests {
		among.bytes += float64(test.Last - test.First + 1)
		from, _ := slices.BinarySearchFunc(t.hits, test.First, func(hit locate.Hit, line int) int { return int(hit.Line) - line })
		for _, hit := range t.hits[from:] {
			if int(hit.Line) > test.Last {
				break
			}
			if lastIn[hit.Term] != i+1 {
				lastIn[hit.Term], inTest[i] = i+1, append(inTest[i], hit)
				among.holders[hit.Term]++
			}
		}
	}
	best, most := 0, 0.0
	for i, test := range tests {
		worth := func(hits []locate.Hit) (sum float64) {
			for _, hit := range hits {
				sum += r.stress(hit.Term) * math.Sqrt(r.inTests.rarity[hit.Term]*among.idf(among.holders[hit.Term]))
			}
			return sum
		}
		// A word in a test's name counts twice.
		score := worth(inTest[i])*bm25(1, among.length(test.Last-test.First+1)) + worth(r.search.Hits(test.Name))
		if score > most {
			best, most = i, score
		}
	}
	return &tests[best], inTest[best]
}
