package ruby

import "example.com/runner/wasm/internal/layout"

var layoutRules = layout.Rules{
	Pragmas: []string{
		"frozen_string_literal:", "frozen-string-literal:", "coding:", "warn_indent:", "shareable_constant_value:",
	},
	Classify: classify,
	Matters:  layout.Always,
}

// classify makes code of all that follows __END__, which the program can read.
func classify(f *layout.File) {
	for i := range f.Tokens {
		if f.At(i) == "__END__" {
			clear(f.Roles[i:])
			return
		}
	}
}
