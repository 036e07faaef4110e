// Package paths compares paths with folders and patterns.
package paths

import (
	"path"
	"path/filepath"
	"slices"
)

// Within returns the "/"-separated path from dir to file, and whether file is dir or lies in it.
func Within(dir, file string) (string, bool) {
	name, err := filepath.Rel(dir, file)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// Match reports whether the name fits one of the patterns, by [path.Match]. A malformed pattern fits nothing.
func Match(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// Contains reports whether file is dir or lies in it.
func Contains(dir, file string) bool {
	_, inside := Within(dir, file)
	return inside
}
