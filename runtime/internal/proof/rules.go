// Package proof decides what a task's tests show: which are its own, whether they were red and are
// green, and what else broke or vanished since the base. docs/proof.md gives the rules.
package proof

import (
	"path"
	"strings"

	"example.com/runner/wasm/shell"
)

// Rules mirror #Proof.
type Rules struct {
	TestFiles    Patterns `json:"testFiles"`
	ProductFiles Patterns `json:"productFiles"`
	Documents    Patterns `json:"documents"`
	Settings     Patterns `json:"settings"`
	Byproducts   Patterns `json:"byproducts"`
	Trailer      string   `json:"trailer"`

	Files  FileRules                 `json:"files"`
	Frozen map[string]FrozenVariable `json:"frozen"`
}

// Patterns are named groups of patterns. One fits a file's name, or any end of its path.
type Patterns map[string][]string

func (p Patterns) match(file string) bool {
	for _, patterns := range p {
		for _, pattern := range patterns {
			if !strings.Contains(pattern, "/") && shell.Match([]string{pattern}, path.Base(file)) ||
				strings.Contains(pattern, "/") && shell.Match([]string{pattern, "*/" + pattern}, file) {
				return true
			}
		}
	}
	return false
}
