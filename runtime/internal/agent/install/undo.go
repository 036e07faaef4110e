package install

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/store"
)

func notePath(name string) string {
	return path.Join(store.Local, "install", strings.TrimPrefix(name, ".")+".undo")
}

// undoNote records what the file alone cannot tell, such as that its empty "hooks" was the user's.
// It holds only the difference, since settings can hold secrets.
func (f file) undoNote(now, original []byte) []byte {
	back, _, _ := f.remove(now)
	if original == nil || same(back, original) {
		return nil
	}
	note, _ := json.Marshal(udiff.Bytes(now, original)) // numbers and strings always encode
	return note
}

// restore returns the file as it was before the installation, or nil. A note counts only if
// installing into its result gives the present file, so a stale or planted one changes no setting.
func (f file) restore(disk afero.Fs, now []byte) []byte {
	var edits []udiff.Edit
	if note, err := store.ReadLocal(disk, notePath(f.path)); err != nil || json.Unmarshal(note, &edits) != nil {
		return nil
	}
	applied, err := udiff.Apply(string(now), edits)
	original := append([]byte{}, applied...)
	if bare, _, _ := f.remove(original); err != nil || !same(bare, original) {
		return nil
	}
	plain, _, _ := f.only(false).add(original)
	guarded, _, _ := f.add(original)
	if !same(plain, now) && !same(guarded, now) {
		return nil
	}
	return original
}
