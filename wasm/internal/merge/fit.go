package merge

import (
	"math"
	"sort"
	"strconv"
	"strings"
)

const (
	unbounded = math.MaxInt
	// targetEntries is how many entries a section keeps, whatever the target. Only the cap takes more.
	targetEntries = 3
	// rowsPerEntry raises that minimum for a table, which is what a page is opened for.
	rowsPerEntry = 5
	sectionsCut  = "(Sections were cut to fit the cap.)\n"
)

type size struct{ lines, bytes int }

func measure(text string) size {
	lines := strings.Count(text, "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		lines++
	}
	return size{lines, len(text)}
}

func (s size) within(limit size) bool { return s.lines <= limit.lines && s.bytes <= limit.bytes }

// trim says how much is shown. Every section gets the same share, so the longest lose first.
type trim struct {
	// share is the weight that a section may have. A line weighs its bytes, and at least lineWeight.
	share, lineWeight int
	// minEntries is how many entries are shown even beyond the share.
	minEntries int
	// prose says that more than entries may be cut.
	prose bool
	// leftovers is the last rank that is shown.
	leftovers int
	// dropped has the keys of the drafts that are not shown at all.
	dropped map[string]bool
}

// fit finds the least to cut. The new text is brought to the target without regard to the rest, and
// each further measure is taken only if the file is still over the cap.
func (p *page) fit() trim {
	cut := trim{share: unbounded, minEntries: targetEntries, lineWeight: min(max(1, p.cap.bytes/p.cap.lines), 1<<10)}
	heaviest := 0
	for _, written := range p.written {
		weight := 0
		for _, u := range written.units {
			weight += cut.weigh(u)
		}
		heaviest = max(heaviest, weight)
	}
	onTarget := func() bool {
		var texts []string
		for _, written := range p.written {
			if text := cut.apply(written.draft); text != "" {
				texts = append(texts, text)
			}
		}
		return measure(strings.Join(texts, "\n")).within(p.target)
	}
	fits := func() bool {
		text, _ := p.render(cut)
		return measure(text).within(p.cap)
	}

	most(&cut.share, heaviest, onTarget)
	if most(&cut.leftovers, p.leftovers, fits) {
		return cut
	}
	share := cut.share
	if most(&cut.share, share, fits) || most(&cut.minEntries, targetEntries, fits) && cut.minEntries > 0 {
		return cut
	}
	if cut.minEntries, cut.prose = 0, true; most(&cut.share, heaviest, fits) {
		return cut
	}
	shown := 0
	fitsShown := func() bool {
		cut.dropped = map[string]bool{}
		for _, written := range p.written[shown:] {
			cut.dropped[written.key] = true
		}
		return fits()
	}
	if !most(&shown, len(p.written), fitsShown) && len(p.written) > 0 && p.written[0].key == titleKey {
		// The cap is lost anyway, so the title stays to say what happened.
		shown, cut.share = 1, share
	}
	fitsShown()
	return cut
}

// most sets a value as high as will do, up to limit. If none will, it sets 0 and returns false.
func most(value *int, limit int, willDo func() bool) bool {
	if *value = limit; willDo() {
		return true
	}
	first := sort.Search(limit, func(n int) bool {
		*value = n
		return !willDo()
	})
	*value = max(0, first-1)
	return first > 0
}

func (t trim) weigh(u unit) int {
	if u.kind == gap || u.kind == frame || u.rank > 0 {
		return 0
	}
	return max(len(u.text), t.lineWeight*strings.Count(u.text, "\n"))
}

// choose says which units are shown, and what to tell the reader about the rest.
func (t trim) choose(d *draft) (shown []bool, note string) {
	shown = make([]bool, len(d.units))
	framed := make([]bool, len(d.units)+1)
	weight, entries, cuts, noun := 0, 0, 0, ""
	for i, u := range d.units {
		switch {
		case u.kind == gap || u.kind == frame:
			continue
		case u.rank > 0:
			shown[i] = u.rank <= t.leftovers
		case !t.prose && (u.kind == prose || isOther(u)):
			shown[i] = true
		default:
			weight, entries = weight+t.weigh(u), entries+1
			if shown[i] = weight <= t.share || entries <= t.minEntries ||
				u.kind == row && entries <= t.minEntries*rowsPerEntry; !shown[i] {
				if cuts++; cuts > 1 && noun != nouns[u.kind] {
					noun = nouns[prose]
				} else {
					noun = nouns[u.kind]
				}
			}
		}
		framed[u.block] = framed[u.block] || shown[i]
	}
	for i, u := range d.units {
		if u.kind == frame && u.block > 0 {
			shown[i] = framed[u.block]
		}
	}
	switch {
	case cuts == 1:
		note = "(1 more " + noun + " was cut to fit the cap.)\n"
	case cuts > 1:
		note = "(" + strconv.Itoa(cuts) + " more " + noun + "s were cut to fit the cap.)\n"
	}
	return shown, note
}

var nouns = [...]string{prose: "line", item: "item", row: "row", edge: "edge"}

// apply writes a draft under its tag, or gives "" if there is nothing to show.
func (t trim) apply(d *draft) string {
	if t.dropped[d.key] {
		return ""
	}
	shown, note := t.choose(d)
	var body strings.Builder
	spaced := true
	for i, u := range d.units {
		if spaced = spaced || u.kind == gap; shown[i] {
			if spaced {
				body.WriteByte('\n')
			}
			body.WriteString(u.text)
			spaced = false
		}
	}
	if note != "" {
		body.WriteString("\n" + note)
	}
	if d.key == titleKey {
		if len(t.dropped) > 0 {
			body.WriteString("\n" + sectionsCut)
		}
		body.WriteString("\n" + bySection + "\n")
	}
	if body.Len() == 0 {
		return ""
	}
	return Tag + "\n" + d.heading + "\n" + body.String()
}

func (d *draft) holdsLeftover(t trim) bool {
	for _, u := range d.units {
		if u.rank > 0 && u.rank <= t.leftovers {
			return true
		}
	}
	return false
}
