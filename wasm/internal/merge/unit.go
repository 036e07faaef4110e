package merge

import "strings"

type kind uint8

const (
	gap   kind = iota
	prose      // a line, or a whole code fence
	frame      // a table's head or a graph's brackets: shown only with one of its entries
	item
	row
	edge
)

// A unit is the least of a section that can be kept or cut.
type unit struct {
	kind kind
	// text is whole lines, each ending in LF.
	text string
	// block is shared by a frame and its entries, and 0 elsewhere.
	block int
	// rank, for what is absent from the new scan, is its place in the queue for room, from 1.
	rank int
}

func (u unit) isEntry() bool { return u.kind >= item }

func lf(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// units takes a section's body apart.
func units(body string) []unit {
	body = strings.TrimRight(lf(body), "\n") + "\n"
	var all []unit
	table := 0
	for at := 0; at < len(body); {
		line := lineAt(body, at)
		end := at + len(line)
		u := unit{kind: prose}
		switch fence := opens(line); {
		case fence != "":
			for closed := false; !closed && end < len(body); {
				next := lineAt(body, end)
				end, closed = end+len(next), closes(next, fence)
			}
			if graph := graphUnits(body[at:end], len(all)+1); graph != nil {
				all, at, table = append(all, graph...), end, 0
				continue
			}
		case blank(line):
			u.kind = gap
		case line[0] == '|' && table > 0:
			u.kind, u.block = row, table
		case line[0] == '|' && isRule(lineAt(body, end)):
			u.kind, u.block = frame, len(all)+1
			end += len(lineAt(body, end))
		case listMarker(line) > 0:
			u.kind = item
			for next := lineAt(body, end); strings.HasPrefix(next, "  ") && opens(next) == ""; next = lineAt(body, end) {
				end += len(next)
			}
		}
		u.text = body[at:end]
		all, at, table = append(all, u), end, u.block
	}
	return all
}

func isRule(line string) bool {
	return strings.HasPrefix(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: \n") == ""
}

// graphUnits takes a dot fence apart. It gives nil for any other, and for one with no edge to cut.
func graphUnits(fence string, block int) []unit {
	if strings.Trim(lineAt(fence, 0), "`~ \n") != "dot" {
		return nil
	}
	var all []unit
	found := false
	for at := 0; at < len(fence); {
		u := unit{kind: frame, text: lineAt(fence, at), block: block}
		if bare := unquoted(u.text); strings.Contains(bare, "->") && strings.Count(bare, "{") == strings.Count(bare, "}") &&
			strings.Count(bare, "[") == strings.Count(bare, "]") {
			u.kind, found = edge, true
		}
		all, at = append(all, u), at+len(u.text)
	}
	if !found {
		return nil
	}
	return all
}

// unquoted is a line of DOT without its strings.
func unquoted(line string) string {
	var bare []byte
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted:
			bare = append(bare, c)
		}
	}
	return string(bare)
}

// key is what makes an entry the same one on another day.
func (u unit) key() string {
	text := u.text
	switch u.kind {
	case row:
		text = cells(text)[0]
	case edge:
		text, _, _ = strings.Cut(strings.ReplaceAll(text, `"`, ""), " [")
		text = strings.TrimRight(text, "; \n")
	case item:
		text = text[listMarker(text):]
		if bold, ok := strings.CutPrefix(text, "**"); ok {
			text, _, _ = strings.Cut(bold, "**")
		}
	}
	return plain(text)
}

// cells splits a table's line, which starts with a bar. There is at least one.
func cells(line string) []string {
	line = strings.TrimRight(lineAt(line, 0), " \n")
	var all []string
	start := 1
	for i := 1; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '|':
			all, start = append(all, line[start:i]), i+1
		}
	}
	if start < len(line) || all == nil {
		all = append(all, line[start:])
	}
	return all
}

// plain drops markup, the stale marker, letter case, spacing and a folder's slash.
func plain(text string) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, staleMark, ""))
	if end := strings.LastIndex(text, "]("); end > 0 && strings.HasPrefix(strings.TrimLeft(text, "*`"), "[") {
		_, after, _ := strings.Cut(text[end:], ")")
		text = strings.Replace(text[:end], "[", "", 1) + after
	}
	for _, mark := range []string{"`", "*", `\`} {
		text = strings.ReplaceAll(text, mark, "")
	}
	return strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(text), " ")), "/")
}
