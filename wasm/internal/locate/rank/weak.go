package rank

import (
	"slices"
	"strings"

	"example.com/runner/wasm/internal/locate"
)

// The chances from which a file of tests is worth naming: at all, and on the strength of one word.
const leastTestChance, oneWordChance = 0.1, 0.5

// isWeakFile reports whether a file has nothing but loose words of the request, and those are
// all common ones or leave it far behind the first file.
func (r *Ranking) isWeakFile(c *Candidate) bool {
	e := &c.Evidence
	if c.named || c.line > 0 || c.symbol > 0 || e[phrases]+e[fileName] > 0 {
		return false
	}
	hasKeyWord := e[folders] > 0 || slices.ContainsFunc(r.read(c.file).hits, func(hit locate.Hit) bool { return r.isKeyWord(hit.Term) })
	return !hasKeyWord || c.chance < r.Files[0].chance/hopeless
}

// isWeakTest reports whether a test, with these hits, has too little of what the request stresses to be called near.
// Lying in a likely file's tests is not enough: any other test there would do as well.
func (r *Ranking) isWeakTest(c *Candidate, hits []locate.Hit) bool {
	shared := map[int32]bool{}
	for _, hit := range hits {
		term := &r.search.Terms[hit.Term]
		if r.isKeyWord(hit.Term) && (term.Title || term.Kind == locate.Identifier) {
			shared[hit.Term] = true
		}
	}
	switch {
	case c.named:
		return false
	case len(shared) == 1:
		return c.chance < oneWordChance
	}
	return len(shared) == 0 || c.chance < leastTestChance
}

// isKeyWord reports whether a term is a word or a name that is not on every page.
func (r *Ranking) isKeyWord(term int32) bool {
	if r.plain == nil {
		r.plain = make([]bool, len(r.search.Terms))
		for _, hit := range r.search.Hits(strings.Join(r.rules.PlainWords, "\n")) {
			r.plain[hit.Term] = true
		}
	}
	return r.search.Terms[term].Indexed && !r.plain[term]
}
