package rank

import (
	"math"
	"path"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

const (
	// linkedFiles and linkedTests are how many of the likeliest have their imports resolved.
	linkedFiles, linkedTests = 60, 300
	maxTests                 = 5
	// An import gives a link a strength of at most 1. These are stronger.
	byName, inline = 2, 4
)

type link struct {
	file     int
	strength float64
}

func (x *Ranker) findTests(tables *abi.Detect) {
	x.isTest = make([]bool, x.sources)
	for i := range x.isTest {
		if x.isTest[i] = x.files[i].HoldsTests(tables); x.isTest[i] {
			x.tests = append(x.tests, i)
		}
	}
}

// weighLinks passes a file's match on to what it tests or uses. Only the best link counts, so a
// helper gains nothing from being imported everywhere.
func (r *Ranking) weighLinks() {
	r.weighTestTexts()
	var linked []int
	fit := map[int]float64{}
	for _, c := range first(r.Files, linkedFiles) {
		if c.file < r.sources && !r.files[c.file].Test {
			linked, fit[c.file] = append(linked, c.file), (c.Evidence[words]+c.Evidence[title])/2
		}
	}
	for _, c := range first(r.Tests, linkedTests) {
		if r.files[c.file].Test {
			linked, fit[c.file] = append(linked, c.file), (c.Evidence[testWords]+c.Evidence[testTitle])/2
		}
	}
	r.linkFiles(linked, fit)
	for _, from := range linked {
		for _, used := range r.uses[from] {
			if used.file < r.sources && !r.files[from].Test {
				e := &r.all[used.file].Evidence
				e[imports] = max(e[imports], fit[from]*fit[from]*used.strength)
			}
		}
	}
	for _, c := range r.Files {
		for _, test := range r.testedBy[c.file] {
			if test.file != c.file {
				c.Evidence[tests] = max(c.Evidence[tests], fit[test.file]*fit[test.file]*min(test.strength, 1))
			}
		}
	}
}

// linkFiles resolves the imports of the linked files, which are the keys of chosen, and ties each test to its subjects.
func (r *Ranking) linkFiles(linked []int, chosen map[int]float64) {
	r.uses, r.testedBy = map[int][]link{}, map[int][]link{}
	graph := r.imports.Resolve(linked)
	for _, use := range graph.Uses {
		if _, wanted := chosen[use.By]; wanted {
			r.uses[use.By] = strengthen(r.uses[use.By], use.File, 1)
		}
	}
	for _, edge := range graph.Edges {
		if _, wanted := chosen[edge.From]; wanted {
			if to, isFile := r.byPath[edge.To]; isFile {
				r.uses[edge.From] = strengthen(r.uses[edge.From], to, 1)
			}
		}
	}
	for _, uses := range r.uses {
		total := 0.0
		for _, used := range uses {
			total += used.strength
		}
		for n := range uses {
			uses[n].strength = math.Sqrt(uses[n].strength / total)
		}
	}
	for _, test := range r.tests {
		r.testedBy[test] = strengthen(r.testedBy[test], test, inline)
		if !r.files[test].Test {
			continue
		}
		for _, used := range r.uses[test] {
			r.testedBy[used.file] = strengthen(r.testedBy[used.file], test, used.strength)
		}
		if subject := r.subjectOf(test); subject >= 0 {
			r.testedBy[subject] = strengthen(r.testedBy[subject], test, byName)
		}
	}
}

// strengthen adds to the link to a file. It looks only at the latest links, which bounds its cost.
func strengthen(links []link, file int, by float64) []link {
	for i := len(links) - 1; i >= max(0, len(links)-64); i-- {
		if links[i].file == file {
			links[i].strength += by
			return links
		}
	}
	return append(links, link{file, by})
}

// family names the languages that can test each other.
func family(file *source.File) string { return lang.Family(file.Language, file.Syntax) }

// testsOf returns a file's tests, the closest first. Among those that only import it, their rank
// for the request decides too. A file that has none gets those named after its users, and those
// beside it or in a test folder beside it.
func (r *Ranking) testsOf(file int) []string {
	links := append([]link(nil), r.testedBy[file]...)
	if len(links) == 0 && !r.files[file].Test {
		links = r.standIns(file)
	}
	chances := map[int]float64{}
	for _, c := range first(r.Tests, linkedTests) {
		chances[c.file] = c.chance / r.Tests[0].chance
	}
	for i := range links {
		links[i].strength += math.Sqrt(chances[links[i].file])
	}
	sort.Slice(links, func(i, j int) bool {
		return links[i].strength > links[j].strength || links[i].strength == links[j].strength && links[i].file < links[j].file
	})
	found := []string{}
	for _, test := range first(links, maxTests) {
		found = append(found, r.files[test.file].Path)
	}
	return found
}

func (r *Ranking) standIns(file int) (links []link) {
	folder := walk.Parent(r.files[file].Path)
	for _, i := range r.tests {
		if test := &r.files[i]; test.Test && strings.HasPrefix(test.Path, folder+"/") && family(test) == family(&r.files[file]) {
			own := walk.Parent(test.Path)
			if own == folder || walk.Parent(own) == folder && strings.Contains(path.Base(own), "test") {
				links = strengthen(links, i, 0)
			}
		}
	}
	for _, user := range first(r.Files, linkedFiles) {
		for _, used := range r.uses[user.file] {
			for _, test := range r.testedBy[user.file] {
				if used.file == file && test.strength >= byName && !r.files[user.file].Test {
					links = strengthen(links, test.file, used.strength)
				}
			}
		}
	}
	return links
}
