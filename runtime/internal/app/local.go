package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/checkout"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// localReason heads our rules in the clone's excludes. While it stands there, the clone is local.
const localReason = "runner apply --local"

func (w *Workspace) excludes() *checkout.Excludes {
	if w.opts.Dir == "" {
		return nil
	}
	return checkout.ExcludesOf(w.opts.Dir)
}

func (w *Workspace) isLocal() bool {
	excludes := w.excludes()
	return excludes != nil && excludes.Has(localReason)
}

// tracked lists the files that git tracks at or under the paths.
func (w *Workspace) tracked(ctx context.Context, paths ...string) ([]string, error) {
	if w.excludes() == nil || len(paths) == 0 {
		return nil, nil
	}
	repo, err := git.Open(ctx, w.opts.Dir)
	if repo == nil {
		return nil, err
	}
	return repo.TrackedAt(ctx, paths)
}

// becomeLocal has the clone ignore all that runner writes, from now on.
func (w *Workspace) becomeLocal(ctx context.Context, j *job) error {
	excludes := w.excludes()
	if excludes == nil {
		w.noticef("--local has no effect, since this folder is in no git checkout")
		return nil
	}
	tracked, err := w.tracked(ctx, store.Records+"/spaces", store.NestedRecords, store.Memory, store.Views)
	if err != nil {
		return err
	}
	tracked = slices.DeleteFunc(tracked, func(name string) bool {
		return strings.HasPrefix(name, store.Views+"/") && (!j.policy.Views || !policy.IsView(name))
	})
	if len(tracked) > 0 {
		return fmt.Errorf("--local cannot keep `git status` as it is: git tracks %s, where runner writes; nothing was changed: "+
			"leave --local out, or look with --dry-run alone", someFiles(tracked))
	}
	if j.dryRun {
		return nil
	}
	if err := excludes.Add(localReason, append(policy.ViewPatterns(), w.absent(policyFile, teamsDir)...)); err != nil {
		return fmt.Errorf("--local cannot add its ignore rules: %w; %s", err, store.Remedy)
	}
	return nil
}

// absent keeps the paths at which nothing is yet, so that no rule hides a person's file.
func (w *Workspace) absent(paths ...string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		exists, _ := afero.Exists(w.fsys, name)
		return exists
	})
}

// spareTracked refuses, in a local clone, a change to files that git tracks.
func (w *Workspace) spareTracked(ctx context.Context, paths []string) error {
	if !w.isLocal() {
		return nil
	}
	tracked, err := w.tracked(ctx, paths...)
	if len(tracked) == 0 {
		return err
	}
	return fmt.Errorf("this would change %s, which git tracks, and `runner apply --local` was run in this clone; "+
		"to allow it, delete the lines of \"# %s\" in %s", someFiles(tracked), localReason, w.excludes().Path)
}

// stayLocal is called before files are written beyond runner's own folders. In a local clone it
// refuses tracked ones, and has git ignore new ones.
func (w *Workspace) stayLocal(ctx context.Context, paths ...string) error {
	if err := w.spareTracked(ctx, paths); err != nil || !w.isLocal() {
		return err
	}
	return w.excludes().Add(localReason, w.absent(paths...))
}

func someFiles(names []string) string {
	if len(names) == 1 {
		return text.OneLine(names[0])
	}
	return text.OneLine(names[0]) + " and " + text.Count(len(names)-1, "other file")
}
