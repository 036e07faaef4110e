package rank

import (
	"math"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/outline"
)

// The kinds of evidence for a place, in the order of [PlaceWeights].
const (
	placeFile = iota
	placeWords
	placeTitle
	placeIdentifiers
	placePairs
	placePhrases
	placeName
	placeNamed
	placeOwner
	placeFrame
	placeLength
	placeProse
	placeVariety
)

// PlaceWeights lists a table's weights in the order of a place's evidence.
func PlaceWeights(w *abi.PlaceWeights) []int {
	return []int{
		w.File, w.Words, w.Title, w.Identifiers, w.Pairs, w.Phrases,
		w.Name, w.Named, w.Owner, w.Frame, w.Length, w.Prose, w.Variety,
	}
}

const (
	// placedFiles is how many of the likeliest files are divided into places.
	placedFiles = 8
	// Places are listed until they hold enoughLines, but no more than mostPlaces.
	enoughLines, mostPlaces = 400, 30
	topLevel                = "(top level)"
)

type place struct {
	Candidate
	// within is the definition that it is, or lies in, or nil.
	within *outline.Symbol
	hits   []locate.Hit
}

// Places returns the parts of the likeliest files, the best first.
func (r *Ranking) Places() []*Candidate {
	list, _ := r.rankPlaces()
	return list
}

func (r *Ranking) rankPlaces() ([]*Candidate, map[*Candidate]*place) {
	var list []*Candidate
	places := map[*Candidate]*place{}
	among := corpus{holders: make([]float64, len(r.search.Terms))}
	lastIn := make([]*place, len(r.search.Terms))
	for _, file := range first(r.Files, placedFiles) {
		for _, p := range r.divide(file) {
			list, places[&p.Candidate] = append(list, &p.Candidate), p
			among.files++
			among.bytes += float64(p.Last - p.First + 1)
			for _, hit := range p.hits {
				if lastIn[hit.Term] != p {
					lastIn[hit.Term] = p
					among.holders[hit.Term]++
				}
			}
		}
	}
	for _, c := range list {
		r.weighPlace(places[c], &among)
	}
	scale(list, placeWords, placeTitle, placeIdentifiers, placePairs,
		placePhrases, placeName, placeNamed, placeOwner, placeProse, placeVariety)
	weights := PlaceWeights(&r.rules.PlaceWeights)
	for _, c := range list {
		c.weigh(weights)
	}
	order(list)
	return list, places
}

// divide cuts a file into its innermost definitions, and the code between them. A comment counts for what it describes.
func (r *Ranking) divide(file *Candidate) []*place {
	// longRun is the length from which code between definitions is cut at a blank line.
	const longRun = 40
	t := r.parse(file.file)
	owners := innermostByLine(t.symbols, len(t.lines))
	var places []*place
	var current *place
	at := make([]*place, len(t.lines))
	for line, does := range t.roles {
		if does != code || t.isTestCode(line) {
			continue
		}
		owner := owners[line]
		if current == nil || current.within != owner ||
			!isFunction(owner) && line-current.First >= longRun && t.roles[line-1] == blank {
			// A line that only closes a block is no place.
			if owner != nil && owner.Last == line && owner.First < line || onlyCloses(t.lines[line]) {
				current = nil
				continue
			}
			current = &place{Candidate: Candidate{Path: file.Path, First: line, Share: 1, file: file.file}, within: owner}
			current.Evidence[placeFile] = (file.score - r.Files[0].score) / (4 * PointsPerUnit)
			places = append(places, current)
		}
		current.Last, at[line] = line, current
	}
	for _, hit := range t.hits {
		if p := at[t.codeAt(int(hit.Line))]; p != nil {
			p.hits = append(p.hits, hit)
		}
	}
	r.markFrames(file.file, at)
	return places
}

// innermostByLine returns the smallest definition around each line, or nil.
func innermostByLine(symbols []outline.Symbol, lines int) []*outline.Symbol {
	owners := make([]*outline.Symbol, lines)
	bySize := make([]*outline.Symbol, len(symbols))
	for i := range symbols {
		bySize[i] = &symbols[i]
	}
	sort.SliceStable(bySize, func(i, j int) bool { return bySize[i].Last-bySize[i].First > bySize[j].Last-bySize[j].First })
	for _, symbol := range bySize {
		for line := symbol.First; line <= min(symbol.Last, len(owners)-1); line++ {
			owners[line] = symbol
		}
	}
	return owners
}

// markFrames credits the places whose lines the request names. at has each line's place.
func (r *Ranking) markFrames(file int, at []*place) {
	for _, mention := range r.search.Paths {
		if mention.Line > 0 && mention.Line < len(at) && at[mention.Line] != nil &&
			slices.Contains(r.filesNamed(mention.Text), file) {
			at[mention.Line].Evidence[placeFrame] = 1
		}
	}
}

