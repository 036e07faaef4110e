package facts

import (
	"reflect"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/types"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/wasm/abi"
)

// RuleFacts are what a rule sees.
type RuleFacts struct {
	Change change.Description `json:"change"`
	// Proof is the verdict before the rules have their say.
	Proof Proved   `json:"proof"`
	Scan  abi.Scan `json:"scan"`
}

// Judgement is the verdict on a whole change. verify, finish and prove give the same one.
type Judgement struct {
	// Verdict is proved, unchanged, nothing-to-prove, waived, unproved, broken, blocked or inconclusive.
	Verdict verdict.Outcome `json:"verdict"`
	// Kind is the kind of change, such as fix or refactor.
	Kind string `json:"kind"`
	// Reason says why in a sentence, and Next what to do about a refusal.
	Reason string `json:"reason"`
	Next   string `json:"next"`
	// Review is what the reviewer should look at.
	Review []verdict.Entry `json:"review"`
	// Strength says which hunks the tests hold.
	Strength verdict.Strength `json:"strength"`
}

// Proved is the verdict with its evidence.
type Proved struct {
	// OK says that the verdict lets the change through.
	OK bool `json:"ok"`
	Judgement
	// Documents says that there is nothing to prove.
	Documents bool `json:"documents"`
	// Missing says why a change is refused and what to do, and Note in which way a proof is less than whole.
	Missing string `json:"missing"`
	Note    string `json:"note"`
	Proof   Proof  `json:"proof"`
}

var ruleShape = sync.OnceValue(func() types.Map { return shape(reflect.TypeFor[RuleFacts]()).(types.Map) })

// CompileRule type-checks one of a rule's conditions. An empty source gives nil.
func CompileRule(source string) (*Condition, error) {
	if source == "" {
		return nil, nil
	}
	program, err := compile(source, ruleShape(), expr.AsBool())
	if err != nil {
		return nil, err
	}
	return &Condition{program}, nil
}

// Data converts the facts of a rule.
func (f *RuleFacts) Data() Data {
	return Data{values: plain(reflect.ValueOf(*f), nil).(map[string]any)}
}
