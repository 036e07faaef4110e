package merge

import (
	"encoding/json"
	"strings"

	"example.com/runner/wasm/internal/clip"
)

const (
	// titleKey is the key of the title block, whatever it says. No heading has it.
	titleKey        = "\n"
	dateKey         = "last updated"
	dateField       = "**Last updated:**"
	maxHeadingBytes = 200
)

// A draft is a section as the new scan would write it.
type draft struct {
	key, heading string
	units        []unit
	// present has the keys of rows that exist today but are not in the table.
	present []string
}

// drafts reads a fresh page. Nothing in them can pass for a tag, or reach into another section.
func drafts(fresh string) []draft {
	var all []draft
	index := map[string]int{}
	for _, s := range split(untagged(fresh)) {
		heading := "## " + clip.Bytes(s.Heading, maxHeadingBytes)
		key := sectionKey(heading)
		if s.Level == 0 || s.Level == 1 && (index[titleKey] == 0 || all[index[titleKey]-1].heading == "# Notes") {
			key, heading = titleKey, "# "+clip.Bytes(s.Heading, maxHeadingBytes)
			if s.Heading == "" {
				heading = "# Notes"
			}
		}
		if index[key] == 0 {
			all = append(all, draft{key: key})
			index[key] = len(all)
		}
		body := s.Text[s.bodyAt:]
		if s.open != "" {
			body = strings.TrimRight(body, "\n") + "\n" + s.open
		}
		d := &all[index[key]-1]
		d.heading = heading
		d.add(units("\n" + body))
	}
	return all
}

func sectionKey(headingLine string) string {
	_, heading := atxHeading(headingLine)
	return plain(heading)
}

func untagged(fresh string) string {
	fresh = strings.ReplaceAll(lf(strings.TrimPrefix(fresh, bom)), "\r", "\n") + "\n"
	for _, tag := range []string{Tag, bySection} {
		fresh = strings.ReplaceAll("\n"+fresh, "\n"+tag+"\n", "\n")
		fresh = strings.ReplaceAll(fresh, tag, "&lt;"+tag[1:])
	}
	return fresh
}

func (d *draft) add(more []unit) {
	offset := len(d.units)
	for _, u := range more {
		if u.block > 0 {
			u.block += offset
		}
		if list, ok := strings.CutPrefix(strings.TrimSpace(u.text), "<!-- present:"); ok && u.kind == prose {
			var keys []string
			if json.Unmarshal([]byte("["+strings.TrimSuffix(list, "-->")+"]"), &keys) == nil {
				d.present = append(d.present, keys...)
			}
			u = unit{kind: gap}
		}
		// After a cut, a rule could come to underline a line, and so make a heading.
		if level := underline(u.text); level == 2 {
			u.text = "***\n"
		} else if level == 1 {
			u.text = `\` + strings.TrimLeft(u.text, " ")
		}
		d.units = append(d.units, u)
	}
}

// empty says whether the draft has nothing to show. A table with no rows is nothing.
func (d *draft) empty() bool {
	for _, u := range d.units {
		if u.kind != gap && u.kind != frame {
			return false
		}
	}
	return d.key != titleKey
}

// backdate gives the drafts the dates of the old file, and says whether it had any.
func backdate(all []draft, old []Section) (found bool) {
	for _, s := range old {
		if !s.Structural {
			continue
		}
		for i := range all {
			switch d := &all[i]; {
			case d.key == dateKey && plain(s.Heading) == dateKey:
				found = copyLine(d.units, units(s.Text[s.bodyAt:]), "") || found
			case d.key == titleKey && s.Level < 2:
				found = copyLine(d.units, units(s.Text[s.bodyAt:]), dateField) || found
			}
		}
	}
	return found
}

// copyLine replaces the first line of prose that has a prefix with its like from elsewhere.
func copyLine(to, from []unit, prefix string) bool {
	first := func(all []unit) *unit {
		for i := range all {
			if all[i].kind == prose && strings.HasPrefix(all[i].text, prefix) {
				return &all[i]
			}
		}
		return nil
	}
	target, source := first(to), first(from)
	if target == nil || source == nil || !strings.ContainsAny(source.text, "0123456789") ||
		strings.Count(source.text, " ") > strings.Count(target.text, " ") { // more than a date
		return false
	}
	target.text = source.text
	return true
}
