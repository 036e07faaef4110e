// Package store stages a run's writes over the workspace and commits them whole or not at all.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/afero"
)

// Local holds what belongs to this clone alone. Git ignores it.
const Local = ".runner/local"

// maxFileBytes is far above any record or map; it keeps a stray huge file out of memory.
const maxFileBytes = 64 << 20

// entry is what a path is to become.
type entry struct {
	Data    []byte `json:"data,omitempty"`
	Folder  bool   `json:"folder,omitempty"`
	Removed bool   `json:"removed,omitempty"`
	// Whose, for a generated file, is the digest by which a later run knows it as untouched.
	Whose string `json:"-"`
}

// Overlay is a view of the workspace with changes that are not on disk yet. It is safe for
// concurrent use. It follows no symbolic link, since a repository could aim one at its own hooks.
type Overlay struct {
	// Allow, if set, can refuse a commit for the files that it would change.
	Allow func(paths []string) error

	disk   afero.Fs
	parent *Overlay
	// leftOut holds the files that git tracks and has not checked out.
	leftOut map[string][]byte
	tracked func() []string
	// nested says that the first record is to go in [NestedRecords].
	nested bool

	mu     sync.Mutex
	staged map[string]entry

	// written is the ledger, read once until the next commit.
	readLedger sync.Once
	written    map[string]string

	committed bool
}

// Begin returns an overlay on top of this one. Its changes count only after [Overlay.Keep].
func (o *Overlay) Begin() *Overlay {
	return &Overlay{disk: o.disk, parent: o, leftOut: o.leftOut, staged: map[string]entry{}}
}

// SetLeftOut gives the content of the files that a sparse checkout has not put on disk. They are read
// and listed like any other, and reach the disk once they change.
func (o *Overlay) SetLeftOut(files map[string][]byte) { o.leftOut = files }

// Keep hands the changes down to the overlay that this one was begun on.
func (o *Overlay) Keep() {
	o.parent.mu.Lock()
	defer o.parent.mu.Unlock()
	maps.Copy(o.parent.staged, o.staged)
}

// Touched lists the files that this overlay writes or removes.
func (o *Overlay) Touched() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o.staged)), func(name string) bool { return o.staged[name].Folder })
}

// Write stages a file. Its folders are made as needed.
func (o *Overlay) Write(name string, data []byte) { o.stage(name, entry{Data: data}) }

// Remove stages the removal of a file.
func (o *Overlay) Remove(name string) { o.stage(name, entry{Removed: true}) }

// Mkdir stages a folder.
func (o *Overlay) Mkdir(name string) { o.stage(name, entry{Folder: true}) }

func (o *Overlay) stage(name string, e entry) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.staged[name] = e
}

func (o *Overlay) find(name string) (entry, bool) {
	for layer := o; layer != nil; layer = layer.parent {
		layer.mu.Lock()
		e, ok := layer.staged[name]
		layer.mu.Unlock()
		if ok {
			return e, true
		}
	}
	return entry{}, false
}

// Read returns a file, or nil if there is none. An empty file is not nil.
func (o *Overlay) Read(name string) ([]byte, error) {
	if e, ok := o.find(name); ok {
		if e.Removed {
			return nil, nil
		}
		return append([]byte{}, e.Data...), nil
	}
	data, err := readDisk(o.disk, name)
	if data == nil && err == nil {
		return bytes.Clone(o.leftOut[name]), nil
	}
	return data, err
}

// List returns the names in a folder, sorted, without links. A missing folder has none.
func (o *Overlay) List(dir string) ([]string, error) {
	present := map[string]bool{}
	for name := range o.leftOut {
		if rest, ok := strings.CutPrefix(name, dir+"/"); ok {
			child, _, _ := strings.Cut(rest, "/")
			present[child] = true
		}
	}
	info, err := inspect(o.disk, dir)
	if err != nil {
		return nil, err
	}
	if info != nil && info.IsDir() {
		infos, err := afero.ReadDir(o.disk, dir)
		if err != nil {
			return nil, err
		}
		for _, info := range infos {
			present[info.Name()] = info.Mode()&fs.ModeSymlink == 0
		}
	}
	o.listStaged(dir+"/", present)
	maps.DeleteFunc(present, func(_ string, exists bool) bool { return !exists })
	return slices.Sorted(maps.Keys(present)), nil
}

// IsFolder says whether a folder is there, or will be. A link is not one.
func (o *Overlay) IsFolder(dir string) bool {
	if info, _ := inspect(o.disk, dir); info != nil {
		return info.IsDir()
	}
	names, _ := o.List(dir)
	return len(names) > 0
}

func (o *Overlay) listStaged(prefix string, present map[string]bool) {
	if o.parent != nil {
		o.parent.listStaged(prefix, present)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for name, e := range o.staged {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			if child, _, deeper := strings.Cut(rest, "/"); !deeper || !e.Removed {
				present[child] = !e.Removed
			}
		}
	}
}

// inspect returns nil if nothing is at the path, and an error if the path has a link in it.
func inspect(disk afero.Fs, name string) (fs.FileInfo, error) {
	if parent := path.Dir(name); parent != "." {
		info, err := inspect(disk, parent)
		if info == nil || !info.IsDir() {
			return nil, err
		}
	}
	info, err := lstat(disk, name)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0:
		return nil, fmt.Errorf("%s is a symbolic link, and runner keeps no file behind one; replace it with the real thing", name)
	}
	return info, nil
}

func lstat(disk afero.Fs, name string) (fs.FileInfo, error) {
	if links, ok := disk.(afero.Lstater); ok {
		info, _, err := links.LstatIfPossible(name)
		return info, err
	}
	return disk.Stat(name)
}

func readDisk(disk afero.Fs, name string) ([]byte, error) {
	info, err := inspect(disk, name)
	switch {
	case info == nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; move it away", name)
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s is larger than 64 MiB; move it away", name)
	}
	file, err := disk.Open(name)
	if err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = io.Copy(data, file)
	return data.Bytes(), errors.Join(err, file.Close())
}
