package store

import (
	"errors"
	"fmt"
	"maps"
	"syscall"
)

// InViews says whether a path lies in the folder of the views.
func InViews(name string) bool { return below(name, Views) }

// OfView adds to an error in writing a file what it costs, if the file is a view.
func OfView(name string, err error) error {
	if !InViews(name) {
		return err
	}
	return fmt.Errorf("the record has the plan, but its views under %s/ are not up to date: %w, or set `views: false` in the policy", Views, err)
}

// OnlyViews says that a view stood in the way and all was undone, so that the rest can be committed without the views.
// A full disk is no fault of a view.
func (e *CommitError) OnlyViews() bool {
	return InViews(e.Path) && !e.pending && !errors.Is(e.Cause, syscall.ENOSPC)
}

// DropViews forgets the staged changes to the views, and the ledger that lists them.
func (o *Overlay) DropViews() {
	o.mu.Lock()
	defer o.mu.Unlock()
	maps.DeleteFunc(o.staged, func(name string, _ entry) bool { return InViews(name) || name == ledgerFile })
}
