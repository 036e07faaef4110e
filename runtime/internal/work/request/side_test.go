package request

import (
	"testing"

	"example.com/runner/wasm/abi"
)

func TestProjectSide(t *testing.T) {
	rules := &TypeRules{Frontend: Side{Frameworks: Words{"common": "React"}}, Backend: Side{Frameworks: Words{"common": "Rails"}}}
	for _, c := range []struct {
		frameworks         []string
		trait, value, want string
	}{
		{nil, "", "", ""},
		{[]string{"Rails"}, "", "", "BACKEND"},
		{[]string{"Rails"}, "templates", "pages", "FULLSTACK"},
		{[]string{"Rails"}, "templates", "other", ""},
		{[]string{"Rails", "React"}, "", "", "FULLSTACK"},
		{[]string{"React"}, "", "", "FRONTEND"},
		{[]string{"React"}, "server", "routes", "FULLSTACK"},
		{[]string{"React"}, "database", "postgres", ""},
	} {
		scan := &abi.Scan{Frameworks: c.frameworks, Packages: []abi.Package{{Traits: map[string]string{c.trait: c.value}}}}
		if got := ProjectSide(scan, rules); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
