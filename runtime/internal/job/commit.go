package job

import (
	"errors"
	"fmt"
	"slices"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/workspace"
)

// committer writes a run's files at each commit point, and gathers the changes.
type committer struct {
	w       *workspace.Workspace
	job     *Job
	files   *store.Overlay
	changes []store.Change
	// viewsErr says why the views were left out. That does not fail the run.
	viewsErr error
}

func (c *committer) commit() (err error) {
	ignoreViews(c.w, c.files, c.job.DryRun)
	if err := share(c.w, c.job.Policy, c.files); err != nil {
		return err
	}
	if c.job.DryRun {
		c.changes, err = c.files.Preview()
		return err
	}
	changes, err := c.files.Commit()
	if failed, ok := errors.AsType[*store.CommitError](err); ok && failed.OnlyViews() {
		c.viewsErr = store.OfView(failed.Path, fmt.Errorf("%w; %s", failed.Cause, store.Remedy))
		c.files.DropViews()
		changes, err = c.files.Commit()
	}
	for _, change := range changes {
		if !slices.ContainsFunc(c.changes, func(earlier store.Change) bool { return earlier.Path == change.Path }) {
			c.changes = append(c.changes, change)
		}
	}
	return err
}
