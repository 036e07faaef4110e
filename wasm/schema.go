package wasm

import _ "embed" // for the schema

//go:embed schema.json
var schema string

// Schema returns the JSON Schema of the stable operations' requests and replies.
func Schema() string { return schema }
