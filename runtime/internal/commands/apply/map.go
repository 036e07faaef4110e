package apply

import (
	"context"

	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/workspace"
)

// Map runs the policy's steps for the map alone, with no record.
func Map(ctx context.Context, w *workspace.Workspace, opts job.MapOptions) (*job.Result, error) {
	j, err := job.New(w, "map", opts)
	if err != nil {
		return nil, err
	}
	w.Warm()
	if j.Policy, err = w.LoadPolicy(w.Options.Team); err != nil {
		return nil, err
	}
	return job.RunApproved(ctx, w, j, opts)
}
