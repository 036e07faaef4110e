package workspace

import (
	"errors"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/work/record"
)

// ErrNoIntent says that the work needs an active intent, and there is none.
var ErrNoIntent = errors.New(
	`no active intent; start one with runner apply "what the work is for", or pick one with runner intent switch`,
)

// Space opens the chosen space of intents.
func (w *Workspace) Space(files *store.Overlay) (*record.Space, error) {
	return record.OpenSpace(files, w.Options.Space, w.Options.Now(), w.Noticef)
}

// ActiveRecord returns the active intent, or [ErrNoIntent].
func (w *Workspace) ActiveRecord(files *store.Overlay) (*record.Record, error) {
	space, err := w.Space(files)
	if err != nil {
		return nil, err
	}
	active, err := space.Active()
	if err == nil && active == nil {
		err = ErrNoIntent
	}
	return active, err
}

// ViewActive is [Workspace.ActiveRecord] without the lock.
func (w *Workspace) ViewActive() (*record.Record, error) {
	files, err := w.View(w.FS)
	if err != nil {
		return nil, err
	}
	return w.ActiveRecord(files)
}
