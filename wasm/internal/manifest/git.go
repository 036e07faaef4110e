package manifest

import (
	"slices"
	"strings"
)

// SubmodulePaths returns the "path" settings of a .gitmodules file.
func SubmodulePaths(text string) []Node {
	var paths []Node
	inSubmodule := false
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inSubmodule = strings.HasPrefix(line, "[submodule")
		}
		if key, value, _ := strings.Cut(line, "="); inSubmodule && strings.TrimSpace(key) == "path" {
			paths = append(paths, Node{Key: "path", Value: strings.TrimSuffix(strings.Trim(value, " \t\""), "/"), Line: i + 1})
		}
	}
	return paths
}

// WithAttribute returns the patterns for which a .gitattributes file sets an attribute.
func WithAttribute(text, attribute string) []string {
	var patterns []string
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if (slices.Contains(words, attribute) || slices.Contains(words, attribute+"=true")) && words[0][0] != '#' {
			patterns = append(patterns, words[0])
		}
	}
	return patterns
}
