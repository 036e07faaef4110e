package report

import (
	"cmp"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/lazy"
)

// exists says whether the tree has a file at a path from the root.
func (in Context) exists(file string) bool {
	if in.Tree == nil {
		return false
	}
	info, err := fs.Stat(in.Tree, file)
	return err == nil && info.Mode().IsRegular()
}

// source returns the text of a file of the tree, or "" if it cannot be read.
func (in Context) source(file string) string {
	if !in.exists(file) {
		return ""
	}
	data, _ := fs.ReadFile(in.Tree, file)
	return string(data)
}

// enclosing returns the name that the pattern finds in the nearest line at or above a line of a file.
// It tells a hook from a test where a trace has nothing but line numbers.
func (in Context) enclosing(file, line string, opening lazy.Regexp) string {
	lines := strings.Split(in.source(in.Find(file)), "\n")
	number, _ := strconv.Atoi(line) // with no number, no line is looked at
	for _, text := range slices.Backward(lines[:min(number, len(lines))]) {
		if found := opening.FindStringSubmatch(text); found != nil {
			return cmp.Or(found[1:]...)
		}
	}
	return ""
}
