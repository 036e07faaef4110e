package app

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/verdict"
)

// ProveOptions mirror those of package runtime.
type ProveOptions struct {
	Base, Scope, Removed string
	Timeout              time.Duration
	Running              func(Run)
	Output               io.Writer
}

// Proved is the verdict on a change.
type Proved struct {
	verdict.Proof
	// Shortfall says which part is missing, if one is.
	Shortfall string
	Log       string
}

// Prove replays a change's tests against its base. It reads no record, and changes nothing but a log.
func (w *Workspace) Prove(ctx context.Context, opts ProveOptions) (*Proved, error) {
	if err := w.needDir("prove"); err != nil {
		return nil, err
	}
	w.warm()
	p, err := w.policy(w.opts.Team)
	if err != nil {
		return nil, err
	}
	newCode, err := allowsNewCode(p, opts.Scope)
	if err != nil {
		return nil, err
	}
	repo, commit, err := w.forkPoint(ctx, opts.Base)
	if err != nil {
		return nil, err
	}
	reasons, err := repo.Trailers(ctx, commit, p.Proof.Trailer)
	if err != nil {
		return nil, err
	}
	log := w.newLog("prove", opts.Running, opts.Output)
	if used, _ := afero.DirExists(w.fsys, store.Local); !used {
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
	config := w.proofConfig(p, log, opts.Timeout)
	config.Base, config.Isolated = proof.Commit(repo, commit), true
	session, err := proof.Open(ctx, config, os.Environ())
	if err != nil {
		return nil, err
	}
	defer w.closeSession(session)
	judged, err := session.Prove(ctx, newCode, text.OneLine(cmp.Or(opts.Removed, strings.Join(reasons, "; "))))
	if err != nil {
		return nil, err
	}
	return &Proved{Proof: *judged, Shortfall: judged.ExplainChange(judged.Reason, p.Proof.Trailer), Log: log.path}, nil
}

// allowsNewCode asks the scope's plan. With no scope, a change may be a feature.
func allowsNewCode(p *policy.Policy, scope string) (bool, error) {
	scope, err := choose("scope", scope, p.ScopeNames())
	if scope == "" {
		return true, err
	}
	template, err := p.PlanFor(scope, (&facts.Facts{Scope: scope}).Data())
	if err != nil {
		return false, err
	}
	return p.Plans[template.Name].NewCode, nil
}
