package install

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"
)

const blank = " \t\r\n"

// container is a JSON object or array in a file's text. It is edited by splicing that text,
// so that all else keeps its bytes.
type container struct {
	src        string
	start, end int // the offsets of its brackets
	items      []item
}

// item is an object's member or an array's element. A member starts at its name.
type item struct {
	name                   string
	start, valueStart, end int
}

// containerAt reads the container that opens at an offset. plain is src as valid JSON, with the same offsets.
func containerAt(src string, plain []byte, start int) container {
	c := container{src: src, start: start}
	decoder := json.NewDecoder(bytes.NewReader(plain[start:]))
	next := func() int {
		return len(plain) - len(bytes.TrimLeft(plain[start+int(decoder.InputOffset()):], blank+",:"))
	}
	_, _ = decoder.Token() // valid JSON gives no errors
	for decoder.More() {
		it := item{start: next()}
		if plain[start] == '{' {
			name, _ := decoder.Token()
			it.name, _ = name.(string)
		}
		it.valueStart = next()
		var value json.RawMessage
		_ = decoder.Decode(&value)
		it.end = it.valueStart + len(value)
		c.items = append(c.items, it)
	}
	c.end = next()
	return c
}

// index finds a member, or returns -1. Of two with one name, JSON readers take the last.
func (c container) index(name string) int {
	for i, it := range slices.Backward(c.items) {
		if it.name == name {
			return i
		}
	}
	return -1
}

// comma returns the offset of the comma after an item, or -1.
func (c container) comma(i int) int {
	// The closing bracket is left off, so that a trailing comma stays.
	end := c.items[i].end
	after := bytes.TrimLeft(jsonc.ToJSON([]byte(c.src[end:c.end])), blank)
	if len(after) == 0 {
		return -1
	}
	return c.end - len(after)
}

// holdsOneThing says that there is one item and no comment.
func (c container) holdsOneThing() bool {
	return len(c.items) == 1 && strings.Trim(c.src[c.start+1:c.items[0].start]+c.src[c.items[0].end:c.end], blank+",") == ""
}

// indentAt returns the indentation of the line that holds an offset.
func (c container) indentAt(offset int) string {
	line := c.src[strings.LastIndexByte(c.src[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (c container) indentUnit() string {
	if len(c.items) > 0 && c.indentAt(c.items[0].start) != "" {
		return c.indentAt(c.items[0].start)
	}
	return "  "
}

// with returns the text with one more item, last and after any comment. An array takes no key.
func (c container) with(key, value, unit string) (string, error) {
	if key != "" {
		key = fmt.Sprintf("%q: ", key)
	}
	inside, outer := c.src[c.start:c.end], c.indentAt(c.start)
	at, last := c.start+len(strings.TrimRight(inside, blank)), len(c.items)-1
	oneLine := !strings.Contains(inside, "\n")
	head, added, tail := c.src[:at], " "+key+value, c.src[at:]
	if !oneLine || last < 0 {
		indent := outer + unit
		if last >= 0 && strings.Contains(c.src[c.start:c.items[last].start], "\n") {
			indent = c.indentAt(c.items[last].start)
		}
		var laid bytes.Buffer
		if err := json.Indent(&laid, []byte(value), indent, unit); err != nil {
			return "", err
		}
		added = "\n" + indent + key + laid.String()
	}
	switch {
	case last < 0 && oneLine:
		added, tail = added+"\n"+outer, c.src[c.end:]
	case last >= 0 && c.comma(last) >= 0:
		added += ","
	case last >= 0:
		end := c.items[last].end
		head = head[:end] + "," + head[end:]
	}
	return head + endLines(c.src, added) + tail, nil
}

// without returns the text less an item, its comma and the space before it. Comments stay.
func (c container) without(i int) string {
	it := c.items[i]
	head, tail := c.src[:it.start], c.src[it.end:]
	if at := c.comma(i); at >= 0 {
		tail = c.src[it.end:at] + c.src[at+1:]
	} else if i > 0 {
		at = c.comma(i - 1)
		head = head[:at] + head[at+1:]
	}
	// What follows on the item's line must not end up inside a comment on the line before.
	trimmed := strings.TrimRight(head, blank)
	rest, _, _ := strings.Cut(tail, "\n")
	if strings.TrimSpace(rest) == "" || !strings.Contains(trimmed[strings.LastIndexByte(trimmed, '\n')+1:], "//") {
		head = trimmed
	}
	return head + tail
}
