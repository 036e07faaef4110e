package csharp

import "example.com/runner/wasm/internal/layout"

var layoutRules = layout.Rules{Directives: []string{"#error", "#warning"}, Matters: layout.InPreprocessor}
