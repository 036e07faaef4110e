package proof

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/wasm/abi"
)

// Filter tells the sources from runner's own output and from what running the tests leaves behind.
type Filter struct {
	Rules *Rules
	// Byproducts are the files, and with a last "/" the folders, that earlier runs created.
	Byproducts []string
}

// IsSource says whether a change to the file is a change to the work.
func (f Filter) IsSource(file string) bool {
	if isOurs(file) {
		return false
	}
	return !f.Rules.Byproducts.Match(file) && !slices.ContainsFunc(f.Byproducts, func(made string) bool {
		return file == made || strings.HasSuffix(made, "/") && strings.HasPrefix(file, made)
	})
}

// isOurs says whether a path lies in a folder that runner writes to.
func isOurs(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return top == "aidlc" || top == ".runner" || top == ".claude"
}

// IsPolicy says whether a path is that of a policy file in the repository.
func IsPolicy(file string) bool {
	file = strings.ToLower(file)
	return file == ".runner/policy.cue" || path.Dir(file) == ".runner/teams" && path.Ext(file) == ".cue"
}

// Digest identifies the content of a scan's sources.
func Digest(disk afero.Fs, scan *abi.Scan, filter Filter) string {
	return readSources(disk, scan, filter, 0).digest
}

// sources is the content of the workspace at one moment.
type sources struct {
	digest string
	files  []string
	hashes map[string]string
	// held has the content of as many files as fit, in case a command rewrites them.
	held map[string][]byte
}

// readSources holds up to room bytes of the files. The digest is stored in evidence, so the way
// in which it is made is part of that format.
func readSources(disk afero.Fs, scan *abi.Scan, filter Filter, room int64) *sources {
	skipped := map[string]bool{}
	for _, entry := range scan.Skipped {
		skipped[entry.Path] = true
	}
	s := &sources{hashes: map[string]string{}, held: map[string][]byte{}}
	all, buffer := sha256.New(), make([]byte, 64<<10)
	for _, name := range scan.Files {
		if !filter.IsSource(name) {
			continue
		}
		// A link, or a file that cannot be read, counts by its name.
		own, content, size := sha256.New(), &boundedBuffer{room: min(room, largestHeldFile)}, int64(0)
		if !skipped[name] {
			if file, err := disk.Open(name); err == nil {
				size, _ = io.CopyBuffer(io.MultiWriter(all, own, content), struct{ io.Reader }{file}, buffer)
				_ = file.Close()
				if int64(len(content.data)) == size {
					s.held[name] = content.data
					room -= size
				}
			}
		}
		fmt.Fprintf(all, "\x00%s\x00%d\x00", name, size)
		s.files, s.hashes[name] = append(s.files, name), string(own.Sum(nil))
	}
	s.digest = hex.EncodeToString(all.Sum(nil)[:12])
	return s
}

const largestHeldFile = 8 << 20

// boundedBuffer keeps the start of what is written to it.
type boundedBuffer struct {
	data []byte
	room int64
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	b.data = append(b.data, data[:min(int64(len(data)), b.room-int64(len(b.data)))]...)
	return len(data), nil
}
