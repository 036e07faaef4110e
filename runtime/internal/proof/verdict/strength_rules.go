package verdict

import "example.com/runner/wasm/abi"

// StrengthRules say how the parts of a change are tried. cue/strength_schema.cue documents every field.
type StrengthRules struct {
	Hunks abi.HunkRules `json:"hunks"`
}
