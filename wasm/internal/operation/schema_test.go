//go:build !wasip1

package operation_test

import (
	"encoding/json"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"example.com/runner/wasm"
)

// closedSchema allows no key that it does not list. The published one does, since fields may be added.
var closedSchema = sync.OnceValues(func() (*jsonschema.Resolved, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(wasm.Schema()), &schema); err != nil {
		return nil, err
	}
	for _, object := range schema.Defs {
		object.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	}
	return schema.Resolve(nil)
})

// holdToSchema checks a message such as "scanReply". Those of the operations that are not stable pass.
func holdToSchema(t *testing.T, name string, message []byte) {
	t.Helper()
	schema, err := closedSchema()
	if err != nil {
		t.Fatal(err)
	}
	var value any
	if err := json.Unmarshal(message, &value); err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(map[string]any{name: value}); err != nil {
		t.Errorf("%s: %v", name, err)
	}
}
