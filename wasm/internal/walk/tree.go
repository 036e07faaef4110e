package walk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/runner/wasm/abi"
)

// Tree is a walked tree. Paths are relative and use "/"; the root is ".".
type Tree struct {
	// Files is sorted. Like git's own list, it names symbolic links, which are never read.
	// Unlike it, it holds the files of submodules.
	Files []string
	// Skipped grows when a file turns out to be too large or unreadable.
	Skipped []abi.Skipped
	// Warnings name the ignore files that do not do what their author meant.
	Warnings []abi.Warning
	// Checkouts are the folders below the root that hold a ".git", foreign worktrees aside.
	Checkouts []string
	// Foreign are the worktrees and clones that were not entered. They are not in Skipped, since no other
	// copy of the project has them. HasClones says that [WithClones] would enter some.
	Foreign   []abi.Skipped
	HasClones bool

	clones, belowCheckout      bool
	submodules, submodulesRead map[string]bool

	fsys    fs.FS
	limits  abi.Limits
	names   map[string][]string
	skipped map[string]bool
	buffer  []byte
}

// Has reports whether the path is a regular file that is not ignored.
func (t *Tree) Has(file string) bool {
	names, known := t.names[Parent(file)]
	if !known {
		names = t.names[path.Dir(file)]
	}
	_, found := slices.BinarySearch(names, path.Base(file))
	return found
}

// Names returns the sorted names of the regular files directly in a folder.
func (t *Tree) Names(folder string) []string { return t.names[folder] }

// HasFolder reports whether any file lies below the folder.
func (t *Tree) HasFolder(folder string) bool {
	at, _ := slices.BinarySearch(t.Files, folder+"/")
	return at < len(t.Files) && strings.HasPrefix(t.Files[at], folder+"/")
}

// Read returns a file of the tree as text with LF line ends. A file that is too large or
// unreadable is added to Skipped.
func (t *Tree) Read(file string) (string, error) {
	if !t.Has(file) {
		return "", &fs.PathError{Op: "read", Path: file, Err: fs.ErrNotExist}
	}
	return t.text(file)
}

// ReadIgnored reads a regular file whether or not ignore rules cover it.
func (t *Tree) ReadIgnored(file string) (text string, ok bool) {
	if info := t.lstat(file); info == nil || !info.Mode().IsRegular() {
		return "", false
	}
	text, err := t.text(file)
	return text, err == nil
}

// ReadUnlisted returns the text of a regular file, or why it cannot. It needs no walk.
func (t *Tree) ReadUnlisted(file string) (text, refusal string) {
	if info := t.lstat(file); info == nil || !info.Mode().IsRegular() {
		return "", "no regular file at this path"
	}
	text, refusal = t.Borrow(file, 0)
	return strings.Clone(text), refusal
}

// Exists reports whether there is anything at the path, whether or not ignore rules cover it.
func (t *Tree) Exists(file string) bool { return t.lstat(file) != nil }

// lstat returns nil if the path is missing or leads through a link.
func (t *Tree) lstat(file string) fs.FileInfo {
	if !fs.ValidPath(file) {
		return nil
	}
	if parent := path.Dir(file); parent != "." {
		if info := t.lstat(parent); info == nil || !info.IsDir() {
			return nil
		}
	}
	info, err := fs.Lstat(t.fsys, file)
	if err != nil {
		return nil
	}
	return info
}

func (t *Tree) text(file string) (string, error) {
	text, refusal := t.Borrow(file, 0)
	if refusal != "" {
		return "", t.refuse(file, refusal)
	}
	return strings.Clone(text), nil
}

// Unlisted returns a tree that has not been walked, and so is good for [Tree.Borrow] and [Tree.ReadUnlisted] alone.
func Unlisted(fsys fs.FS, limits abi.Limits) *Tree { return &Tree{fsys: fsys, limits: limits} }

// Limits returns the limits that the tree was walked with.
func (t *Tree) Limits() abi.Limits { return t.limits }

// Borrow returns a file as text with LF line ends, or why it cannot. With most above 0, it reads no
// more bytes than that. The text lies in a buffer that the next read of any file overwrites.
func (t *Tree) Borrow(file string, most int) (text, refusal string) {
	data, refusal := t.load(file, most)
	if len(data) > 0 && data[0] >= 0xef { // no byte order mark starts lower
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return "", "not readable as text"
		}
	}
	text = unsafe.String(unsafe.SliceData(data), len(data))
	if hasReturn(text) {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return text, refusal
}

// hasReturn looks at eight bytes a step, where the library in WebAssembly takes one.
func hasReturn(text string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	data := unsafe.Slice(unsafe.StringData(text), len(text))
	for ; len(data) >= 8; data = data[8:] {
		if word := binary.LittleEndian.Uint64(data) ^ '\r'*ones; (word-ones)&^word&highs != 0 {
			return true
		}
	}
	return bytes.IndexByte(data, '\r') >= 0
}

func (t *Tree) load(file string, most int) (data []byte, refusal string) {
	const unreadable = "unreadable file"
	handle, err := t.fsys.Open(file)
	if err != nil {
		return nil, unreadable
	}
	defer func() { _ = handle.Close() }()
	info, err := handle.Stat()
	if err != nil {
		return nil, unreadable
	} else if info.Size() > int64(t.limits.FileBytes) {
		return nil, fmt.Sprintf("larger than %d bytes", t.limits.FileBytes)
	}
	size := int(info.Size())
	if most > 0 {
		size = min(size, most)
	}
	t.buffer = slices.Grow(t.buffer[:0], size)
	read, err := io.ReadFull(handle, t.buffer[:size])
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, unreadable
	}
	return t.buffer[:read], ""
}

func (t *Tree) refuse(file, reason string) error {
	t.Skip(file, reason)
	return fmt.Errorf("%s: %s", file, reason)
}

// Link is the reason for which a symbolic link is skipped.
const Link = "symbolic link"

// Skip notes, once, that a path was not read.
func (t *Tree) Skip(file, reason string) {
	if !t.skipped[file] {
		t.skipped[file] = true
		t.Skipped = append(t.Skipped, abi.Skipped{Path: file, Reason: reason})
	}
}
