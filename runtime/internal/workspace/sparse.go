package workspace

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/checkout"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
)

// LeftOut returns what a sparse checkout tracks and has not put on disk: the names of the project's
// files, sorted, and the content of runner's own.
func (w *Workspace) LeftOut() (project []string, own map[string][]byte, err error) {
	if w.Options.Dir == "" || !checkout.MayBeSparse(w.Options.Dir) {
		return nil, nil, nil
	}
	ctx := context.Background()
	repo, err := git.Open(ctx, w.Options.Dir)
	if repo == nil {
		return nil, nil, err
	}
	isOwn := func(name string) bool {
		return strings.HasPrefix(name, store.Records+"/") || strings.HasPrefix(name, ".runner/")
	}
	names, own, err := repo.LeftOut(ctx, isOwn)
	return slices.DeleteFunc(names, isOwn), own, err
}

// View shows runner's files, checked out or not, and writes nothing.
func (w *Workspace) View(disk afero.Fs) (*store.Overlay, error) {
	files, err := store.View(disk)
	if err != nil {
		return nil, err
	}
	w.watchTracked(files)
	return files, w.addLeftOut(files)
}

func (w *Workspace) addLeftOut(files *store.Overlay) error {
	_, own, err := w.LeftOut()
	files.SetLeftOut(own)
	return err
}
