package store

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/spf13/afero"
	"golang.org/x/sync/errgroup"
)

func (o *Overlay) commit(writes []write) error {
	if err := writeJournal(o.disk, writes); err != nil {
		return &CommitError{Cause: err, later: o.committed}
	}
	var made []string
	fail := func(done int, name string, err error) error {
		for _, w := range writes[done:] {
			if w.hasContent() {
				clearTemp(o.disk, w.Path)
			}
		}
		return &CommitError{Cause: err, Path: name, later: o.committed, pending: undo(o.disk, writes[:done], made) != nil}
	}
	for i, err := range writeTemps(o.disk, writes, &made) {
		if err != nil {
			return fail(0, writes[i].Path, err)
		}
	}
	for done, w := range writes {
		var err error
		if w.hasContent() {
			err = swapIn(o.disk, w.Path)
		} else {
			err = apply(o.disk, w, &made)
		}
		if err != nil {
			return fail(done, w.Path, err)
		}
	}
	if err := o.disk.Remove(journalFile); err != nil {
		return &CommitError{Cause: err, pending: true}
	}
	return nil
}

// writeTemps writes every new content beside its file, and returns an error or nil for each write.
// It waits for the disk to have several at once, since that wait is most of a commit's time.
func writeTemps(disk afero.Fs, writes []write, made *[]string) []error {
	errs := make([]error, len(writes))
	var flushes errgroup.Group
	flushes.SetLimit(16)
	for i, w := range writes {
		if !w.hasContent() {
			continue
		}
		var flush func() error
		if errs[i] = makeFolder(disk, path.Dir(w.Path), made); errs[i] == nil {
			flush, errs[i] = writeTemp(disk, w.Path, w.Data)
		}
		if errs[i] != nil {
			break
		}
		flushes.Go(func() error {
			errs[i] = flush()
			return nil
		})
	}
	_ = flushes.Wait() // errs has the errors
	return errs
}

// apply carries out one write, and adds the folders that it had to make to made.
func apply(disk afero.Fs, w write, made *[]string) error {
	switch {
	case w.Folder:
		return makeFolder(disk, w.Path, made)
	case w.Removed:
		if err := disk.Remove(w.Path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := makeFolder(disk, path.Dir(w.Path), made); err != nil {
		return err
	}
	return Replace(disk, w.Path, w.Data)
}

func makeFolder(disk afero.Fs, dir string, made *[]string) error {
	if info, err := inspect(disk, dir); info != nil || err != nil {
		return err
	}
	if err := makeFolder(disk, path.Dir(dir), made); err != nil {
		return err
	}
	if err := disk.Mkdir(dir, 0o777); err != nil {
		return err
	}
	*made = append(*made, dir)
	return nil
}

func undo(disk afero.Fs, done []write, made []string) error {
	for _, w := range slices.Backward(done) {
		if w.Folder {
			continue
		}
		back := write{Path: w.Path, entry: entry{Data: w.old, Removed: w.old == nil}}
		if err := apply(disk, back, new([]string)); err != nil {
			return err
		}
	}
	for _, dir := range slices.Backward(made) {
		_ = disk.Remove(dir) // an empty folder does no harm
	}
	return disk.Remove(journalFile)
}
