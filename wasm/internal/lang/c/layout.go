package c

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
)

var layoutRules = layout.Rules{Classify: classify, Matters: layout.InPreprocessor}

// classify makes code of a comment that ends in a backslash, since it swallows the next line.
func classify(f *layout.File) {
	for i := range f.Tokens {
		if strings.HasSuffix(f.At(i), `\`) {
			f.Roles[i] = layout.Code
		}
	}
}
