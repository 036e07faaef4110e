package verbs

import (
	"cmp"
	"context"
	"slices"

	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/wasm/abi"
)

func (e *Env) scan(ctx context.Context, call *engine.Call) (engine.AddFacts, error) {
	found, err := e.survey(ctx, call)
	if err != nil {
		return nil, err
	}
	for _, warning := range found.Scan.Warnings {
		call.Notice("%s:%d: %s", warning.Path, max(warning.Line, 1), warning.Message)
	}
	return func(f *facts.Facts) {
		f.Scan = found.Scan
		f.Scan.Files = nil // facts are printed, and only a new plan needs this list
		f.ProjectType = cmp.Or(f.ProjectType, found.Scan.ProjectType)
	}, nil
}

// survey asks the scanner, once, for all that the run's steps will want of it.
func (e *Env) survey(ctx context.Context, call *engine.Call) (*abi.Survey, error) {
	e.surveyed.Do(func() {
		req := abi.SurveyRequest{Tree: e.Tree, Outlook: e.uses(call, "preflight"), Files: e.surveyLists(call)}
		if e.uses(call, "map") {
			if req.Map, e.surveyErr = e.mapRequest(call); e.surveyErr != nil {
				return
			}
		}
		if e.uses(call, "locate") {
			req.Locate = e.queries(call)
			req.Context = e.contextOptions(call)
		}
		scanner, err := e.Scanner()
		if e.surveyErr = err; err == nil {
			defer e.Busy("Scanning")()
			e.found, e.surveyErr = scanner.Survey(ctx, e.Source, req)
		}
	})
	return e.found, e.surveyErr
}

// surveyLists says whether the survey lists the files for a plan. Without a map, it skips other files than a scan does.
func (e *Env) surveyLists(call *engine.Call) bool { return e.uses(call, "plan") && e.uses(call, "map") }

// listFiles returns a scan with the tree's files, and spares a second walk where it can.
func (e *Env) listFiles(ctx context.Context, call *engine.Call) (*abi.Scan, error) {
	if e.surveyLists(call) {
		found, err := e.survey(ctx, call)
		if err != nil {
			return nil, err
		}
		return &found.Scan, nil
	}
	scanner, err := e.Scanner()
	if err != nil {
		return nil, err
	}
	return scanner.Scan(ctx, e.Source, abi.ScanRequest{Tree: e.Tree, Files: true})
}

// uses says whether a step of this run has the verb.
func (e *Env) uses(call *engine.Call, verb string) bool {
	for _, step := range e.Policy.Steps {
		if step.Verb == verb && step.Enabled && slices.Contains(step.On, call.Facts.Command) {
			return true
		}
	}
	return false
}
