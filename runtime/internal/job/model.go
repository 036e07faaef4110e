package job

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/model/dispatch"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/workspace"
)

// ErrWaiting says that a run waits for approval of [Result.Estimate], or for replies to [ModelUse.Open].
// It comes with a result.
var ErrWaiting = errors.New("waiting for approval or for replies")

// ModelOptions choose a model. With the zero value there is none.
type ModelOptions struct {
	// LLM is none, harness, claude, anthropic, openai or command. The last four read their own
	// variables from the environment, and reach beyond the workspace.
	LLM string
	// Model is the back end's name for one, and Command the program of the back end of that name.
	Model   string
	Command string
	// Dispatcher, if set, is used in place of LLM.
	Dispatcher dispatch.Dispatcher

	// Jobs, MaxCalls and MaxTokens bound the run, and Timeout one call. By default the policy does.
	Jobs, MaxCalls, MaxTokens int
	Timeout                   time.Duration
	// Progress hears of each call that has ended.
	Progress func(message string)
}

// ModelUse is what a model did in a run.
type ModelUse struct {
	exchange.Usage
	// Kept counts its claims that stand, and Dropped those whose file or symbol does not exist.
	Kept    int `json:"kept"`
	Dropped int `json:"dropped"`
	// Open are the requests that wait for a harness.
	Open []exchange.Open `json:"open"`
}

// chooseModel gives the job an exchange, and returns the back end. A harness has none.
func chooseModel(w *workspace.Workspace, j *Job, opts ModelOptions) (dispatch.Dispatcher, error) {
	llm, err := fault.Choose("llm", opts.LLM, append([]string{"none", "harness"}, dispatch.Names...))
	backend := opts.Dispatcher
	switch {
	case err != nil:
		return nil, err
	case opts.Jobs < 0 || opts.MaxCalls < 0 || opts.MaxTokens < 0 || opts.Timeout < 0:
		return nil, fault.Usage("jobs=, max-calls=, max-tokens= and llm-timeout= cannot be negative")
	case backend != nil || llm == "harness":
	case llm == "" || llm == "none":
		return nil, nil
	default:
		if backend, err = dispatch.New(
			dispatch.Config{Backend: llm, Model: opts.Model, Command: opts.Command, Effort: j.Policy.Model.Effort},
		); err != nil {
			return nil, err
		}
	}
	j.exchange, j.Facts.Model.On = exchange.New(w.FS, strings.Join([]string{llm, opts.Model, opts.Command}, "\x00")), true
	return backend, nil
}

// converse runs the steps, has what they ask answered, and runs them again until they ask nothing.
// With no back end, the answering is left to the caller.
func converse(
	ctx context.Context,
	w *workspace.Workspace,
	j *Job,
	backend dispatch.Dispatcher,
	opts ModelOptions,
) (*Result, error) {
	rules := j.Policy.Model
	limits := exchange.Limits{
		Jobs: cmp.Or(
			opts.Jobs,
			rules.Jobs,
		),
		Calls:    cmp.Or(opts.MaxCalls, rules.Calls),
		Tokens:   cmp.Or(opts.MaxTokens, rules.Tokens),
		Thinking: rules.ThinkingTokens,
		Time:     cmp.Or(opts.Timeout, time.Duration(rules.Seconds)*time.Second),
	}
	if opts.Progress == nil {
		opts.Progress = func(string) {}
	}
	defer j.exchange.Tidy(backend != nil)
	var earlier *Result
	for {
		result, err := Run(ctx, w, j)
		if result == nil {
			return earlier, err
		}
		result.follow(earlier)
		earlier, result.Model.Usage = result, j.exchange.Usage()
		open, _ := j.exchange.Take()
		if err = cmp.Or(err, j.exchange.Post(open)); err != nil || len(open) == 0 {
			return result, err
		}
		if backend == nil {
			result.Model.Open = open
			return result, ErrWaiting
		}
		if limits.Jobs == 1 && len(open) > 1 {
			noticeOnce(w, j, "with one job the calls are made one after another, which is slower")
		}
		if err := j.exchange.Answer(ctx, backend, open, limits, opts.Progress); err != nil {
			result.Model.Usage = j.exchange.Usage()
			return result, err
		}
	}
}
