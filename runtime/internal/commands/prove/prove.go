package prove

import (
	"context"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/workspace"
)

// Options configure [Prove].
type Options struct {
	// Base is a ref. The change is all since HEAD left it; by default, since it left the default branch.
	Base string
	// Scope, if set, declares the kind of change that the scope's plan is for.
	Scope string
	// Removed is the reason for the code and the tests that are gone, and Waive the reason for having
	// no test. By default the commits' trailers give them.
	Removed, Waive string

	// These are as in [VerifyOptions].
	NoStrength bool
	Timeout    time.Duration
	Running    func(Run)
	Output     io.Writer
}

// Proved is the verdict on a change.
type Proved struct {
	facts.Proved
	Failures []verdict.Failure `json:"failures"`
	// Log is the file with all that the commands printed. It is empty if none ran.
	Log string `json:"log"`

	policy *policy.Policy
	data   facts.Data
	// summary and change are what the page shows.
	summary facts.Summary
	change  *change.Change
}

// Render fills in one of the policy's templates for a verdict, such as [policy.SummaryTemplate].
func Render(proved *Proved, template string) (string, error) {
	return proved.policy.Render(template, proved.data)
}

// Prove judges a change by the base's policy. It reads no record, and changes nothing but a log.
func Prove(ctx context.Context, w *workspace.Workspace, opts Options) (*Proved, error) {
	if err := needDir(w, "prove"); err != nil {
		return nil, err
	}
	w.Warm()
	repo, commit, err := forkPoint(ctx, w, opts.Base)
	if err != nil {
		return nil, err
	}
	p, err := basePolicy(ctx, w, repo, commit)
	if err != nil {
		return nil, err
	}
	plan, err := planOf(p, opts.Scope)
	if err != nil {
		return nil, err
	}
	log := newProveLog(w, opts)
	defer log.close()
	config := proofConfig(w, p, log, opts.Timeout)
	config.Base, config.Isolated = proof.Commit(repo, commit), true
	session, err := proof.Open(ctx, config, os.Environ())
	if err != nil {
		return nil, err
	}
	defer closeSession(w, session)

	declared := verdict.Declared{Kind: p.KindOfPlan(plan), By: "scope=" + opts.Scope}
	declared.Removed, declared.Waiver = text.OneLine(opts.Removed), text.OneLine(opts.Waive)
	kind := session.Judge().Kind(declared)
	checks, failures, err := checkAll(ctx, session, required(p, session.Judge(), kind, plan))
	if err != nil {
		return nil, err
	}
	v := session.Conclude(kind, checks)
	if p.Strength.Enabled && !opts.NoStrength && v.Measurable() {
		if err := session.Measure(ctx, v, nil); err != nil {
			return nil, err
		}
		v = session.Conclude(kind, checks)
	}
	if err := applyRules(session, v, p); err != nil {
		return nil, err
	}
	proved := &Proved{Proved: provedOf(p, v), Failures: shownFailures(failures), Log: log.path, policy: p}
	summary := summarize(p, v, nil)
	summary.Failures, summary.Folder = failures, repo.Prefix()
	known := w.PathFacts(p)
	proved.data = known.Data().WithSummary(summary)
	proved.summary, proved.change = summary, session.Judge().Change
	return proved, nil
}

// checkAll makes each check that no earlier one answers for.
func checkAll(ctx context.Context, session *proof.Session, tasks []verdict.Task) ([]verdict.Checked, []verdict.Failure, error) {
	for _, task := range tasks {
		if !task.Goal().Tests {
			if err := session.RunAhead(ctx, task.Command); err != nil {
				return nil, nil, err
			}
		}
	}
	var checks []verdict.Checked
	var failures []verdict.Failure
	for _, task := range tasks {
		if answered(checks, task) {
			continue
		}
		result, err := session.Check(ctx, task)
		if err != nil {
			return nil, nil, err
		}
		checks = append(checks, checkedOf(task, result))
		for _, failure := range failuresOf(task, result) {
			if !slices.ContainsFunc(failures, func(other verdict.Failure) bool { return other.Name == failure.Name }) {
				failures = append(failures, failure)
			}
		}
	}
	return checks, failures, nil
}

// failuresOf shows a gate's own output, unless the base fails in the same way.
func failuresOf(task verdict.Task, result *verdict.Result) []verdict.Failure {
	old := len(result.NewFindings) == 0 && result.OldFindings+len(result.OldFailures) > 0
	if task.Goal().Tests || result.Exit == 0 || old {
		return result.Failures
	}
	return []verdict.Failure{{Name: task.Command.Run, Message: result.Output}}
}

// newProveLog leaves a tree that runner has never written to exactly as it is.
func newProveLog(w *workspace.Workspace, opts Options) *commandLog {
	log := newLog(w, "prove", opts.Running, opts.Output)
	if used, _ := afero.DirExists(w.FS, store.Local); !used {
		log.open = func() (io.WriteCloser, string, error) {
			file, err := os.CreateTemp("", "runner-prove-*.log")
			if err != nil {
				return nil, "", err
			}
			return file, file.Name(), nil
		}
	}
	return log
}

// planOf names a scope's plan. With no scope it is empty.
func planOf(p *policy.Policy, scope string) (string, error) {
	scope, err := fault.Choose("scope", scope, p.ScopeNames())
	if scope == "" {
		return "", err
	}
	template, err := p.PlanFor(scope, (&facts.Facts{Scope: scope}).Data())
	if err != nil {
		return "", err
	}
	return template.Name, nil
}
