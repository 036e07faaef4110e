package install

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
)

// A part is one thing that we keep in a file. Its methods get the file's text, which is "" if there
// is no file, and return the new text. theirs says that the user wrote or edited the part, so it stays.
type part interface {
	add(src string) (out string, theirs bool, err error)
	remove(src string) (out string, theirs bool, err error)
}

// entry is a part, with the words for it.
type entry struct {
	part
	what string
	// guard is set for what only --guard adds.
	guard bool
}

// file is one of a harness's files. The guard is its last entry, so that adding it later gives the
// same bytes as adding it at once.
type file struct {
	path    string
	entries []entry
	// version is the JSON that its format requires under that key, if any.
	version string
}

// only narrows the file to the guard, or to all but the guard.
func (f file) only(guard bool) file {
	f.entries = slices.DeleteFunc(slices.Clone(f.entries), func(e entry) bool { return e.guard != guard })
	return f
}

func (f file) versionPart() jsonPart { return jsonPart{key: "version", value: f.version} }

// add returns the content with the entries in it. nil stands for no file.
func (f file) add(content []byte) (after []byte, kept []Kept, err error) {
	after, err = rewrite(content, func(src string) (out string, err error) {
		if f.version != "" {
			src, _, err = f.versionPart().add(src)
		}
		if err == nil {
			out, kept, err = f.each(src, part.add)
		}
		return out, err
	})
	return after, kept, err
}

// remove returns the content without the entries.
func (f file) remove(content []byte) (after []byte, kept []Kept, err error) {
	after, err = rewrite(content, func(src string) (out string, err error) {
		out, kept, err = f.each(src, part.remove)
		if err != nil || out == src || f.version == "" {
			return out, err
		}
		if rest, _, err := f.versionPart().remove(out); err != nil || rest == "" {
			return "", err
		}
		return out, nil
	})
	return after, kept, err
}

func (f file) each(src string, change func(part, string) (string, bool, error)) (string, []Kept, error) {
	var kept []Kept
	for _, e := range f.entries {
		out, theirs, err := change(e.part, src)
		if err != nil {
			return "", nil, err
		}
		if theirs {
			kept = append(kept, Kept{f.path, e.what})
		}
		src = out
	}
	return src, kept, nil
}

// rewrite changes a file's text behind its byte order mark. A file that is left with no text goes.
func rewrite(content []byte, change func(string) (string, error)) ([]byte, error) {
	if text.IsUTF16(content) {
		return nil, errors.New("line 1: it is saved as UTF-16, and must be UTF-8")
	}
	src := text.Decode(content)
	out, err := change(src)
	switch {
	case err != nil || out == src:
		return content, err
	case out == "":
		return nil, nil
	}
	return slices.Concat(content[:len(content)-len(src)], []byte(out)), nil
}

func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// endLines gives new text the line ends of the file that it goes into.
func endLines(src, s string) string {
	if strings.Contains(src, "\r\n") {
		return strings.ReplaceAll(s, "\n", "\r\n")
	}
	return s
}
