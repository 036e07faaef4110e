package javascript

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
)

var layoutRules = layout.Rules{
	Directives: []string{"/// <", "///<", "//# ", "//@ "},
	Pragmas: []string{
		"@jsx", "@jest-environment", "@vitest-environment", "@vite-ignore", "@flow", "@ts-check", "@deno-types",
		"@ngInject", "__PURE__", "__NO_SIDE_EFFECTS__", "webpackChunkName", "webpackIgnore", "webpackMode",
		"webpackInclude", "webpackExclude", "webpackPrefetch", "webpackPreload", "webpackExports",
	},
	Matters: matters,
}

func matters(g layout.Gap) bool {
	if !g.Break {
		// JSX shows a space between two children.
		return isOneOf(g.Before, ">}") && isOneOf(g.After, "<{")
	}
	switch g.Before {
	case "return", "throw", "yield", "break", "continue", "async":
		return true
	}
	return !isOneOf(g.Before, "([{,;:=?&|*%^<") && !isOneOf(g.After, ")]},;.:?&|=>")
}

func isOneOf(token, marks string) bool { return len(token) == 1 && strings.Contains(marks, token) }
