package rank

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/matcher"
)

const maxQuoteBytes = 80

// reasons gathers what to say of a candidate, the best first.
type reasons struct {
	list []string
	// said holds, in lower case, the words that are quoted so far.
	said string
}

func (w *reasons) add(reason string, quoted ...string) {
	w.list, w.said = append(w.list, reason), w.said+" "+strings.ToLower(strings.Join(quoted, " "))
}

// addWords adds the first few words that are not said yet, if there are any.
func (w *reasons) addWords(lead string, words []string, most int) {
	var quoted []string
	for _, word := range words {
		if lower := strings.ToLower(word); len(quoted) < most && !strings.Contains(w.said, lower) {
			quoted, w.said = append(quoted, matcher.Quote(word)), w.said+" "+lower
		}
	}
	if len(quoted) > 0 {
		w.add(lead + " " + matcher.Join(quoted))
	}
}

func (w *reasons) or(otherwise string) string {
	return cmp.Or(strings.Join(first(w.list, 2), "; "), otherwise)
}

// isTelling reports whether a term can carry a reason: it is a name, or a word that is not on every page.
func (r *Ranking) isTelling(term int32) bool {
	t := &r.search.Terms[term]
	isNumber := r.search.Text[t.Start] <= '9'
	return r.isKeyWord(term) && !isNumber && t.End-t.Start > 2 &&
		t.End-t.Start <= maxQuoteBytes && (t.Kind != locate.Word || r.search.Text[t.Start] < 0xE3)
}

// telling returns the words of a text behind some hits, as the text spells them, the weightiest first.
func (r *Ranking) telling(text string, hits []locate.Hit, rarity []float64) []string {
	var chosen []locate.Hit
	at := map[int32]int{}
	for _, hit := range hits {
		term := &r.search.Terms[hit.Term]
		if i, seen := at[hit.Term]; !seen && r.isTelling(hit.Term) {
			at[hit.Term], chosen = len(chosen), append(chosen, hit)
		} else if seen && text[hit.Start:hit.End] == r.search.Text[term.Start:term.End] {
			chosen[i] = hit
		}
	}
	worth := func(hit locate.Hit) float64 { return r.stress(hit.Term) * rarity[hit.Term] }
	sort.SliceStable(chosen, func(i, j int) bool { return worth(chosen[i]) > worth(chosen[j]) })
	words := make([]string, len(chosen))
	for i, hit := range chosen {
		words[i] = text[hit.Start:hit.End]
	}
	return words
}

// phrase returns the longest run of the request's words that one line has too, and that line.
func (r *Ranking) phrase(text string, hits []locate.Hit) (words string, line int) {
	var run locate.Hit
	for _, hit := range hits {
		if r.search.Terms[hit.Term].Kind != locate.Phrase {
			continue
		}
		if hit.Start < run.End && hit.End-run.Start <= maxQuoteBytes {
			run.End = hit.End
		} else {
			run = hit
		}
		found := text[run.Start:run.End]
		if len(found) > len(words) && len(found) <= maxQuoteBytes &&
			(strings.Count(found, " ") >= 3 || found[0] >= 0xE3) && r.hasTelling(hits, run) {
			words, line = found, int(run.Line)
		}
	}
	return words, line
}

func (r *Ranking) hasTelling(hits []locate.Hit, within locate.Hit) bool {
	from := sort.Search(len(hits), func(i int) bool { return hits[i].End > within.Start })
	for _, hit := range hits[from:] {
		if hit.End > within.End {
			break
		}
		if r.isTelling(hit.Term) {
			return true
		}
	}
	return false
}

