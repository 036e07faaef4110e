// Package apply has the commands that run the policy's steps: apply, map, check and propose.
package apply

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/pipeline/verbs"
	"example.com/runner/runtime/internal/proof/setup"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// Options say what work to get ready for. With no request, scope or label, the active intent
// is resumed. Names are taken in any letter case.
type Options struct {
	Request string
	Scope   string
	// DefaultScope is used when Scope is empty, ahead of the policy's and AI-DLC's settings.
	DefaultScope string
	// Label names the record; by default the request's telling words do.
	Label string
	// Depth and TestStrategy are Minimal, Standard or Comprehensive; by default the scope's.
	Depth        string
	TestStrategy string
	// ProjectType is greenfield or brownfield; by default the scan decides.
	ProjectType string
	// Local has git ignore all that runner writes, in this clone and from now on.
	Local bool
	job.MapOptions

	// AskRequest, if set, is called for a missing request once everything else is known to be right.
	AskRequest func() (string, error)
	// AskScope, if set, is called when Scope is empty and the request's words suggest another than
	// the default. It says whether to take the suggestion. Without it, the suggestion is a notice.
	AskScope func(suggested, standing string, words []string) (bool, error)
}

// Apply runs the policy's steps for a piece of work. A running intent with the same request and
// scope is resumed; anything else gets a new record.
func Apply(ctx context.Context, w *workspace.Workspace, opts Options) (*job.Result, error) {
	j, err := newJob(w, opts)
	if err != nil {
		return nil, err
	}
	w.Warm()
	if j.Policy, err = policyFor(ctx, w, j); err != nil {
		return nil, err
	}
	if !j.Choices.ResumeActive {
		if err := describeWork(ctx, w, j, opts); err != nil {
			return nil, err
		}
	}
	if opts.Local {
		if err := becomeLocal(ctx, w, j); err != nil {
			return nil, err
		}
	}
	if warning := j.Policy.NoPlanNamed(j.Facts.Scope); warning != "" && !j.Choices.ResumeActive {
		w.Options.Notice(warning)
	}
	result, err := job.RunApproved(ctx, w, j, opts.MapOptions)
	if err == nil {
		noticeTrackedViews(ctx, w)
		noticeUnknownScope(w, j.Policy, j.Facts.Scope)
		err = refreshResumedPlan(ctx, w, j.Policy, result)
	}
	if result != nil {
		result.SetupDue = setupDue(w, j.Policy, result)
	}
	return result, err
}

// refreshResumedPlan compares the plan of an intent that was resumed with the working tree.
func refreshResumedPlan(ctx context.Context, w *workspace.Workspace, p *policy.Policy, result *job.Result) (err error) {
	resumed := result.Intent != nil && !result.Intent.Created
	if !resumed || result.Plan == nil || result.DryRun {
		return nil
	}
	if result.Scan != nil {
		tasks.NoticeDrift(w, p, result.Scan, result.Plan)
	}
	result.Plan, err = tasks.CurrentPlan(ctx, w, p, result.Intent.Dir)
	return err
}

// newJob checks the options, before anything slow is done.
func newJob(w *workspace.Workspace, opts Options) (*job.Job, error) {
	j, err := job.New(w, "apply", opts.MapOptions)
	if err != nil {
		return nil, err
	}
	if err := opts.choose(&j.Choices, w.Options.Space); err != nil {
		return nil, err
	}
	j.Facts.ProjectType = j.Choices.ProjectType
	if j.Facts.Request, err = request.Clean(opts.Request); err != nil {
		return nil, err
	}
	j.Choices.ResumeActive = j.Facts.Request == "" && opts.Scope == "" && opts.Label == ""
	if j.Choices.ResumeActive {
		// Asked before the lock too, so that a folder with no work is left without a trace.
		if _, err := w.ViewActive(); err != nil {
			return nil, err
		}
		j.Locked = func(files *store.Overlay) error { return job.TakeActive(w, files, j) }
	}
	return j, nil
}

// policyFor takes the teams of the request's likely files, and those of the intent that it resumes.
func policyFor(ctx context.Context, w *workspace.Workspace, j *job.Job) (*policy.Policy, error) {
	teams := []string{w.Options.Team}
	if len(w.Teams()) > 0 {
		if active, err := w.ViewActive(); err == nil && (j.Choices.ResumeActive || active.Request() == j.Facts.Request) {
			teams = w.ActiveTeams()
		}
	}
	return job.PolicyForRequest(ctx, w, teams, j.Facts.Request)
}

