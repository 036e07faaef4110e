package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
)

// becomeLocal has the clone ignore all that runner writes, from now on.
func becomeLocal(ctx context.Context, w *workspace.Workspace, j *job.Job) error {
	excludes := w.Excludes()
	if excludes == nil {
		w.Noticef("--local has no effect, since this folder is in no git checkout")
		return nil
	}
	tracked, err := w.Tracked(ctx, store.Records+"/spaces", store.NestedRecords, store.Memory, store.Views)
	if err != nil {
		return err
	}
	tracked = slices.DeleteFunc(tracked, func(name string) bool {
		return strings.HasPrefix(name, store.Views+"/") && (!j.Policy.Views || !policy.IsView(name))
	})
	if len(tracked) > 0 {
		return fmt.Errorf(
			"--local cannot keep `git status` as it is: git tracks %s, where runner writes; nothing was changed: "+
				"leave --local out, or look with --dry-run alone",
			workspace.SomeFiles(tracked),
		)
	}
	if j.DryRun {
		return nil
	}
	if err := excludes.Add(
		workspace.LocalReason,
		append(policy.ViewPatterns(), w.Absent(workspace.RepoPolicy, workspace.TeamsDir)...),
	); err != nil {
		return fmt.Errorf("--local cannot add its ignore rules: %w; %s", err, store.Remedy)
	}
	return nil
}

// noticeTrackedViews speaks up because no ignore rule holds for a file that git tracks.
func noticeTrackedViews(ctx context.Context, w *workspace.Workspace) {
	tracked, _ := w.Tracked(ctx, store.Views) // advice is not worth a failure
	tracked = slices.DeleteFunc(tracked, func(name string) bool { return !policy.IsView(name) })
	if len(tracked) > 0 && !w.IsLocal() {
		w.Noticef(
			"git tracks views of the plan, which conflict in merges; to untrack them, run: git rm -q --cached %s",
			shellquote.Join(tracked...),
		)
	}
}
