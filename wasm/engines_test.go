package wasm

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/runner/wasm/abi"
)

// Package operation holds each operation of the module to its source. This adds the host's part:
// workers, the cache, and links.
func TestBothEnginesGiveTheSameBytes(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "secret.py")
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	for i := range 120 {
		write(fmt.Sprintf("m%d.py", i), fmt.Sprintf("import m%d\ndef coupon_%d(): pass\n", i/2, i))
		write(fmt.Sprintf("test_m%d.py", i), fmt.Sprintf("import m%d\ndef test_coupon(): pass\n", i))
	}
	must(t, os.WriteFile(outside, []byte("def coupon_secret(): pass\n"), 0o600))
	_ = os.Symlink(outside, filepath.Join(dir, "link.py")) // where there are no links, none can be followed
	tree, err := OpenDir(dir)
	must(t, err)
	answers := func(s *Scanner) string {
		located, err := s.Locate(t.Context(), tree, abi.LocateRequest{Text: "coupon_7 is no secret"})
		must(t, err)
		affected, err := s.Affected(t.Context(), tree, abi.AffectedRequest{Paths: []string{"m7.py"}})
		must(t, err)
		graph, err := s.Graph(t.Context(), tree, abi.GraphRequest{})
		must(t, err)
		if located.Files[0].Path == "link.py" || len(affected.Tests) == 0 {
			t.Errorf("got %+v and %+v", located.Files, affected.Tests)
		}
		encoded, err := json.Marshal([]any{located, affected, graph})
		must(t, err)
		return string(encoded)
	}
	native, err := New(t.Context(), Options{Native: true, CacheDir: t.TempDir()})
	must(t, err)
	for _, edit := range []string{"def coupon_7(): pass\n", "import m7\n"} {
		write("m100.py", edit)
		if want, got := answers(scanner(t)), answers(native); got != want {
			t.Errorf("natively:\n%.600s\nas WebAssembly:\n%.600s", got, want)
		}
	}
}

func TestAStampChangesWithTheFileAndIsNoneWhileThatIsNew(t *testing.T) {
	name, later := filepath.Join(t.TempDir(), "a"), time.Now().Add(time.Hour)
	metaHash := func(text string, now time.Time) uint64 {
		// As an editor saves a file, and with the size and time of the one before.
		must(t, os.WriteFile(name+".new", []byte(text), 0o600))
		must(t, os.Chtimes(name+".new", time.Time{}, time.Unix(1e9, 0)))
		must(t, os.Rename(name+".new", name))
		info, err := os.Lstat(name)
		must(t, err)
		return metadataHash(info, now)
	}
	if first, second := metaHash("one", later), metaHash("two", later); first == 0 || second == 0 || first == second {
		t.Errorf("got %d, then %d", first, second)
	}
	if got := metaHash("new", time.Unix(1e9+1, 0)); got != 0 {
		t.Errorf("a file that has just changed has the metadata hash %d", got)
	}
}
