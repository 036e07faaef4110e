package wasm

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestADamagedCacheFileIsIgnored(t *testing.T) {
	cached := cacheFile(filepath.Join(t.TempDir(), "scans", "part"))
	cached.store([]string{"what was", " read"})
	whole, err := os.ReadFile(string(cached))
	if got := cached.load(); err != nil || got != "what was read" {
		t.Fatalf("loaded %q: %v", got, err)
	}
	for i := range whole {
		altered := bytes.Clone(whole)
		altered[i] ^= 1
		for _, damaged := range [][]byte{altered, whole[:i]} {
			if err := os.WriteFile(string(cached), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if got := cached.load(); got != "" {
				t.Errorf("loaded %q from %q", got, damaged)
			}
		}
	}
}
