package merge

import "strings"

// keepAbsentRows adds the rows of the old section that the new draft no longer has.
func (p *page) keepAbsentRows(d *draft, old Section) {
	if p.absent == remove {
		return
	}
	today := map[string]bool{}
	for _, key := range d.present {
		today[plain(key)] = true
	}
	ends := map[string]int{} // of each table, by its shape
	head, column := "", -1
	for i, u := range d.units {
		if u.kind == frame && u.text[0] == '|' {
			head, column = shape(u.text), pathColumn(u.text)
			ends[head] = i + 1
		} else if u.kind == row {
			today[u.key()], today[pathKey(u, column)], ends[head] = true, true, i+1
		}
	}

	hasTable := len(ends) > 0
	extra := make([][]unit, len(d.units)+1)
	for _, u := range units(old.Text[old.bodyAt:]) {
		if u.kind == frame && u.text[0] == '|' {
			head, column = shape(u.text), pathColumn(u.text)
			if !hasTable && ends[head] == 0 {
				u.block = len(d.units) + 1
				d.units, extra = append(d.units, unit{kind: gap}, u), append(extra, nil, nil)
				ends[head] = len(d.units)
			}
		}
		end := ends[head]
		if u.kind != row || end == 0 || isOther(u) || today[u.key()] || pathKey(u, column) != "" && today[pathKey(u, column)] {
			continue
		}
		if p.absent == markStale && !strings.Contains(u.text, staleMark) {
			at := 1 + len(strings.TrimRight(cells(u.text)[0], " "))
			u.text = u.text[:at] + " " + staleMark + u.text[at:]
		}
		u.block, u.rank = d.units[end-1].block, 1
		extra[end] = append(extra[end], u)
	}
	var all []unit
	for i, u := range d.units {
		all = append(append(all, u), extra[i+1]...)
	}
	d.units = all
}

// shape tells whether a row of one table fits another.
func shape(head string) string {
	all := cells(head)
	return plain(all[0]) + strings.Repeat("|", len(all))
}

// pathColumn finds the column by which a renamed row is known, or gives -1.
func pathColumn(head string) int {
	for i, cell := range cells(head) {
		if name := plain(cell); name == "path" || name == "location" {
			return i
		}
	}
	return -1
}

// pathKey cannot equal the key of a row, which holds no newline.
func pathKey(u unit, column int) string {
	if all := cells(u.text); column >= 0 && column < len(all) && plain(all[column]) != "" {
		return "\n" + strings.TrimPrefix(plain(all[column]), "./")
	}
	return ""
}

// isOther says whether this is the row that sums up the small modules.
func isOther(u unit) bool {
	if u.kind != row {
		return false
	}
	name := strings.TrimLeft(u.text, "| *")
	return len(name) > 5 && strings.EqualFold(name[:5], "other") && (u.key() == "other" || strings.HasPrefix(u.key(), "other ("))
}

// keepLacking leaves in the draft only the entries that the claimed sections do not have.
func (d *draft) keepLacking(claimed []Section) {
	has := map[string]bool{}
	for _, s := range claimed {
		for _, u := range units(s.Text[s.bodyAt:]) {
			if u.isEntry() {
				has[u.key()] = true
			}
		}
	}
	for i, u := range d.units {
		if u.kind == prose || u.isEntry() && (has[u.key()] || isOther(u)) {
			d.units[i] = unit{kind: frame, block: -1}
		}
	}
}
