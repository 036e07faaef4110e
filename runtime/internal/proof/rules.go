// Package proof makes the observations that package verdict asks for. It reads the change, and runs
// commands in the workspace and in its copy.
package proof

import "example.com/runner/runtime/internal/proof/change"

// Rules mirror #Proof.
type Rules struct {
	change.Rules
	Byproducts change.Patterns `json:"byproducts"`
	Trailer    string          `json:"trailer"`

	Files  FileRules                 `json:"files"`
	Frozen map[string]FrozenVariable `json:"frozen"`
}
