package prove

import (
	"slices"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/verdict"
)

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
}

func judgementOf(p *policy.Policy, v *verdict.Verdict) Judgement {
	words := v.Explain(&p.Proof.Rules)
	return Judgement{Verdict: v.Outcome, Kind: v.Kind.Name, Reason: words.Why, Next: words.Next, Review: v.Review}
}

// declaredBy returns the kind of change that work by a plan declares.
func declaredBy(p *policy.Policy, plan, by string) verdict.Declared {
	redFirst := false
	for _, task := range p.Plans[plan].Tasks {
		redFirst = redFirst || task.Enabled && task.RedFirst
	}
	return verdict.Declared{Kind: p.Proof.KindOfPlan(plan, redFirst, p.Plans[plan].NewCode), By: by}
}

// required lists the checks of a change. plan is the one that the work declares, if any.
func required(p *policy.Policy, judge *verdict.Judge, kind verdict.Kind, plan string) []verdict.Task {
	plans := kind.Plans
	if kind.By != "" && plan != "" && !slices.Contains(plans, plan) {
		plans = append([]string{plan}, plans...)
	}
	return judge.Required(kind, p.Gates(plans))
}

func answered(checks []verdict.Checked, task verdict.Task) bool {
	return slices.ContainsFunc(checks, func(c verdict.Checked) bool { return c.Answers(task) })
}

func checkedOf(task verdict.Task, result *verdict.Result) verdict.Checked {
	return verdict.Checked{Command: task.Command, Goal: task.Goal(), Evidence: &result.Evidence, Outcome: result.Outcome}
}
