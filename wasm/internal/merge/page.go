package merge

import (
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

// besideSuffix ends the heading of the section that holds what a claimed one lacks.
const besideSuffix = " (from the scan)"

// modelSuffix ends the heading of a model's section. Once its lines no longer hold, it is not kept as stale.
const modelSuffix = " (from a model)"

// page is one attempt at a merge.
type page struct {
	*Merger
	old    []Section
	absent string // the rule for what the new scan lacks
	bom    string
	crlf   bool

	// slots[i+1] is what stands in the place of old[i], and slots[0] what goes before them all.
	slots [][]*part
	// written has the parts that come from the new scan, in its order.
	written []*part
	// leftovers counts the rows and sections that are kept though absent.
	leftovers int
}

// A part is a section of the merged file: a draft, or text of the old file.
type part struct {
	*draft
	text     string
	verified bool
	rank     int // as a unit's
}

func (p page) merge(all []draft) (result abi.MergedPage, squeezed bool) {
	p.place(all)
	for _, written := range p.written {
		for i := range written.units {
			if u := &written.units[i]; u.rank > 0 {
				p.leftovers++
				u.rank = p.leftovers
			}
		}
	}
	cut := p.fit()
	text, carried := p.render(cut)
	return abi.MergedPage{
		Text: text, Carried: carried, StaleCut: p.leftovers - cut.leftovers,
		OverCap: !measure(text).within(p.cap),
	}, len(cut.dropped) > 0
}

// place decides what becomes of each old section, and where each draft goes.
func (p *page) place(all []draft) {
	p.slots = make([][]*part, len(p.old)+1)
	tagged, claimed := p.index()
	at := placer{page: p, tagged: tagged, claimed: claimed, settled: make([]bool, len(p.old))}
	if len(p.old) > 0 && p.old[0].Level < 2 {
		at.slot = 1
	}
	for i := range all {
		if d := &all[i]; !d.empty() || len(d.present) > 0 {
			at.add(d)
		}
	}
	for i, s := range p.old {
		if !at.settled[i] {
			p.keep(i, s, tagged[titleKey] != nil && tagged[titleKey][0] == i)
		}
	}
}

// placer puts drafts into a page's slots, in order.
type placer struct {
	*page
	// tagged and claimed index the old sections by key: ours, and those that people have taken over.
	tagged, claimed map[string][]int
	// settled marks the old sections that a draft stands for.
	settled []bool
	// slot is that of the draft before.
	slot int
}

func (p *placer) add(d *draft) {
	besideKey := d.key + besideSuffix
	own, theirs := p.tagged[d.key], p.claimed[d.key]
	for _, at := range slices.Concat(own, p.tagged[besideKey]) {
		p.settled[at] = true
	}
	beside := own == nil && theirs != nil
	if beside {
		own = p.tagged[besideKey]
		if d.key != titleKey || theirs[0] == 0 {
			p.slot = theirs[0] + 1
		}
		if d.key == titleKey || d.key == dateKey {
			return
		}
		d.heading += besideSuffix
	}
	if !p.applyRules(d, own) {
		return
	}
	if beside {
		var sections []Section
		for _, at := range slices.Concat(theirs, p.claimed[besideKey]) {
			sections = append(sections, p.old[at])
		}
		d.keepLacking(sections)
	}
	if !d.empty() {
		p.insert(d)
	}
}

// applyRules settles a draft with our old sections of its key, and reports whether it is to be written.
func (p *placer) applyRules(d *draft, own []int) bool {
	if own == nil {
		return p.rules.New.Present != skip
	}
	old := p.old[own[0]]
	p.slot = own[0] + 1
	if p.rules.Structural.Present == preserve {
		p.slots[p.slot] = append(p.slots[p.slot], &part{text: retag(old, unmarked(old), d.key == titleKey)})
		return false
	}
	p.keepAbsentRows(d, old)
	return true
}

func (p *placer) insert(d *draft) {
	if p.slot > 0 && p.old[p.slot-1].open != "" {
		p.slot-- // nothing can follow a fence that is never closed
	}
	if p.slot == 0 && len(p.old) > 0 && p.old[0].Level == 0 {
		return // nor go before text that has no heading to set it apart
	}
	written := &part{draft: d}
	p.slots[p.slot] = append(p.slots[p.slot], written)
	p.written = append(p.written, written)
}

// index lists the old sections by key.
func (p *page) index() (tagged, claimed map[string][]int) {
	tagged, claimed = map[string][]int{}, map[string][]int{}
	for i, s := range p.old {
		owner, key := claimed, plain(s.Heading)
		if s.Structural {
			owner = tagged
		}
		if s.Level < 2 && owner[titleKey] == nil && !s.hollow() {
			key = titleKey
		}
		owner[key] = append(owner[key], i)
	}
	return tagged, claimed
}

// hollow says that there is nothing but tags and white space.
func (s Section) hollow() bool { return blank(strings.ReplaceAll(s.Text, Tag, "")) }

// keep puts back an old section that no draft replaces, ahead of the drafts that follow it.
func (p *page) keep(i int, s Section, title bool) {
	kept := &part{text: s.Text, verified: true}
	if s.Structural {
		if p.absent == remove || s.hollow() || strings.HasSuffix(s.Heading, modelSuffix) {
			return
		}
		if p.absent == markStale {
			s.Text = s.marked()
		}
		p.leftovers++
		kept = &part{text: retag(s, s.Text, title), rank: p.leftovers}
	}
	p.slots[i+1] = append([]*part{kept}, p.slots[i+1]...)
}

func unmarked(s Section) string {
	if !strings.Contains(s.Heading, " "+staleMark) {
		return s.Text
	}
	return s.Text[:s.headingAt] + strings.Replace(s.Text[s.headingAt:], " "+staleMark, "", 1)
}

// retag gives a structural section's text a tag of its own, LF endings and no blank lines at its end.
func retag(s Section, text string, title bool) string {
	if text = strings.TrimRight(lf(text), "\r\n") + "\n"; !strings.Contains(s.Text[:s.headingAt], Tag) && s.Level > 0 {
		text = Tag + "\n" + text
	}
	if title && !strings.Contains(text, bySection) {
		text += "\n" + bySection + "\n"
	}
	return text
}

// render writes the file, and says whether it holds structural text from the old one.
func (p *page) render(cut trim) (text string, carried bool) {
	var out strings.Builder
	out.WriteString(p.bom)
	eol := "\n"
	if p.crlf {
		eol = "\r\n"
	}
	previous, follows := "", -1 // follows is the slot that may join the previous text as it is
	for i, slot := range p.slots {
		for _, next := range slot {
			text := next.text
			switch {
			case next.draft != nil:
				text = cut.apply(next.draft)
				carried = carried || text != "" && next.holdsLeftover(cut)
			case next.rank > cut.leftovers:
				continue
			case !next.verified:
				carried = true
			}
			if text == "" {
				continue
			}
			if !next.verified && p.crlf {
				text = strings.ReplaceAll(text, "\n", eol)
			}
			for i == 1 && previous != "" && text != "" && blank(lineAt(text, 0)) {
				text = text[len(lineAt(text, 0)):] // blank lines that opened the file
			}
			if !next.verified || i != follows {
				out.WriteString(separator(previous, eol))
			}
			out.WriteString(text)
			if previous, follows = text, -1; next.verified {
				follows = i + 1
			}
		}
	}
	return out.String(), carried
}

// separator is what it takes to end the text with a blank line.
func separator(text, eol string) string {
	switch end := text[len(strings.TrimRight(text, " \t\r\n")):]; {
	case text == "" || strings.HasSuffix(end, "\n") && strings.Count(end, "\n") > 1:
		return ""
	case strings.HasSuffix(end, "\n"):
		return eol
	}
	return eol + eol
}
