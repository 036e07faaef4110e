package swift

import (
	"strings"

	"example.com/runner/wasm/internal/outline"
)

// findTests goes by Swift Testing's attribute, and by XCTest's names.
func findTests(r *outline.Reader) {
	for i, s := range r.Symbols {
		if r.IsMarked(i, " Test ") || r.TestFile && s.Kind == "method" && s.Exported && strings.HasPrefix(s.Name,
			"test") && r.TakesNothing(i) {
			r.AddTest(i)
		}
	}
}
