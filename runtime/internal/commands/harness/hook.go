package harness

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"example.com/runner/runtime/internal/agent/hook"
	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/checkout"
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
	// Stay keeps to the given workspace, wherever the agent works.
	Stay bool
}

// Hook returns what a harness's hook should print, also beside an error. open gives the workspace in another folder.
func Hook(ctx context.Context, w *workspace.Workspace, open func(dir string) (*workspace.Workspace, error), opts HookOptions) (string, error) {
	_, harness, err := chooseHarness(opts.Harness)
	if err != nil {
		return "", err
	}
	payload := hook.Read(opts.Input)
	if !opts.Stay {
		w = whereTheAgentIs(w, payload.Dir, open)
	}
	switch opts.Event {
	case "start":
		return hook.Reply(harness.BriefReply, hook.Context(briefAtStart(w), "`runner brief` shows it all.")), nil
	case "stop":
		nudge, err := prove.StopGuard(ctx, w, payload)
		return hook.Reply(harness.NudgeReply, nudge), err
	}
	return "", fault.Usage("name the event: start or stop")
}

// whereTheAgentIs follows the agent into another worktree, or into any workspace with an active intent.
// Elsewhere, as in a submodule or a temporary folder, it is only visiting.
func whereTheAgentIs(w *workspace.Workspace, dir string, open func(string) (*workspace.Workspace, error)) *workspace.Workspace {
	if !filepath.IsAbs(dir) {
		return w
	}
	root := checkout.Workspace(dir)
	if root == w.Options.Dir {
		return w
	}
	other, err := open(root)
	if err != nil {
		return w
	}
	if _, err := other.ViewActive(); err == nil || checkout.AreWorktrees(w.Options.Dir, dir) {
		return other
	}
	return w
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
