package change

import (
	"path"
	"strings"

	"example.com/runner/wasm/shell"
)

// Rules are the fields of #Proof that sort the files of a change.
type Rules struct {
	TestFiles    Patterns `json:"testFiles"`
	ProductFiles Patterns `json:"productFiles"`
	Documents    Patterns `json:"documents"`
	Settings     Patterns `json:"settings"`
}

// Patterns are named groups of patterns. One fits a file's name, or any end of its path.
type Patterns map[string][]string

// Match says whether one of the patterns fits the file.
func (p Patterns) Match(file string) bool {
	for _, patterns := range p {
		for _, pattern := range patterns {
			if matches(pattern, file) {
				return true
			}
		}
	}
	return false
}

func matches(pattern, file string) bool {
	if strings.Contains(pattern, "/") {
		return shell.Match([]string{pattern, "*/" + pattern}, file)
	}
	return shell.Match([]string{pattern}, path.Base(file))
}
