package job

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/model/dispatch"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/verbs"
	"example.com/runner/runtime/internal/workspace"
)

// Approval answers an [Estimate].
type Approval struct {
	// Neighbors names the siblings to scan, if the estimate offered any.
	Neighbors []string
	// Only, if set, narrows the map to these folders.
	Only []string
}

// RunApproved runs a job, and runs it again if it stops for a question. Nothing is locked or
// written while the user thinks.
func RunApproved(ctx context.Context, w *workspace.Workspace, j *Job, opts MapOptions) (*Result, error) {
	j.Choices.Yes, j.Choices.CanAsk = opts.Yes, opts.Approve != nil && !opts.DryRun
	chooseNeighbors(w, j, opts.Neighbors)
	backend, err := chooseModel(w, j, opts.ModelOptions)
	if err != nil {
		return nil, err
	}
	if j.exchange != nil {
		return runWithModel(ctx, w, j, backend, opts)
	}
	result, err := Run(ctx, w, j)
	question, asked := errors.AsType[*verbs.Question](err)
	if !asked {
		return result, err
	}
	if err := approve(w, j, opts, question.Estimate); err != nil {
		return nil, err
	}
	return Run(ctx, w, j)
}

// chooseNeighbors gives the job the names that the user typed, and the last choice.
func chooseNeighbors(w *workspace.Workspace, j *Job, names []string) {
	for _, name := range names {
		name = strings.TrimPrefix(strings.TrimRight(filepath.ToSlash(strings.TrimSpace(name)), "/"), "../")
		if lower := strings.ToLower(name); lower == verbs.NoNeighbors || lower == verbs.ReferencedNeighbors {
			name = lower
		}
		j.Choices.Neighbors = append(j.Choices.Neighbors, name)
	}
	if data, err := os.ReadFile(w.Options.ChoiceFile); err == nil && text.ReadJSON(data, &j.Choices.Remembered) != nil {
		j.Choices.Remembered = facts.Consent{} // a damaged choice is none
	}
}

// runWithModel counts the calls first, and makes them only once they are approved.
func runWithModel(
	ctx context.Context,
	w *workspace.Workspace,
	j *Job,
	backend dispatch.Dispatcher,
	opts MapOptions,
) (*Result, error) {
	trial, err := trialRun(ctx, w, j)
	if err != nil || j.DryRun {
		return trial, err
	}
	// A harness is the caller itself, so nothing leaves by our hand.
	switch estimate := *trial.Estimate; {
	case len(estimate.Siblings) == 0 && (estimate.ModelCalls == 0 || backend == nil):
	case opts.Yes:
		w.Noticef("about to make %s", text.Count(estimate.ModelCalls, "model call"))
	case opts.Approve == nil:
		return &Result{Estimate: &estimate, Steps: []engine.Outcome{}, Changes: []store.Change{}}, ErrWaiting
	default:
		if err := approve(w, j, opts, estimate); err != nil {
			return nil, err
		}
	}
	result, err := converse(ctx, w, j, backend, opts.ModelOptions)
	if result != nil {
		result.Estimate = trial.Estimate
	}
	return result, err
}

// trialRun runs the job without writing, to count the calls that have no reply yet.
func trialRun(ctx context.Context, w *workspace.Workspace, j *Job) (*Result, error) {
	trial := *j
	trial.DryRun, trial.quiet, trial.Choices.Trial = true, !j.DryRun, true
	result, err := Run(ctx, w, &trial)
	if err != nil {
		return nil, err
	}
	open, later := j.exchange.Take()
	estimate := result.Estimate
	estimate.ModelCalls, estimate.PromptTokens = len(open)+later, exchange.Tokens(open...)
	for i, sibling := range estimate.Siblings {
		if sibling.Evidence != "" {
			estimate.ModelCalls += 1 + max(0, 1-i) // one each, and one for them all
		}
	}
	return result, nil
}

// approve asks the user, and makes the answer the job's choices.
func approve(w *workspace.Workspace, j *Job, opts MapOptions, estimate facts.Estimate) error {
	approval, err := opts.Approve(estimate)
	if err != nil {
		return err
	}
	if j.Choices.CanAsk = false; len(estimate.Siblings) > 0 {
		if j.Choices.Neighbors = slices.Clone(approval.Neighbors); len(approval.Neighbors) == 0 {
			j.Choices.Neighbors = []string{verbs.NoNeighbors}
		}
	}
	if len(approval.Only) > 0 {
		j.Choices.Only, err = folders(w, approval.Only)
	}
	return err
}

func remember(w *workspace.Workspace, consent facts.Consent) {
	if w.Options.ChoiceFile == "" {
		return
	}
	dir, name := filepath.Split(w.Options.ChoiceFile)
	data, err := text.JSON(consent)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		err = store.Replace(afero.NewBasePathFs(afero.NewOsFs(), dir), name, data)
	}
	if err != nil {
		w.Noticef("your choice of neighbours holds for this run only: %v", err)
	}
}
