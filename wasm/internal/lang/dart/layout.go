package dart

import "example.com/runner/wasm/internal/layout"

var layoutRules = layout.Rules{Pragmas: []string{"@dart"}}
