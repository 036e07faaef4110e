package store

import (
	"io/fs"
	"path"
	"strings"

	"github.com/spf13/afero"
)

// Outside stands, in paths, for a memory folder beyond the workspace that the user has chosen.
const Outside = "@memory"

// MemoryIndex is the one file of that folder that its harness loads by itself.
const MemoryIndex = Outside + "/MEMORY.md"

// outsiders are the files of that folder that a step may write. The rest are the user's memories.
func outsiders(name string) bool {
	own, _ := path.Match(Outside+"/runner-*.md", name)
	return own || below(name, Outside+"/cartographer") || below(name, Outside+"/topology")
}

func isOutside(name string) bool { return name == Outside || below(name, Outside) }

// WithOutside returns the workspace with a folder of the operating system at [Outside].
// It redirects the calls that this package makes, and no others.
func WithOutside(disk afero.Fs, dir string) afero.Fs {
	return redirected{disk, afero.NewBasePathFs(afero.NewOsFs(), dir)}
}

type redirected struct {
	afero.Fs
	outside afero.Fs
}

func (r redirected) route(name string) (afero.Fs, string) {
	if isOutside(name) {
		return r.outside, "." + strings.TrimPrefix(name, Outside)
	}
	return r.Fs, name
}

func (r redirected) Open(name string) (afero.File, error) {
	disk, name := r.route(name)
	return disk.Open(name)
}

func (r redirected) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	disk, name := r.route(name)
	return disk.OpenFile(name, flag, perm)
}

func (r redirected) Mkdir(name string, perm fs.FileMode) error {
	disk, name := r.route(name)
	return disk.MkdirAll(name, perm)
}

func (r redirected) Remove(name string) error {
	disk, name := r.route(name)
	return disk.Remove(name)
}

func (r redirected) Chmod(name string, mode fs.FileMode) error {
	disk, name := r.route(name)
	return disk.Chmod(name, mode)
}

func (r redirected) Rename(from, to string) error {
	disk, from := r.route(from)
	_, to = r.route(to)
	return disk.Rename(from, to)
}

func (r redirected) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	info, err := lstat(r.route(name))
	return info, true, err
}
