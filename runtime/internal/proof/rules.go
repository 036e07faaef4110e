// Package proof makes the observations that package verdict asks for. It reads the change, and runs
// commands in the workspace and in its copy.
package proof

import (
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
)

// Rules mirror #Proof.
type Rules struct {
	verdict.Rules
	Byproducts change.Patterns `json:"byproducts"`
	CodeGates  []string        `json:"codeGates"`

	Files  FileRules                 `json:"files"`
	Frozen map[string]FrozenVariable `json:"frozen"`
}
