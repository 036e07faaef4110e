package python

import (
	"strings"

	"example.com/runner/wasm/internal/outline"
)

// findTests follows the default rules of pytest and unittest.
func findTests(r *outline.Reader) {
	// bases holds what each class inherits from, as written.
	bases := map[string]string{}
	for i, s := range r.Symbols {
		if after := r.Spans[i].Name + 1; s.Kind == "class" && r.Mark(after) == '(' {
			bases[outline.Join(s.Parent, s.Name)] = r.Source(after+1, r.Next(after)-1)
		}
		if s.Kind != "function" && s.Kind != "method" ||
			!strings.HasPrefix(s.Name, "test") || r.IsMarked(i, " fixture property ") {
			continue
		}
		if r.TestFile || strings.Contains(bases[s.Parent], "TestCase") {
			// The tests of a mixin run under the names of the classes that inherit them.
			_, class := outline.Split(s.Parent)
			r.AddTest(i).Dynamic = class != "" && !strings.HasPrefix(class, "Test") &&
				(bases[s.Parent] == "" || bases[s.Parent] == "object")
		}
	}
}
