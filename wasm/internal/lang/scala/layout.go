package scala

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
)

var layoutRules = layout.Rules{
	Directives: []string{"//>"},
	Matters:    func(g layout.Gap) bool { return g.Break || isSymbolic(g.Before) && isSymbolic(g.After) },
	Indented:   true,
}

// isSymbolic reports whether a token may be part of an operator, which any run of such marks is.
func isSymbolic(token string) bool {
	return len(token) == 1 && strings.ContainsAny(token, `!#%&*+-/:<=>?@\^|~`)
}
