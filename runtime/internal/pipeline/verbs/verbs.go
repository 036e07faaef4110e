// Package verbs is what Go can do for a step. Which steps there are is the policy's business.
package verbs

import (
	"context"
	"sync"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

// Env is the inputs of one run. No verb changes them: what a verb finds out, it adds to the facts.
type Env struct {
	Policy *policy.Policy
	Now    time.Time
	// Scanner waits for the module to be compiled.
	Scanner func() (*wasm.Scanner, error)
	Busy    func(what string) (done func())
	// MarkBase returns the base of work that begins now. Without it, a plan has none.
	MarkBase func(ctx context.Context, listFiles func() (*abi.Scan, error)) (string, error)
	// History returns the latest commits. It may be nil.
	History func() []abi.Commit
	Source  afero.Fs
	Tree    abi.Tree
	Choices Choices
	// LeftOut lists, sorted, the project's files that a sparse checkout has not put on disk.
	LeftOut []string
	// Parent is nil unless the caller grants it.
	Parent neighbor.Parent
	// Exchange is nil unless the user chose a model.
	Exchange *exchange.Exchange

	// The survey is cached, since it depends on the inputs alone and several verbs need it.
	surveyed  sync.Once
	found     *abi.Survey
	surveyErr error
}

// Choices are the user's words for this run. An empty one leaves the choice to the policy.
type Choices struct {
	Space        string
	Label        string
	Depth        string
	TestStrategy string
	ProjectType  string
	Only         []string
	// Neighbors are the words of neighbors=, and Remembered is the last word that was given.
	Neighbors  []string
	Remembered facts.Consent
	// Yes approves the estimate. CanAsk says that a Question will be answered.
	Yes, CanAsk bool
	// Trial says that the run only counts its model calls, and is not to stop for a Question.
	Trial bool
	// ResumeActive says to go on with the active intent, whatever other records have its request.
	ResumeActive bool
	// Replan is nil unless the plan is to be made again.
	Replan *Replan
}

// All returns the verbs by the names that steps use.
func (e *Env) All() map[string]engine.Verb {
	return map[string]engine.Verb{
		"scan":      e.scan,
		"map":       e.drawMap,
		"graph":     configured(e.graph),
		"index":     configured(e.index),
		"locate":    e.locate,
		"dispatch":  configured(e.dispatch),
		"notes":     configured(e.notes),
		"resume":    e.active,
		"plan":      e.plan,
		"preflight": e.preflight,
		"topology":  e.topology,
		"propose":   e.propose,
		"audit":     configured(e.audit),
		"record":    e.record,
		"render":    configured(e.render),
		"merge":     configured(e.merge),
		"check":     configured(e.check),
	}
}

// configured hands a verb the configuration that the policy compiled for it.
func configured[Config any](verb func(context.Context, *engine.Call, *Config) (engine.AddFacts, error)) engine.Verb {
	return func(ctx context.Context, call *engine.Call) (engine.AddFacts, error) {
		return verb(ctx, call, call.Step.Config.(*Config))
	}
}

// mistake blames a field of the step.
func (e *Env) mistake(call *engine.Call, field, format string, args ...any) error {
	return e.Policy.Mistake([]string{"steps", call.Step.Name, field}, format, args...)
}

// fill renders one of the policy's templates, and blames it for an error.
func (e *Env) fill(template policy.Template, data facts.Data) (string, error) {
	body, err := template.Render(data)
	if err != nil {
		return "", e.Policy.Mistake([]string{"templates", template.Name}, "%v", err)
	}
	return body, nil
}
