package harness

import (
	"context"

	"example.com/runner/runtime/internal/agent/install"
	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// GitHub is the name by which [Install] writes a workflow, and no harness's files.
const GitHub = "github"

func githubWorkflow(ctx context.Context, w *workspace.Workspace, opts InstallOptions) (install.Harness, error) {
	if opts.Guard {
		return install.Harness{}, fault.Usage("--guard is for an agent harness; leave it out for github")
	}
	if opts.Remove {
		return install.GitHub(&abi.Scan{}, "", nil)
	}
	if err := requireTop(ctx, w); err != nil {
		return install.Harness{}, err
	}
	p, scanner, err := w.Prepare()
	if err != nil {
		return install.Harness{}, err
	}
	scan, err := scanner.Scan(ctx, w.FS, abi.ScanRequest{Tree: w.Tree(p)})
	if err != nil {
		return install.Harness{}, err
	}
	installed, err := store.ReadLocal(w.FS, install.WorkflowPath)
	if err != nil {
		return install.Harness{}, err
	}
	return install.GitHub(scan, opts.Source, installed)
}

func requireTop(ctx context.Context, w *workspace.Workspace) error {
	if w.Options.Dir == "" {
		return nil
	}
	repo, err := git.Open(ctx, w.Options.Dir)
	if repo == nil || repo.Prefix() == "" {
		return err
	}
	return fault.Usage("GitHub reads workflows only at the top of a repository; run this in %s", repo.Top())
}
