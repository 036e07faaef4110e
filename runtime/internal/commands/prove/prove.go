package prove

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/workspace"
)

// Options configure [Prove].
type Options struct {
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
	Missing  string            `json:"missing"`
	Note     string            `json:"note"`
	Proof    facts.Proof       `json:"proof"`
	Failures []verdict.Failure `json:"failures"`
	// Log is the file with all that the commands printed. It is empty if none ran.
	Log string `json:"log"`
}

// Prove replays a change's tests against its base. It reads no record, and changes nothing but a log.
func Prove(ctx context.Context, w *workspace.Workspace, opts Options) (*Proved, error) {
	if err := needDir(w, "prove"); err != nil {
		return nil, err
	}
	w.Warm()
	p, err := w.LoadPolicy(w.Options.Team)
	if err != nil {
		return nil, err
	}
	newCode, err := allowsNewCode(p, opts.Scope)
	if err != nil {
		return nil, err
	}
	repo, commit, err := forkPoint(ctx, w, opts.Base)
	if err != nil {
		return nil, err
	}
	reasons, err := repo.Trailers(ctx, commit, p.Proof.Trailer)
	if err != nil {
		return nil, err
	}
	log := newLog(w, "prove", opts.Running, opts.Output)
	if used, _ := afero.DirExists(w.FS, store.Local); !used {
		// A tree that runner has never written to stays exactly as it is.
		log.open = func() (io.WriteCloser, string, error) {
			file, err := os.CreateTemp("", "runner-prove-*.log")
			if err != nil {
				return nil, "", err
			}
			return file, file.Name(), nil
		}
	}
	defer log.close()
	config := proofConfig(w, p, log, opts.Timeout)
	config.Base, config.Isolated = proof.Commit(repo, commit), true
	session, err := proof.Open(ctx, config, os.Environ())
	if err != nil {
		return nil, err
	}
	defer closeSession(w, session)
	judged, err := session.Prove(ctx, newCode, text.OneLine(cmp.Or(opts.Removed, strings.Join(reasons, "; "))))
	if err != nil {
		return nil, err
	}
	proved := &Proved{
		OK:        judged.Reason.OK(),
		Documents: judged.Reason == verdict.OnlyDocuments,
		Missing:   judged.ExplainChange(judged.Reason, p.Proof.Trailer),
		Proof:     *facts.ProofOf(&judged.Evidence),
		Failures:  shownFailures(judged.Failures),
		Log:       log.path,
	}
	if proved.OK {
		proved.Note = judged.Caveat()
	}
	return proved, nil
}

// allowsNewCode asks the scope's plan. With no scope, a change may be a feature.
func allowsNewCode(p *policy.Policy, scope string) (bool, error) {
	scope, err := fault.Choose("scope", scope, p.ScopeNames())
	if scope == "" {
		return true, err
	}
	template, err := p.PlanFor(scope, (&facts.Facts{Scope: scope}).Data())
	if err != nil {
		return false, err
	}
	return p.Plans[template.Name].NewCode, nil
}
