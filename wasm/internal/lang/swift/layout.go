package swift

import "example.com/runner/wasm/internal/layout"

var layoutRules = layout.Rules{Pragmas: []string{"swift-tools-version"}, Matters: layout.Always}
