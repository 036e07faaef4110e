package intents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/runtime/internal/workspace"
)

// The moves of a stage.
const (
	Approve = "approve"
	Reject  = "reject"
	Skip    = "skip"
)

// StageOptions say how the active intent's current stage ends.
type StageOptions struct {
	// Move is [Approve], [Reject] or [Skip]. The last two need a Reason, and so does approving an optional
	// stage without its files.
	Move   string
	Reason string
	// Stage, if set, must be the current one, or a required one that is to be approved.
	Stage string
	// Unproved says why the last stage may end, and complete the record, though the work is not proved.
	Unproved string
}

// Moved is an intent after a move.
type Moved struct {
	// Stage is the one that was approved, rejected or skipped.
	Stage  string       `json:"stage"`
	Intent ListedIntent `json:"intent"`
}

// MoveStage approves, rejects or skips the current stage.
func MoveStage(ctx context.Context, w *workspace.Workspace, opts StageOptions) (*Moved, error) {
	move, err := fault.Choose("move", cmp.Or(opts.Move, " "), []string{Approve, Reject, Skip})
	reason, unproved := strings.TrimSpace(opts.Reason), strings.TrimSpace(opts.Unproved)
	switch {
	case err != nil:
		return nil, err
	case move != Approve && reason == "":
		return nil, fault.Usage(`to %s a stage, say why: --reason "…"`, move)
	case max(len(reason), len(unproved)) > request.MaxBytes:
		return nil, fault.Usage("the reason is longer than %d KiB; shorten it", request.MaxBytes>>10)
	}
	var stage string
	after, err := updateStages(ctx, w, unproved, func(p *policy.Policy, r *record.Record) (err error) {
		switch move {
		case Approve:
			stage, err = approve(w, p, r, opts.Stage, reason)
		case Reject:
			stage, err = r.Reject(p, opts.Stage, reason)
		default:
			stage, err = r.Skip(p, opts.Stage, reason)
		}
		return err
	})
	if errors.Is(err, errUnproved) {
		return nil, fmt.Errorf(`%w; prove it first, or say why not: --unproved "…"`, err)
	}
	if err != nil {
		return nil, err
	}
	return &Moved{Stage: stage, Intent: *after}, nil
}

// approve approves a stage whose files are written. A reason stands in for those of an optional stage.
func approve(w *workspace.Workspace, p *policy.Policy, r *record.Record, named, reason string) (string, error) {
	due, _ := r.Due(p)
	slug, err := r.Approve(p, named, reason)
	if err != nil || slug == "" {
		return "", err
	}
	required := p.Requires(slug)
	// Only AI-DLC leaves a stage waiting, and it has then checked the files, knowing which each unit needs.
	if !required && (reason != "" || due.Mark == record.Waiting) {
		return slug, nil
	}
	row, _ := r.State.Row(slug)
	var missing []string
	for _, artifact := range describeStage(w, p, r.Files(), r, row).Produces {
		if !artifact.Exists {
			missing = append(missing, artifact.Path)
		}
	}
	if len(missing) == 0 {
		return slug, nil
	}
	wayOut := "write what the stage produces first"
	if !required {
		wayOut += `, or say why not: --reason "…"`
	}
	return "", fmt.Errorf("%s cannot be approved without %s; %s", slug, listByFolder(missing), wayOut)
}

// listByFolder lists files, and names a folder only before the first of its files.
func listByFolder(files []string) string {
	names := []string{files[0]}
	for i, file := range files[1:] {
		names = append(names, strings.TrimPrefix(file, path.Dir(files[i])+"/"))
	}
	return strings.Join(names, ", ")
}
