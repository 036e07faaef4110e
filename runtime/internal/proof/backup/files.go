package backup

import (
	"cmp"
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// metadata tells cheaply whether a file may have changed.
type metadata struct {
	Exists   bool        `json:"exists,omitempty"`
	Link     string      `json:"link,omitempty"`
	Regular  bool        `json:"regular,omitempty"`
	Mode     fs.FileMode `json:"mode,omitempty"`
	Size     int64       `json:"size,omitempty"`
	Modified int64       `json:"modified,omitempty"`
}

func (b *Backup) stat(file File) metadata {
	name := b.path(file.Name)
	info, err := os.Lstat(name)
	if err != nil {
		return metadata{}
	}
	m := metadata{Exists: true}
	if info.Mode()&fs.ModeSymlink != 0 {
		m.Link, _ = os.Readlink(name) // it fails only if the link has just gone
		if info, err = os.Stat(name); err != nil || !file.Follow {
			return m
		}
	}
	if info.Mode().IsRegular() {
		m.Regular, m.Mode, m.Size, m.Modified = true, info.Mode().Perm(), info.Size(), info.ModTime().UnixNano()
	}
	return m
}

// writePrivate writes a file that only its owner can read.
func writePrivate(name string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close())
}

func copyPrivate(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	return writePrivate(to, source)
}

// replace swaps a file for a copy of another in one step.
func replace(from, to string, mode fs.FileMode) error {
	temp := filepath.Join(filepath.Dir(to), "."+filepath.Base(to)+".runner-tmp")
	defer func() { _ = os.Remove(temp) }()
	if err := copyPrivate(from, temp); err != nil {
		return err
	}
	if err := os.Chmod(temp, mode); err != nil {
		return err
	}
	return os.Rename(temp, to)
}

func sameContent(a, b string) bool {
	first, second := hashOf(a), hashOf(b)
	return first != "" && first == second
}

// hashOf is empty for a file that cannot be read.
func hashOf(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return string(sum.Sum(nil))
}
