package jvm

import (
	"strings"

	"example.com/runner/wasm/internal/outline"
)

const testAnnotations = " Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory "

// findTests goes by annotations or, in a file of tests that has none, by JUnit 3's names.
func findTests(r *outline.Reader) {
	for i, s := range r.Symbols {
		if r.IsMarked(i, testAnnotations) {
			r.AddTest(i).Name = strings.Trim(s.Name, "`")
		}
	}
	if len(r.Tests) > 0 || !r.TestFile {
		return
	}
	for i, s := range r.Symbols {
		if s.Kind == "method" && s.Exported && strings.HasPrefix(s.Name, "test") &&
			r.TakesNothing(i) && outline.Among(r.Word(r.Spans[i].Name-1), " void fun ") {
			r.AddTest(i)
		}
	}
}
