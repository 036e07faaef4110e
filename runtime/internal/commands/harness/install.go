// Package harness has the commands that plug runner into an agent harness: install and hook.
package harness

import (
	"context"
	"strings"

	"example.com/runner/runtime/internal/agent/install"
	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
)

// InstallOptions configure [Install].
type InstallOptions struct {
	// Harness is "claude", "codex", "copilot", "cursor", "gemini", "kiro" or "opencode", or else [GitHub].
	Harness string
	// Remove takes out what an installation added.
	Remove bool
	// DryRun writes nothing.
	DryRun bool
	// Approve, if set, sees the changes before any is made, with no lock held, and may decline them.
	Approve func(changes []store.Change) (bool, error)
	// Guard adds the stop hook too or, with Remove, takes out that alone.
	Guard bool
	// Source is the git URL from which the workflow builds runner.
	Source string
}

// Installed is the result of [Install].
type Installed struct {
	Harness string `json:"harness"`
	// Changes carry their diffs, and Written says that they were made.
	Changes []store.Change `json:"changes"`
	Written bool           `json:"written"`
	Kept    []install.Kept `json:"kept"`
	// FirstUse says what the harness still needs from its user, once files were added.
	FirstUse string `json:"firstUse,omitempty"`
	// Limits say where the hooks that were added cannot act.
	Limits []string `json:"limits,omitempty"`
}

// Install adds runner to a harness's project files: the project-init skill, the MCP server and
// a hook that prints the brief. It reads no policy for that. For [GitHub], it writes a workflow that runs prove.
func Install(ctx context.Context, w *workspace.Workspace, opts InstallOptions) (*Installed, error) {
	name, harness, err := chooseTarget(ctx, w, opts)
	if err != nil {
		return nil, err
	}
	plan, err := harness.Prepare(w.FS, install.Options{Remove: opts.Remove, Guard: opts.Guard})
	if err != nil {
		return nil, err
	}
	result := &Installed{Harness: name, Changes: plan.Changes, Kept: plan.Kept}
	if opts.DryRun || len(plan.Changes) == 0 {
		return result, nil
	}
	if opts.Approve != nil {
		if approved, err := opts.Approve(plan.Changes); err != nil || !approved {
			return result, err
		}
	}
	_, release, err := w.BeginWriting(ctx, policy.Builtin(), w.FS)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := w.StayLocal(ctx, store.Paths(plan.Changes)...); err != nil {
		return nil, err
	}
	if err := plan.Write(w.FS); err != nil {
		return nil, err
	}
	result.Written = true
	if !opts.Remove {
		result.FirstUse, result.Limits = harness.FirstUse, harness.Limits(opts.Guard)
	}
	return result, nil
}

func chooseTarget(ctx context.Context, w *workspace.Workspace, opts InstallOptions) (string, install.Harness, error) {
	name, err := fault.Choose("harness", opts.Harness, append(install.Names(), GitHub))
	switch {
	case err != nil:
		return "", install.Harness{}, err
	case name == GitHub:
		workflow, err := githubWorkflow(ctx, w, opts)
		return name, workflow, err
	case opts.Source != "":
		return "", install.Harness{}, fault.Usage("source= is for `runner install github`; leave it out for a harness")
	}
	return chooseHarness(name)
}

func chooseHarness(typed string) (string, install.Harness, error) {
	name, err := fault.Choose("harness", typed, install.Names())
	if name == "" && err == nil {
		err = fault.Usage("name a harness: %s", strings.Join(install.Names(), ", "))
	}
	return name, install.Named(name), err
}
