package wasm

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"example.com/runner/wasm/abi"
)

// filledCache returns a copy of the shared cache, which spares a test the first compilation.
func filledCache(t *testing.T) string {
	t.Helper()
	scanner(t)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(cached().CacheDir)))
	return dir
}

func TestADamagedCacheIsFilledAgain(t *testing.T) {
	opts := Options{CacheDir: filledCache(t)}
	scan := func(t *testing.T) (entry string, data []byte) {
		t.Helper()
		s, err := New(t.Context(), opts)
		must(t, err)
		defer s.Close()
		_, err = s.Scan(t.Context(), goModule(t), abi.ScanRequest{})
		must(t, err)
		entries := cacheIn(opts.CacheDir).files()
		if len(entries) != 1 {
			t.Fatalf("the cache holds %v", entries)
		}
		data, err = os.ReadFile(entries[0])
		must(t, err)
		return entries[0], data
	}
	entry, whole := scan(t)
	written, err := os.Stat(entry)
	must(t, err)
	scan(t)
	if now, err := os.Stat(entry); err != nil || !now.ModTime().Equal(written.ModTime()) {
		t.Errorf("a sound cache was filled again: %v", err)
	}
	zeroed := slices.Clone(whole)
	clear(zeroed[4<<10 : 24<<10])
	for name, damaged := range map[string][]byte{
		"cut short":     whole[:len(whole)/2],
		"partly zeroed": zeroed,
	} {
		t.Run(name, func(t *testing.T) {
			must(t, os.WriteFile(entry, damaged, 0o600))
			if _, now := scan(t); bytes.Equal(now, damaged) {
				t.Error("the entry was not replaced")
			}
		})
	}
}