// onlyCloses reports whether a line has nothing but brackets, or an end tag.
func onlyCloses(line string) bool {
	line = strings.Trim(line, " \t\r{}()[];,")
	return line == "" || strings.HasPrefix(line, "</") && strings.IndexByte(line, '>') == len(line)-1
}

func isFunction(symbol *outline.Symbol) bool {
	return symbol != nil && outline.Among(symbol.Kind, " function method constructor getter setter ")
}

func (r *Ranking) weighPlace(p *place, among *corpus) {
	e, terms, counts := &p.Evidence, r.search.Terms, map[int32]float64{}
	for _, hit := range p.hits {
		counts[hit.Term]++
	}
	length := among.length(p.Last - p.First + 1)
	for _, hit := range p.hits {
		count, term := counts[hit.Term], &terms[hit.Term]
		if count == 0 {
			continue
		}
		counts[hit.Term] = 0
		// A word that is rare in the repository may still be all over these files.
		inText := math.Sqrt(r.inCode.rarity[hit.Term]*among.idf(among.holders[hit.Term])) * bm25(count, length)
		if term.Kind != locate.Word {
			e[placeIdentifiers+int(term.Kind-locate.Identifier)] += r.stress(hit.Term) * inText
			continue
		}
		e[placeWords] += r.weight[hit.Term] * inText
		e[placeProse] += bm25(float64(term.Prose), 2) * inText
		e[placeVariety] += r.stress(hit.Term) * among.idf(among.holders[hit.Term])
		if term.Title {
			e[placeTitle] += inText
		}
	}
	e[placeLength] = math.Log(float64(p.Last-p.First+1)) / 5
	if p.within == nil {
		return
	}
	inName := func(name string) (sum float64) {
		for _, hit := range r.search.Hits(name) {
			if terms[hit.Term].Kind <= locate.Identifier {
				sum += r.stress(hit.Term) * math.Sqrt(r.inNames[hit.Term]*among.idf(among.holders[hit.Term]))
			}
		}
		return sum / math.Sqrt(float64(max(len(name), 8))/8)
	}
	e[placeName], e[placeOwner] = inName(p.within.Name), inName(p.within.Parent)+float64(r.search.Names[p.within.Parent])
	if isFunction(p.within) {
		e[placeNamed] = float64(r.search.Names[p.within.Name])
	}
}

// ByYield orders places by their chance for the lines that it takes to read them.
func ByYield(list []*Candidate) {
	// overhead is what it costs, in lines, to turn to another place.
	const overhead = 20
	yield := func(c *Candidate) float64 { return c.chance / float64(c.Last-c.First+overhead) }
	sort.SliceStable(list, func(i, j int) bool { return yield(list[i]) > yield(list[j]) })
}

func (r *Ranking) bestPlaces() []abi.Place {
	list, places := r.rankPlaces()
	list = slices.DeleteFunc(list, func(c *Candidate) bool {
		return len(places[c].hits) == 0 && c.Evidence[placeFrame]+c.Evidence[placeOwner] == 0
	})
	ByYield(list)
	best, lines := []abi.Place{}, 0
	for _, c := range first(list, mostPlaces) {
		if lines >= enoughLines {
			break
		}
		lines += c.Last - c.First + 1
		p, t := places[c], r.parse(c.file)
		found := abi.Place{
			Path:      c.Path,
			Symbol:    topLevel,
			Line:      c.First,
			EndLine:   c.Last,
			Signature: t.signature(c.First),
			Why:       r.explainPlace(p),
			Weak:      r.isWeakFile(&r.all[c.file]),
		}
		if p.within != nil {
			found.Symbol, found.Signature = outline.Join(p.within.Parent, p.within.Name), t.signature(p.within.Line)
		}
		best = append(best, found)
	}
	return best
}

// signature joins the lines of a definition's head, up to its body.
func (t *reading) signature(line int) string {
	const mostLines, mostBytes = 12, 140
	text := t.lines[line]
	for next := line + 1; next < min(len(t.lines), line+mostLines) &&
		strings.Count(text, "(") > strings.Count(text, ")") && !strings.HasSuffix(text, "{"); next++ {
		if t.roles[next] == code {
			text += " " + t.lines[next]
		}
	}
	text = strings.Join(strings.Fields(text[:min(len(text), 8*mostBytes)]), " ")
	text = strings.NewReplacer("( ", "(", ", )", ")", " )", ")").Replace(text)
	if closed := strings.LastIndex(text, ") {"); closed > 0 {
		text = text[:closed+1]
	}
	if text = strings.TrimRight(text, " {:"); len(text) > mostBytes {
		text = text[:mostBytes] + "…"
	}
	return strings.ToValidUTF8(text, "")
}
