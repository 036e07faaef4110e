package store

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/afero"
)

// Change is a file that a commit creates, changes or removes.
type Change struct {
	Path string `json:"path"`
	// Action is "create", "change" or "remove".
	Action string `json:"action"`
	// Diff is the unified diff. Only a dry run fills it in.
	Diff string `json:"diff,omitempty"`
}

// Paths lists the changes' files.
func Paths(changes []Change) []string {
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return paths
}

// write is a staged entry that differs from the disk.
type write struct {
	Path string `json:"path"`
	entry
	// Replaces is the digest of the file that was there, if any.
	Replaces string `json:"replaces,omitempty"`
	old      []byte
	// tracked is what git holds for a file that is not checked out.
	tracked []byte
}

func (w write) hasContent() bool { return !w.Folder && !w.Removed }

// View returns an overlay that shows an interrupted commit as finished, and writes nothing.
func View(disk afero.Fs) (*Overlay, error) {
	o := &Overlay{disk: disk, staged: map[string]entry{}}
	writes, err := readJournal(disk)
	if errors.Is(err, errDamaged) {
		return o, nil // the next writer sets it aside
	}
	for _, w := range writes {
		o.staged[w.Path] = w.entry
	}
	return o, err
}

// Open finishes an interrupted commit and returns an empty overlay. The caller holds the lock.
// The notices say what it had to set aside, and where.
func Open(disk afero.Fs) (o *Overlay, notices []string, err error) {
	notices, err = finishJournal(disk)
	return &Overlay{disk: disk, staged: map[string]entry{}}, notices, err
}

// Prepare makes the local folder, which git is told to ignore.
func Prepare(disk afero.Fs) error {
	const ignoreFile = Local + "/.gitignore"
	// An empty one is what a kill or a full disk left.
	if info, err := inspect(disk, ignoreFile); info != nil && info.Size() > 0 || err != nil {
		return err
	}
	if err := disk.MkdirAll(Local, 0o777); err != nil {
		return err
	}
	return afero.WriteFile(disk, ignoreFile, []byte("*\n"), 0o666)
}

func (o *Overlay) pending() ([]write, error) {
	var writes []write
	for _, name := range slices.Sorted(maps.Keys(o.staged)) {
		w := write{Path: name, entry: o.staged[name]}
		if w.Folder {
			info, err := inspect(o.disk, name)
			if err != nil {
				return nil, err
			}
			if info == nil {
				writes = append(writes, w)
			}
			continue
		}
		var err error
		if w.old, err = readDisk(o.disk, name); err != nil {
			return nil, err
		}
		if w.old != nil {
			w.Replaces = Digest(w.old)
		} else if w.tracked = o.leftOut[name]; w.tracked != nil && bytes.Equal(w.tracked, w.Data) {
			continue
		}
		if w.Removed != (w.old == nil) || !bytes.Equal(w.old, w.Data) {
			writes = append(writes, w)
		}
	}
	return writes, nil
}

func describe(writes []write, diffs bool) []Change {
	var changes []Change
	for _, w := range writes {
		if w.Folder || strings.HasPrefix(w.Path, Local+"/") {
			continue
		}
		change, from, to := Change{Path: w.Path, Action: "change"}, "a/"+w.Path, "b/"+w.Path
		switch {
		case w.Removed:
			change.Action, to = "remove", "/dev/null"
		case w.tracked != nil:
			w.old = w.tracked
		case w.old == nil:
			change.Action, from = "create", "/dev/null"
		}
		if diffs {
			change.Diff = udiff.Unified(from, to, string(w.old), string(w.Data))
		}
		changes = append(changes, change)
	}
	return changes
}

// Preview says what a commit would do, with diffs.
func (o *Overlay) Preview() ([]Change, error) {
	writes, err := o.pending()
	return describe(writes, true), err
}

// Commit writes the staged changes. If it fails, the files are as they were; if the process dies,
// the next [Open] finishes the job.
func (o *Overlay) Commit() ([]Change, error) {
	if err := o.stageLedger(); err != nil {
		return nil, err
	}
	writes, err := o.pending()
	if err != nil {
		return nil, err
	}
	changes := describe(writes, false)
	if o.Allow != nil {
		if err := o.Allow(Paths(changes)); err != nil {
			return nil, err
		}
	}
	if len(writes) > 0 {
		if err := o.commit(writes); err != nil {
			return nil, err
		}
		o.committed = true
	}
	clear(o.staged)
	o.readLedger = sync.Once{}
	return changes, nil
}
