package rust

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
)

var layoutRules = layout.Rules{Classify: classify}

// classify finds the runs of doc comments that hold a fenced example.
func classify(f *layout.File) {
	for first := 0; first < len(f.Tokens); first++ {
		end, fenced := first, false
		for ; f.IsComment(end); end++ {
			text := f.At(end)
			fenced = fenced || isDoc(text) && (strings.Contains(text, "```") || strings.Contains(text, "~~~"))
		}
		for ; first < end; first++ {
			if fenced && isDoc(f.At(first)) {
				f.Roles[first] = layout.Doc
			}
		}
	}
}

func isDoc(comment string) bool {
	switch comment[:min(3, len(comment))] {
	case "///", "/**", "//!", "/*!":
		return !strings.HasPrefix(comment, "////")
	}
	return false
}
