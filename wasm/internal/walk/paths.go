package walk

import (
	"slices"
	"strings"
)

// Parent is path.Dir for a path of a tree, which needs no cleaning.
//
//go:noinline
func Parent(file string) string {
	if end := strings.LastIndexByte(file, '/'); end > 0 {
		return file[:end]
	}
	return "."
}

// Within reports whether a path of a tree is the folder or lies in it.
func Within(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return folder == "." || ok && (rest == "" || rest[0] == '/')
}

// SortByDepth puts the shallowest paths first, and keeps the order of those at one depth.
func SortByDepth(paths []string) {
	var levels [][]string
	for _, name := range paths {
		depth := strings.Count(name, "/")
		for len(levels) <= depth {
			levels = append(levels, nil)
		}
		levels[depth] = append(levels[depth], name)
	}
	copy(paths, slices.Concat(levels...))
}
