package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheCommittedSchemaIsCurrent(t *testing.T) {
	fresh, err := generate("../../abi")
	if err != nil {
		t.Fatal(err)
	}
	if committed, err := os.ReadFile("../../schema.json"); err != nil || !bytes.Equal(committed, fresh) {
		t.Errorf("wasm/schema.json is stale: run `just wasm` (%v)", err)
	}
	if !bytes.Contains(fresh, []byte("Only narrows the map to these folders.")) {
		t.Error("the fields have no descriptions")
	}
}
