package php

import (
	"slices"
	"strings"

	"example.com/runner/wasm/internal/outline"
)

// findTests follows PHPUnit, whose annotations lie in the doc comment: one that has any is part of the test.
func findTests(r *outline.Reader) {
	for i, s := range r.Symbols {
		if s.Kind != "method" || !s.Exported {
			continue
		}
		doc, line := r.CommentBefore(r.Spans[i].Start)
		annotated := strings.HasPrefix(doc, "/**") && strings.Contains(doc, "@")
		if r.TestFile && strings.HasPrefix(s.Name, "test") || r.IsMarked(i, " Test ") ||
			annotated && slices.Contains(strings.Fields(doc), "@test") {
			test := r.AddTest(i)
			if annotated {
				test.First = line
			}
		}
	}
}
