package runtime

import (
	"context"
	"io"
	"time"

	"example.com/runner/runtime/internal/app"
	"example.com/runner/runtime/internal/proof/verdict"
)

// ProveOptions configure [Workspace.Prove].
type ProveOptions struct {
	// Base is a ref. The change is all since HEAD left it; by default, since it left the default branch.
	Base string
	// Scope, if set, holds the change to that scope's plan: a bug's test must build on the base.
	Scope string
	// Removed is the reason for the base's tests that are now removed or skipped. By default the
	// commits' trailers give it.
	Removed string

	// Timeout, Running and Output are as in [VerifyOptions].
	Timeout time.Duration
	Running func(Run)
	Output  io.Writer
}

// Proved is the verdict on a change.
type Proved struct {
	// OK says that it is proved, or that Documents is set.
	OK bool `json:"ok"`
	// Documents says that nothing else changed, so that there is nothing to prove.
	Documents bool `json:"documents"`
	// Missing says which part of the proof is, and Note in which way a proof is less than whole.
	Missing  string    `json:"missing"`
	Note     string    `json:"note"`
	Proof    Proof     `json:"proof"`
	Failures []Failure `json:"failures"`
	// Log is the file with all that the commands printed. It is empty if none ran.
	Log string `json:"log"`
}

// Prove shows that a change's tests fail without it and pass with it. It reads no record and no
// stored evidence. It runs the repository's code in a copy, and needs [Options.Dir] and git.
func (w *Workspace) Prove(ctx context.Context, opts ProveOptions) (*Proved, error) {
	proved, err := w.app.Prove(ctx, app.ProveOptions{
		Base: opts.Base, Scope: opts.Scope, Removed: opts.Removed, Timeout: opts.Timeout, Running: runningOf(opts.Running), Output: opts.Output,
	})
	return optional(proved, func(p app.Proved) Proved {
		shown := Proved{OK: p.Reason.OK(), Documents: p.Reason == verdict.OnlyDocuments, Missing: p.Shortfall, Proof: proofOf(p.Evidence), Failures: failuresOf(p.Failures), Log: p.Log}
		if shown.OK {
			shown.Note = p.Caveat()
		}
		return shown
	}), err
}
