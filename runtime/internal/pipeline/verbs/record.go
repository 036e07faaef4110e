package verbs

import (
	"context"

	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/wasm/abi"
)

// record resumes the intent that the run is about, or creates it.
func (e *Env) record(_ context.Context, call *engine.Call) (engine.AddFacts, error) {
	space, err := record.OpenSpace(call.Files, e.Choices.Space, e.Now, call.Notice)
	if err != nil {
		return nil, err
	}
	slug := record.Slug(e.Choices.Label, call.Facts.Request, call.Facts.Scope, e.Policy.Label)
	var intent *record.Record
	if e.Choices.ResumeActive {
		intent, err = space.Active()
	} else {
		intent, err = space.Resumable(call.Facts.Scope, call.Facts.Request, slug)
	}
	if err != nil {
		return nil, err
	}
	created := intent == nil
	if created {
		intent, err = e.create(call, space, slug)
	} else {
		err = e.resume(call, intent)
	}
	if err != nil {
		return nil, err
	}
	space.Activate(intent)
	described := intent.Facts()
	described.Created = created
	return func(f *facts.Facts) {
		f.Intent = described
		if described.TypeFromUser {
			f.ProjectType = described.ProjectType
		}
	}, nil
}

// active adds the active intent, if there is one, and changes nothing.
func (e *Env) active(_ context.Context, call *engine.Call) (engine.AddFacts, error) {
	space, err := record.OpenSpace(call.Files, e.Choices.Space, e.Now, call.Notice)
	if err != nil {
		return nil, err
	}
	intent, err := space.Active()
	if intent == nil {
		return nil, err
	}
	described, request := intent.Facts(), intent.Request()
	return func(f *facts.Facts) { f.Intent, f.Request, f.Scope = described, request, described.Scope }, nil
}

func (e *Env) create(call *engine.Call, space *record.Space, slug string) (*record.Record, error) {
	known := call.Facts
	plan, err := record.PlanFor(e.Policy, known)
	if err != nil {
		return nil, err
	}
	scope := e.Policy.Scopes[known.Scope]
	if known.Scan.ProjectType == abi.Greenfield && e.Choices.ProjectType == abi.Brownfield {
		call.Notice("the scan found no code; the record says brownfield because you did")
	} else if known.ProjectType == abi.Greenfield && e.Choices.ProjectType == "" && scope.ExistingCode {
		call.Notice("scope %s is for existing code, and the scan found none; if it is wrong, add project-type=brownfield", known.Scope)
	}
	return space.Create(record.Intent{
		Slug: slug, Request: known.Request, ScopeName: known.Scope, Scope: scope, Plan: plan, Scan: &known.Scan,
		Depth: e.Choices.Depth, TestStrategy: e.Choices.TestStrategy, ProjectType: e.Choices.ProjectType,
	})
}

func (e *Env) resume(call *engine.Call, intent *record.Record) error {
	if err := intent.Writable(); err != nil {
		return err
	}
	intent.SetLevels(e.Choices.Depth, e.Choices.TestStrategy)
	if asked, recorded := e.Choices.ProjectType, intent.Facts().ProjectType; asked != "" && asked != recorded {
		call.Notice("%s was resumed and stays %s; to change that, run `runner reclassify %s`", intent.Name, recorded, asked)
	}
	return intent.Save()
}