func describeWork(ctx context.Context, w *workspace.Workspace, j *job.Job, opts Options) (err error) {
	if j.Facts.Scope, err = chooseScope(w, j.Policy, opts); err != nil {
		return err
	}
	if j.Facts.Request == "" && opts.AskRequest != nil {
		answer, err := opts.AskRequest()
		if err != nil {
			return err
		}
		if j.Facts.Request, err = request.Clean(answer); err != nil {
			return err
		}
		if j.Policy, err = policyFor(ctx, w, j); err != nil {
			return err
		}
	}
	if opts.Scope == "" {
		return suggestScope(w, j, opts)
	}
	return nil
}

func suggestScope(w *workspace.Workspace, j *job.Job, opts Options) error {
	keywords := map[string][]string{}
	for _, name := range j.Policy.ScopeNames() {
		keywords[name] = j.Policy.Scopes[name].Keywords
	}
	suggested, words := request.SuggestScope(j.Facts.Request, keywords, &j.Policy.Work)
	if suggested == "" || suggested == j.Facts.Scope {
		return nil
	}
	// A change of words gets one task in any scope, so it is not worth a question.
	if opts.AskScope == nil || request.Classify(j.Facts.Request, nil, new(abi.Scan), &j.Policy.Work).Prose {
		w.Noticef("the scope is %s, but the request reads like scope=%s (%s); to switch, run `runner intent rescope %[2]s`",
			j.Facts.Scope, suggested, text.OneLine(strings.Join(words, ", ")))
		return nil
	}
	agreed, err := opts.AskScope(suggested, j.Facts.Scope, words)
	if agreed {
		j.Facts.Scope = suggested
	}
	return err
}

func (opts Options) choose(choices *verbs.Choices, space string) error {
	var depthErr, strategyErr, typeErr error
	choices.Space, choices.Label = space, opts.Label
	choices.Depth, depthErr = fault.Choose("depth", opts.Depth, policy.Levels)
	choices.TestStrategy, strategyErr = fault.Choose("test-strategy", opts.TestStrategy, policy.Levels)
	choices.ProjectType, typeErr = fault.Choose("project-type", opts.ProjectType, []string{abi.Greenfield, abi.Brownfield})
	return cmp.Or(depthErr, strategyErr, typeErr, record.CheckLabel(opts.Label), record.CheckSpace(space))
}

// chooseScope takes the first that is given. An unknown one is an error, never a reason to go on looking.
func chooseScope(w *workspace.Workspace, p *policy.Policy, opts Options) (string, error) {
	switch {
	case opts.Scope != "":
		return fault.Choose("scope", opts.Scope, p.ScopeNames())
	case opts.DefaultScope != "":
		return fault.Choose("default scope (AWS_AIDLC_DEFAULT_SCOPE)", opts.DefaultScope, p.ScopeNames())
	case p.IsSet("defaultScope"):
		return p.DefaultScope, nil
	}
	for _, name := range []string{"aidlc.settings.local.json", "aidlc.settings.json"} {
		data, err := w.ReadFile(name)
		if err != nil {
			return "", err
		}
		var settings struct {
			Flags struct{ DefaultScope string }
		}
		if strings.TrimSpace(text.Decode(data)) == "" {
			continue
		}
		if err := text.ReadJSON(data, &settings); err != nil {
			return "", fault.Usage("%s: %v; fix the file or give scope=NAME", name, err)
		}
		if scope := settings.Flags.DefaultScope; scope != "" {
			return fault.Choose(fmt.Sprintf("default scope (%s)", name), scope, p.ScopeNames())
		}
	}
	return p.DefaultScope, nil
}

// setupDue reports whether some step that the plan's commands need has not been run in this copy of the
// workspace. Unless the run was dry, it notes the answer for `runner next`.
func setupDue(w *workspace.Workspace, p *policy.Policy, result *job.Result) bool {
	if result.Scan == nil || result.Plan == nil {
		return false
	}
	var commands []testrun.Command
	for _, task := range result.Plan.Tasks {
		commands = append(commands, task.Command)
	}
	commands = setup.WithSuites(result.Scan, &p.Testing, p.Proof.Suite, commands)
	state := setup.ReadState(w.FS)
	due := slices.ContainsFunc(setup.For(result.Scan, commands).Steps, state.Lacks)
	if due != state.Due && !result.DryRun {
		state.Due = due
		_ = state.Save(w.FS) // without the note, next only goes straight to the task
	}
	return due
}
