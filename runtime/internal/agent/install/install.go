// Package install adds runner to an agent harness's project files, and takes it out again.
//
// None of it is policy: these files make a harness start programs, and a policy is not trusted.
package install

import (
	"fmt"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/store"
)

// Options say what to do with a harness's files.
type Options struct {
	Remove bool
	// Guard adds the stop hook too or, with Remove, takes out that alone.
	Guard bool
}

// Kept is something named like ours that the user wrote or edited.
type Kept struct {
	Path string `json:"path"`
	What string `json:"what"`
}

// Plan is an installation or a removal that is not on disk yet.
type Plan struct {
	Changes []store.Change
	Kept    []Kept
	edits   []edit
}

// edit is a change to one file. nil stands for no file.
type edit struct {
	path          string
	before, after []byte
	// undo is what removal alone would not bring back, if anything.
	undo []byte
}

// Prepare works out the changes, and writes nothing.
func (h Harness) Prepare(disk afero.Fs, opts Options) (*Plan, error) {
	files, err := store.View(disk)
	if err != nil {
		return nil, err
	}
	plan, preview := &Plan{Changes: []store.Change{}, Kept: []Kept{}}, files.Begin()
	for _, f := range h.files {
		before, err := files.Read(f.path)
		if err != nil {
			return nil, err
		}
		e, kept, err := f.edit(disk, before, opts)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; nothing was written: fix the file and run the command again", f.path, err)
		}
		plan.Kept = append(plan.Kept, kept...)
		if same(e.before, e.after) {
			continue
		}
		if e.after == nil {
			preview.Remove(e.path)
		} else {
			preview.Write(e.path, e.after)
		}
		plan.edits = append(plan.edits, e)
	}
	changes, err := preview.Preview()
	plan.Changes = append(plan.Changes, changes...)
	return plan, err
}

func (f file) edit(disk afero.Fs, before []byte, opts Options) (e edit, kept []Kept, err error) {
	change := f.only(false).add
	switch {
	case opts.Remove && opts.Guard:
		change = f.only(true).remove
	case opts.Remove:
		change = f.remove
	case opts.Guard:
		change = f.add
	}
	e = edit{path: f.path, before: before}
	e.after, kept, err = change(before)
	if err != nil || same(before, e.after) {
		return e, kept, err
	}
	original := f.restore(disk, before)
	switch {
	case original == nil:
		original, _, _ = f.remove(before) // on an error it is before itself
	case opts.Remove && opts.Guard:
		e.after, _, err = f.only(false).add(original)
	case opts.Remove:
		e.after = original
	}
	e.undo = f.undoNote(e.after, original)
	return e, kept, err
}
