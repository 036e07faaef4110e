package affected

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/walk"
)

// clues spare the lexer the sources that cannot name any of some documents.
type clues struct {
	// names has each document's extension, or else its name.
	names, folders, calls []string
}

func (c *clues) add(document string) {
	if name := cmp.Or(path.Ext(document), path.Base(document)); !slices.Contains(c.names, name) {
		c.names = append(c.names, name)
	}
	if folder := path.Base(walk.Parent(document)); folder != "." && !slices.Contains(c.folders, folder) {
		c.folders = append(c.folders, folder)
	}
}

func (c *clues) areIn(text string) bool {
	return slices.ContainsFunc(c.names, func(name string) bool { return strings.Contains(text, name) }) ||
		slices.ContainsFunc(c.folders, func(folder string) bool { return c.isNearCall(text, folder) })
}

// isNearCall reports whether a folder's name stands within a line or two of a call that reads.
func (c *clues) isNearCall(text, folder string) bool {
	const reach = 200
	for from := 0; ; {
		at := strings.Index(text[from:], folder)
		if at < 0 {
			return false
		}
		at, from = from+at, from+at+len(folder)
		if at == 0 || strings.IndexByte("/\"'`", text[at-1]) < 0 {
			continue
		}
		near := text[max(0, at-reach):min(len(text), from+reach)]
		if slices.ContainsFunc(c.calls, func(call string) bool { return strings.Contains(near, call) }) {
			return true
		}
	}
}