// explainFile gives a file's most telling line of code, and its two best reasons.
func (r *Ranking) explainFile(c *Candidate) (line int, why string) {
	file, t := &r.files[c.file], r.parse(c.file)
	hits := slices.DeleteFunc(slices.Clone(t.hits), func(hit locate.Hit) bool { return t.codeAt(int(hit.Line)) == 0 })
	var w reasons
	switch {
	case c.line > 0 && (c.file >= r.sources || c.line <= file.Lines+1):
		w.add("the request points at this line")
		line = c.line
	case c.named:
		w.add("named in the request")
	}
	if phrase, at := r.phrase(t.text, hits); phrase != "" && (c.symbol == 0 || c.Evidence[phrases] > c.Evidence[definitions]) {
		w.add("has the words "+matcher.Quote(phrase), phrase)
		line = cmp.Or(line, t.codeAt(at))
	}
	if c.symbol > 0 && r.tells(file.Outline.Symbols[c.symbol-1].Name) {
		symbol := &file.Outline.Symbols[c.symbol-1]
		w.add("defines "+matcher.Quote(symbol.Name), symbol.Name)
		line = cmp.Or(line, symbol.Line)
	}
	if stem := strings.TrimSuffix(file.Path, path.Ext(file.Path)); !c.named {
		inPath := slices.DeleteFunc(slices.Clone(r.search.Hits(stem)), func(hit locate.Hit) bool {
			return r.inNames[hit.Term] <= 2 &&
				slices.ContainsFunc(hits, func(other locate.Hit) bool { return other.Term == hit.Term })
		})
		w.addWords("its path has", r.telling(stem, inPath, r.inNames), 2)
	}
	w.addWords("mentions", r.telling(t.text, hits, r.inCode.rarity), 3)
	return cmp.Or(line, r.bestLine(t, hits), t.firstCode(), 1), w.or("shares common words with the request")
}

// tells reports whether a name can carry a reason.
func (r *Ranking) tells(name string) bool {
	hits := slices.Clone(r.search.Hits(name))
	return slices.ContainsFunc(hits, func(hit locate.Hit) bool { return r.isTelling(hit.Term) })
}

// bestLine is the line of code on which the weightiest terms meet, those of its comment included.
func (r *Ranking) bestLine(t *reading, hits []locate.Hit) (best int) {
	sums, seen, most := map[int]float64{}, map[[2]int32]bool{}, 0.0
	for _, hit := range hits {
		line := t.codeAt(int(hit.Line))
		if key := [2]int32{int32(line), hit.Term}; !seen[key] && !t.isTestCode(line) {
			seen[key] = true
			if sums[line] += r.stress(hit.Term) * r.inCode.rarity[hit.Term]; sums[line] > most {
				best, most = line, sums[line]
			}
		}
	}
	return best
}

func (t *reading) firstCode() int { return max(0, slices.Index(t.roles, code)) }

func (r *Ranking) explainPlace(p *place) string {
	text := r.parse(p.file).text
	var w reasons
	if p.Evidence[placeFrame] > 0 {
		w.add("the request points at a line in it")
	}
	if p.within != nil && r.search.Names[p.within.Name] >= locate.CodeName && r.tells(p.within.Name) {
		w.add("named in the request", p.within.Name)
	}
	if phrase, _ := r.phrase(text, p.hits); phrase != "" {
		w.add("has the words "+matcher.Quote(phrase), phrase)
	}
	w.addWords("mentions", r.telling(text, p.hits, r.inCode.rarity), 3)
	return w.or("lies in a likely file")
}

func (r *Ranking) explainTest(c *Candidate, hits []locate.Hit) string {
	var w reasons
	if c.named {
		w.add("named in the request")
	}
	for _, file := range first(r.Files, 3) {
		at := slices.IndexFunc(r.testedBy[file.file], func(test link) bool { return test.file == c.file })
		if at < 0 || len(w.list) > 0 {
			continue
		}
		switch strength := r.testedBy[file.file][at].strength; {
		case strength >= inline:
			w.add("the tests within a likely file")
		case strength >= byName:
			w.add("named after " + matcher.Quote(path.Base(file.Path)))
		default:
			w.add("imports " + matcher.Quote(path.Base(file.Path)))
		}
	}
	const often = 0.4
	if len(w.list) == 0 && c.Evidence[testTogether] > often {
		w.add("often changes with the likely files")
	}
	w.addWords("mentions", r.telling(r.parse(c.file).text, hits, r.inTests.rarity), 3)
	return w.or("shares common words with the request")
}

// wordsToSearch returns the request's weightiest names and words that a few files have.
func (r *Ranking) wordsToSearch() []string {
	const most = 5
	hits := slices.DeleteFunc(slices.Clone(r.search.Hits(r.search.Text)), func(hit locate.Hit) bool {
		return r.inCode.holders[hit.Term] == 0
	})
	var words []string
	for _, word := range r.telling(r.search.Text, hits, r.inCode.rarity) {
		if len(words) < most && !strings.Contains(strings.ToLower(strings.Join(words, " ")), strings.ToLower(word)) {
			words = append(words, word)
		}
	}
	return words
}
