package replay

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
)

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// parents yields the folders above a relative path, nearest first, and "." last.
func parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "." && name != "/" {
			name = path.Dir(name)
			if !yield(name) {
				return
			}
		}
	}
}

// realPath resolves the links in as much of an absolute path as exists.
func realPath(file string) string {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		return filepath.ToSlash(resolved)
	}
	file = filepath.Clean(file)
	if dir := filepath.Dir(file); dir != file {
		return path.Join(realPath(dir), filepath.Base(file))
	}
	return filepath.ToSlash(file)
}

// removeAll also removes folders that a test has made read-only.
func removeAll(file string) error {
	if os.RemoveAll(file) == nil {
		return nil
	}
	_ = filepath.WalkDir(file, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // a failure shows below
		}
		return nil
	})
	return os.RemoveAll(file)
}

// hasPart says whether a folder or file along a relative path matches one of the patterns.
func hasPart(patterns []string, name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if paths.Match(patterns, part) {
			return true
		}
	}
	return false
}
