package workspace

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/checkout"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
)

// LocalReason heads our rules in the clone's excludes. While it stands there, the clone is local.
const LocalReason = "runner apply --local"

// Excludes returns the clone's own ignore rules, or nil outside a checkout.
func (w *Workspace) Excludes() *checkout.Excludes {
	if w.Options.Dir == "" {
		return nil
	}
	return checkout.ExcludesOf(w.Options.Dir)
}

// IsLocal reports whether `apply --local` was run in this clone.
func (w *Workspace) IsLocal() bool {
	excludes := w.Excludes()
	return excludes != nil && excludes.Has(LocalReason)
}

// Tracked lists the files that git tracks at or under the paths.
func (w *Workspace) Tracked(ctx context.Context, paths ...string) ([]string, error) {
	if w.Excludes() == nil || len(paths) == 0 {
		return nil, nil
	}
	repo, err := git.Open(ctx, w.Options.Dir)
	if repo == nil {
		return nil, err
	}
	return repo.TrackedAt(ctx, paths)
}

// Absent keeps the paths at which nothing is yet, so that no rule hides a person's file.
func (w *Workspace) Absent(paths ...string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		exists, _ := afero.Exists(w.FS, name)
		return exists
	})
}

// refuseTracked refuses, in a local clone, a change to files that git tracks.
func (w *Workspace) refuseTracked(ctx context.Context, paths []string) error {
	if !w.IsLocal() {
		return nil
	}
	tracked, err := w.Tracked(ctx, paths...)
	if len(tracked) == 0 {
		return err
	}
	return fmt.Errorf("this would change %s, which git tracks, and `runner apply --local` was run in this clone; "+
		"to allow it, delete the lines of \"# %s\" in %s", SomeFiles(tracked), LocalReason, w.Excludes().Path)
}

// StayLocal is called before files are written beyond runner's own folders. In a local clone it
// refuses tracked ones, and has git ignore new ones.
func (w *Workspace) StayLocal(ctx context.Context, paths ...string) error {
	if err := w.refuseTracked(ctx, paths); err != nil || !w.IsLocal() {
		return err
	}
	return w.Excludes().Add(LocalReason, w.Absent(paths...))
}

// SomeFiles names the first of the files, and counts the rest.
func SomeFiles(names []string) string {
	if len(names) == 1 {
		return text.OneLine(names[0])
	}
	return text.OneLine(names[0]) + " and " + text.Count(len(names)-1, "other file")
}

// watchTracked lets the overlay ask git, once, which of our files it tracks.
func (w *Workspace) watchTracked(files *store.Overlay) {
	files.SetTracked(sync.OnceValue(func() []string {
		// If git fails, they count as untracked; no ignore rule holds for a file that is tracked.
		tracked, _ := w.Tracked(context.Background(), store.Records, store.NestedRecords, store.Memory)
		return tracked
	}))
}
