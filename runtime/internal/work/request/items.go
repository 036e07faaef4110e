package request

import (
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

var (
	inlinePattern  = lazy.MustCompile(`(?:^|\s)\(?(\d{1,3})[.)]\s`)
	addressPattern = lazy.MustCompile(`!?\[[^\[\]]*\]\([^()\s]*\)|https?://\S+`)
	versionPattern = lazy.MustCompile(`^(?:\S+\s+){0,2}\S*?[\s:=@]v?\d+\.\d\S*$`)
)

// list is a run of items, with the heading and the line that introduce it.
type list struct {
	heading, intro string
	items          []item
}

type item struct {
	// parts are the item's own line, then what is folded into it, each with its separator.
	parts   []string
	checked bool
}

// Items returns the pieces of work that the request lists, each on one line.
func Items(request string, rules *Rules) []string {
	lines, traceback := parse(request)
	r := listReader{
		leadIns:   rules.LeadIns.phrases(),
		actions:   rules.Lists.Actions.phrases(),
		notAction: rules.Lists.NotAction.phrases(),
		work:      rules.Lists.Work.phrases(),
		notWork:   rules.Lists.NotWork.phrases(),
	}
	isReport := traceback || slices.ContainsFunc(lines, func(l line) bool {
		return l.kind == pasted || l.kind == heading && r.notWork.within(split(l.text))
	})
	var found []string
	seen := map[string]bool{}
	for _, l := range lists(lines) {
		if !r.isWork(l, isReport) {
			continue
		}
		for _, it := range l.items {
			open := !it.checked && hasLetter(addressPattern.ReplaceAllString(it.parts[0], ""))
			if s := strings.TrimRight(plainText(strings.Join(it.parts, "")), ",;. "); open && !seen[s] {
				seen[s] = true
				found = append(found, s)
			}
		}
	}
	if len(found) < 2 {
		return nil
	}
	return found
}

// listReader tells a list of work from a list of observations.
type listReader struct{ leadIns, actions, notAction, work, notWork phrases }

func (r listReader) isWork(l *list, inReport bool) bool {
	intro, heading := split(l.intro), split(l.heading)
	// A line that gives an order, such as "Fix the version check:", is no label.
	labelled := r.notWork.within(heading) || r.notWork.within(intro) && r.actions.opening(r.leadIns.skip(intro)) == nil
	if r.work.within(intro) && !r.notWork.within(intro) || r.work.within(heading) && !labelled {
		return true
	}
	orders, others := r.countOrders(l)
	if labelled || others > 0 && others >= orders {
		return false
	}
	// Among pasted output, a list is mostly observations unless it gives orders.
	return !inReport || 2*orders > len(l.items)
}

// countOrders counts the items that give an order, and those that plainly do not.
func (r listReader) countOrders(l *list) (orders, others int) {
	for _, it := range l.items {
		words := r.leadIns.skip(split(it.parts[0]))
		order := r.actions.opening(words) != nil
		if r.notAction.opening(words) != nil || !order && versionPattern.MatchString(it.parts[0]) {
			others++
		} else if order {
			orders++
		}
	}
	return orders, others
}

func lists(lines []line) []*list {
	var all []*list
	var open *list
	var section, intro string
	var margin int
	var previous lineKind
	for _, l := range lines {
		switch {
		case l.kind == blank, l.kind == pasted:
		case l.kind == bullet && (open == nil || l.indent < margin+2):
			if open == nil {
				open = &list{heading: section, intro: intro}
				all = append(all, open)
			}
			margin = l.indent
			open.items = append(open.items, item{parts: []string{l.text}, checked: l.checked})
		case open != nil && l.indent > margin:
			open.items[len(open.items)-1].fold(l, previous)
		case l.kind == heading:
			open, section, intro = nil, label(l.text), ""
		default:
			open, intro = nil, label(l.text)
			if inline := inlineList(l.text); inline != nil {
				inline.heading = section
				all = append(all, inline)
			}
		}
		// "1) … 2) …" at the start of a line looks like a single item.
		if l.kind == bullet && len(open.items) == 1 && len(open.items[0].parts) == 1 {
			if inline := inlineList("1) " + l.text); inline != nil {
				open.items = inline.items
			}
		}
		previous = l.kind
	}
	return all
}

// label keeps the end of a line, which is what speaks of the list below. The bound keeps many lists under one heading cheap.
func label(s string) string { return s[max(len(s)-160, 0):] }

func (it *item) fold(l line, previous lineKind) {
	last := it.parts[len(it.parts)-1]
	separator := "; "
	switch {
	case l.checked:
		return
	case l.kind != bullet && previous != blank, strings.HasSuffix(last, ":"), strings.HasSuffix(last, "."):
		separator = " "
	case len(it.parts) == 1:
		separator = ": "
	}
	it.parts = append(it.parts, separator+l.text)
}

// inlineList reads "1) … 2) …" within a line. The numbers must count up from one.
func inlineList(s string) *list {
	masked := notWords.ReplaceAllStringFunc(s, func(span string) string { return strings.Repeat("x", len(span)) })
	var marks [][]int
	for _, m := range inlinePattern.FindAllStringSubmatchIndex(masked, -1) {
		if s[m[2]:m[3]] == strconv.Itoa(len(marks)+1) {
			marks = append(marks, m)
		}
	}
	if len(marks) < 2 {
		return nil
	}
	l := &list{intro: label(s[:marks[0][0]])}
	for i, m := range marks {
		end := len(s)
		if i+1 < len(marks) {
			end = marks[i+1][0]
		}
		l.items = append(l.items, item{parts: []string{strings.TrimSuffix(s[m[1]:end], " and")}})
	}
	return l
}
