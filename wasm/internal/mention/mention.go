// Package mention finds the paths and scripts that a text names and a tree lacks. A false alarm is
// worse than a miss, so whatever is in doubt passes; docs/check.md gives the rules.
package mention

import (
	"io/fs"
	"path"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/merge"
	"example.com/runner/wasm/internal/walk"
)

type checker struct {
	*index
	rules   *abi.MentionRules
	runners []*runner
	missing []abi.Mention

	// queue holds the instruction files, and grows with their imports.
	queue  []string
	queued map[string]bool

	// The text at hand.
	file, folder  string
	page, foreign bool
	line          int
	reported      map[string]bool
}

// Missing checks the tree's instruction files, and then the verified text of the request's pages.
func Missing(fsys fs.FS, tree *walk.Tree, scan *abi.Scan, req *abi.MentionsRequest) []abi.Mention {
	c := &checker{
		index: newIndex(fsys, tree, scan, req.Ignore), rules: &req.Rules, runners: runnersOf(&req.Rules),
		missing: []abi.Mention{}, queued: map[string]bool{},
	}
	for _, file := range c.files {
		if glob.Any(c.rules.Files, file) && !hasPart(path.Dir(file), c.rules.Folders.Foreign) {
			c.enqueue(file)
		}
	}
	for i := 0; i < len(c.queue); i++ {
		if text, err := tree.Read(c.queue[i]); err == nil {
			c.file, c.folder = c.queue[i], path.Dir(c.queue[i])
			c.read(text, 1)
		}
	}
	for _, page := range req.Pages {
		c.file, c.folder, c.page, c.foreign = page.Path, ".", true, page.Foreign
		for _, section := range merge.Read(page.Text) {
			if !section.Structural && !c.queued[page.Path] {
				c.read(section.Text, section.Line)
			}
		}
	}
	return c.missing
}

// enqueue adds an instruction file. A link is passed over, so its text is reported at the real file alone.
func (c *checker) enqueue(file string) {
	// An imported page of the map is read as a page, for its verified text alone.
	if c.tree.Has(file) && !c.queued[file] && !strings.HasPrefix(file, ".runner/") {
		c.queued[file], c.queue = true, append(c.queue, file)
	}
}

// wanted says whether a name would be reported, and takes note, so that a line reports it once.
func (c *checker) wanted(name string) bool {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "./"), "/")
	if c.reported[name] || glob.Any(c.rules.Ignore, name) {
		return false
	}
	if c.reported == nil {
		c.reported = map[string]bool{}
	}
	c.reported[name] = true
	return true
}

func (c *checker) report(call, name, near string) {
	c.missing = append(c.missing, abi.Mention{Path: c.file, Line: c.line, Name: name, Call: call, Near: near})
}

// hasPart reports whether a part of the path fits one of the lower-case patterns.
func hasPart(name string, patterns []string) bool {
	for _, part := range strings.Split(strings.ToLower(name), "/") {
		if glob.Any(patterns, part) {
			return true
		}
	}
	return false
}
