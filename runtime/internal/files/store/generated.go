package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"path"
	"strings"

	"example.com/runner/runtime/internal/base/text"
)

// ledgerFile maps each generated file to the digest of what we last wrote there.
const ledgerFile = Local + "/written.json"

// Digest identifies a text, whatever its line endings and byte order mark.
func Digest(data []byte) string {
	sum := sha256.Sum256([]byte(text.LF(text.Decode(data))))
	return hex.EncodeToString(sum[:12])
}

// Save keeps a copy of what a file holds, and returns where.
func (o *Overlay) Save(name string, data []byte) string {
	saved := savedPath(name, data)
	o.Write(saved, data)
	return saved
}

// savedPath drops a leading dot, so that no harness takes the copy of .claude for its own.
func savedPath(name string, data []byte) string {
	return path.Join(Local, "saved", Digest(data)[:8], strings.TrimPrefix(name, "."))
}

// Generate writes a file that is wholly ours, or removes it if data is nil. If what is there is not
// what we last wrote, it is saved first, and the copy's path is returned.
func (o *Overlay) Generate(name string, data []byte) (saved string, err error) {
	old, err := o.Read(name)
	if err != nil {
		return "", err
	}
	before, after := Digest(old), Digest(data)
	if old != nil && data != nil && before == after {
		data = old // a checkout with CRLF is not a change
	}
	return o.Rewrite(name, Revision{Old: old, New: data, OldDigest: before, NewDigest: after}), nil
}

// Revision is a change to a file of which only a part may be ours. The digests cover that part.
type Revision struct {
	Old, New             []byte
	OldDigest, NewDigest string
}

// Rewrite is [Overlay.Generate] for a file that we share with people.
func (o *Overlay) Rewrite(name string, r Revision) (saved string) {
	if len(bytes.TrimSpace(r.Old)) > 0 && r.OldDigest != "" && r.OldDigest != r.NewDigest && r.OldDigest != o.lastWritten(name) {
		saved = o.Save(name, r.Old)
	}
	o.stage(name, entry{Data: r.New, Removed: r.New == nil, Whose: r.NewDigest})
	return saved
}

// Untouched says whether a file with this digest is what we last wrote there.
func (o *Overlay) Untouched(name, digest string) bool { return o.lastWritten(name) == digest }

func (o *Overlay) lastWritten(name string) string {
	if e, ok := o.find(name); ok && e.Whose != "" {
		return e.Whose
	}
	o.readLedger.Do(func() { o.written = o.ledger() })
	return o.written[name]
}

// ledger is empty if it cannot be read, which only makes us save more copies.
func (o *Overlay) ledger() map[string]string {
	written := map[string]string{}
	if data, err := o.Read(ledgerFile); err != nil || json.Unmarshal(data, &written) != nil || written == nil {
		return map[string]string{}
	}
	return written
}

// stageLedger records the staged generated files in the same commit that writes them.
func (o *Overlay) stageLedger() error {
	written := o.ledger()
	for name, e := range o.staged {
		if e.Removed {
			delete(written, name)
		} else if e.Whose != "" {
			written[name] = e.Whose
		}
	}
	return o.writeLedger(written)
}

func (o *Overlay) writeLedger(written map[string]string) error {
	if len(written) == 0 {
		return nil
	}
	data, err := text.JSON(written)
	o.Write(ledgerFile, data)
	return err
}
