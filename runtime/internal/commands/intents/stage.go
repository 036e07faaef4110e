package intents

import (
	"cmp"
	"context"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/pipeline/facts"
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
	// Move is [Approve], [Reject] or [Skip]. The last two need a Reason.
	Move   string
	Reason string
	// Stage, if set, must be the current one.
	Stage string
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
	reason := strings.TrimSpace(opts.Reason)
	switch {
	case err != nil:
		return nil, err
	case move != Approve && reason == "":
		return nil, fault.Usage(`to %s a stage, say why: --reason "…"`, move)
	case len(reason) > request.MaxBytes:
		return nil, fault.Usage("the reason is longer than %d KiB; shorten it", request.MaxBytes>>10)
	}
	var stage string
	after, err := Update(ctx, w, "", func(p *policy.Policy, _ *record.Space, r *record.Record) (err error) {
		switch move {
		case Approve:
			stage, err = r.Approve(p, opts.Stage)
		case Reject:
			stage, err = r.Reject(p, opts.Stage, reason)
		default:
			stage, err = r.Skip(p, opts.Stage, reason)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if after.Status == record.Completed {
		noticeUnproved(ctx, w, after.Dir)
	}
	return &Moved{Stage: stage, Intent: *after}, nil
}

// noticeUnproved keeps the end of the stages from passing for the end of the work.
func noticeUnproved(ctx context.Context, w *workspace.Workspace, dir string) {
	progress, err := tasks.CurrentPlan(ctx, w, nil, dir)
	if err != nil || progress == nil || progress.Done {
		return // a damaged plan is named by every command that needs it
	}
	open := 0
	for _, task := range progress.Tasks {
		if task.Status != facts.Passing || task.Stale {
			open++
		}
	}
	w.Noticef(
		"the last stage has ended with %s of %d still open, so the work is not proved; `runner tasks` shows which",
		text.Count(open, "task"),
		len(progress.Tasks),
	)
}
