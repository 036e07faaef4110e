package wasm

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestADamagedKeptPartIsNone(t *testing.T) {
	kept := keptPart(filepath.Join(t.TempDir(), "scans", "part"))
	kept.store([]string{"what was", " read"})
	whole, err := os.ReadFile(string(kept))
	if got := kept.load(); err != nil || got != "what was read" {
		t.Fatalf("loaded %q: %v", got, err)
	}
	for i := range whole {
		altered := bytes.Clone(whole)
		altered[i] ^= 1
		for _, damaged := range [][]byte{altered, whole[:i]} {
			if err := os.WriteFile(string(kept), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if got := kept.load(); got != "" {
				t.Errorf("loaded %q from %q", got, damaged)
			}
		}
	}
}
