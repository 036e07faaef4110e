// Package job runs a policy's steps in a workspace and commits what they write.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/pipeline/verbs"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// Job is one run of the steps that the policy declares for a command.
type Job struct {
	Policy  *policy.Policy
	Facts   facts.Facts
	Choices verbs.Choices
	// Disk is the workspace with whatever else the run may write.
	Disk          afero.Fs
	DryRun, quiet bool
	// exchange is nil unless a model was chosen. Then the job is run several times, and said has its notices.
	exchange *exchange.Exchange
	said     []string
	// Locked, if set, finishes the job's inputs once nobody else can write.
	Locked func(files *store.Overlay) error
}

// Run runs the job's steps once, and commits what they write. After an error, a result holds what was committed.
func Run(ctx context.Context, w *workspace.Workspace, j *Job) (*Result, error) {
	files, release, err := filesFor(ctx, w, j)
	if err != nil {
		return nil, err
	}
	defer release()
	resolved, err := prepareFiles(w, j, files)
	if err != nil {
		return nil, err
	}
	env, err := newEnv(ctx, w, j)
	if err != nil {
		return nil, err
	}
	j.Facts.Project = w.Options.Name
	j.Facts.Team = cmp.Or(w.Options.Team, j.Facts.Team)
	j.Facts.Teams = text.NotNil(j.Policy.AppliedTeams)
	j.Facts.Today = env.Now.Format(time.DateOnly)

	c := &committer{w: w, job: j, files: files, changes: text.NotNil(resolved)}
	run := engine.Run{Policy: j.Policy, Verbs: env.All(), Facts: j.Facts, Files: files, Commit: c.commit}
	report, err := run.Do(ctx)
	if !j.quiet {
		noticeReport(w, j, report, c.viewsErr)
	}
	if consent := report.Facts.Consent; consent != nil && !j.DryRun {
		remember(w, *consent)
	}
	return resultOf(w, j, report, c.changes, c.viewsErr), err
}

// prepareFiles does what must come before the steps, and returns the conflicts that it resolved.
func prepareFiles(w *workspace.Workspace, j *Job, files *store.Overlay) (resolved []store.Change, err error) {
	if j.Facts.Command == "apply" {
		if err := placeRecords(w, j, files); err != nil {
			return nil, err
		}
	}
	if j.Facts.Command != "check" {
		if resolved, err = resolveConflicts(w, j, files); err != nil {
			return nil, err
		}
	}
	if j.Locked != nil {
		err = j.Locked(files)
	}
	return resolved, err
}

func newEnv(ctx context.Context, w *workspace.Workspace, j *Job) (*verbs.Env, error) {
	leftOut, _, err := w.LeftOut()
	if err != nil {
		return nil, err
	}
	env := &verbs.Env{
		Policy:   j.Policy,
		Now:      w.Options.Now().UTC(),
		Scanner:  w.Scanner,
		Source:   w.FS,
		Tree:     w.Tree(j.Policy),
		Choices:  j.Choices,
		LeftOut:  leftOut,
		Busy:     w.Options.Busy,
		Parent:   w.Options.Parent,
		Exchange: j.exchange,
		MarkBase: func(ctx context.Context, listFiles func() (*abi.Scan, error)) (string, error) {
			return MarkBase(ctx, w, j.Policy, j.DryRun, listFiles)
		},
	}
	if j.Facts.Command == "apply" {
		env.History = w.History(ctx, j.Policy)
	}
	return env, nil
}

// Update changes a record under the lock, and runs the steps that keep its views in step.
func Update(ctx context.Context, w *workspace.Workspace, p *policy.Policy, change func(files *store.Overlay) error) error {
	j, err := New(w, "update", MapOptions{})
	if err != nil {
		return err
	}
	j.Policy, j.Choices.Space = p, w.Options.Space
	recorded := false
	j.Locked = func(files *store.Overlay) error {
		// The record is the master copy, so it does not wait for its views.
		err := commitChange(w, p, files, change)
		recorded = err == nil
		return err
	}
	_, err = Run(ctx, w, j)
	if failed, ok := errors.AsType[*store.CommitError](err); ok && recorded {
		return fmt.Errorf(
			"%w; the change is recorded, but the files that show it are behind: %s, then run `runner apply`",
			failed.Cause,
			store.Remedy,
		)
	}
	return err
}

// Write changes our files under the lock, and runs no step.
func Write(ctx context.Context, w *workspace.Workspace, p *policy.Policy, change func(files *store.Overlay) error) error {
	files, release, err := w.BeginWriting(ctx, p, w.FS)
	if err != nil {
		return err
	}
	defer release()
	return commitChange(w, p, files, change)
}

func commitChange(w *workspace.Workspace, p *policy.Policy, files *store.Overlay, change func(files *store.Overlay) error) error {
	if err := change(files); err != nil {
		return err
	}
	if err := share(w, p, files); err != nil {
		return err
	}
	_, err := files.Commit()
	return err
}

func filesFor(ctx context.Context, w *workspace.Workspace, j *Job) (files *store.Overlay, release func(), err error) {
	if j.DryRun {
		files, err = w.View(j.Disk)
		return files, func() {}, err
	}
	return w.BeginWriting(ctx, j.Policy, j.Disk)
}

// TakeActive gives the job the active intent's request and scope.
func TakeActive(w *workspace.Workspace, files *store.Overlay, j *Job) error {
	active, err := w.ActiveRecord(files)
	if err != nil {
		return err
	}
	described := active.Facts()
	j.Facts.Request, j.Facts.Scope = active.Request(), described.Scope
	if described.TypeFromUser {
		j.Facts.ProjectType = cmp.Or(j.Facts.ProjectType, described.ProjectType)
	}
	return nil
}
