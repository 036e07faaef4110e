package harness

import (
	"context"
	"errors"
	"io"

	"example.com/runner/runtime/internal/agent/hook"
	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/workspace"
)

// HookOptions configure [Hook].
type HookOptions struct {
	// Harness is as in [InstallOptions].
	Harness string
	// Event is "start" or "stop".
	Event string
	// Input is the JSON that the harness sent. If it blocks, Hook goes on after two seconds and leaves the read pending.
	Input io.Reader
}

// Hook returns what a harness's hook should print, also beside an error.
func Hook(ctx context.Context, w *workspace.Workspace, opts HookOptions) (string, error) {
	_, harness, err := chooseHarness(opts.Harness)
	if err != nil {
		return "", err
	}
	switch opts.Event {
	case "start":
		return hook.Reply(harness.BriefReply, hook.Context(briefAtStart(w), "`runner brief` shows it all.")), nil
	case "stop":
		nudge, err := prove.StopGuard(ctx, w, hook.ReadStop(opts.Input))
		return hook.Reply(harness.NudgeReply, nudge), err
	}
	return "", fault.Usage("name the event: start or stop")
}

func briefAtStart(w *workspace.Workspace) string {
	brief, err := tasks.ReadBrief(w)
	switch {
	case errors.Is(err, workspace.ErrNoIntent):
		return ""
	case err != nil:
		return "runner has no brief to show: " + text.Shorten(300, text.OneLine(err.Error())) + "\n"
	}
	return brief.Text
}
