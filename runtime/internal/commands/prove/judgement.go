package prove

import (
	"slices"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/verdict"
)

func judgementOf(p *policy.Policy, v *verdict.Verdict) facts.Judgement {
	words := v.Explain(&p.Proof.Rules)
	return facts.Judgement{Verdict: v.Outcome, Kind: v.Kind.Name, Reason: words.Why, Next: words.Next, Review: v.Review, Strength: v.Strength}
}

func provedOf(p *policy.Policy, v *verdict.Verdict) facts.Proved {
	proved := facts.Proved{OK: v.Outcome.OK(), Judgement: judgementOf(p, v), Proof: *facts.ProofOf(&v.Evidence)}
	proved.Documents = v.Outcome == verdict.NothingToProve
	if proved.OK {
		proved.Note = v.Evidence.Caveat()
	} else {
		proved.Missing = v.Explain(&p.Proof.Rules).String()
	}
	return proved
}

// applyRules lets the rules of some policies have their say on a verdict.
func applyRules(session *proof.Session, v *verdict.Verdict, policies ...*policy.Policy) error {
	changed := session.Judge().Change
	known := &facts.RuleFacts{Change: changed.Describe(v.Kind.Name), Proof: provedOf(policies[0], v), Scan: *session.Scanned()}
	trailer := func(key string) string { return session.Redact(changed.Trailer(key)) }
	var all []verdict.Breach
	for _, p := range policies {
		breaches, err := p.Breaches(p.RuleNames(), known, trailer)
		if err != nil {
			return err
		}
		all = append(all, slices.DeleteFunc(breaches, func(b verdict.Breach) bool { return slices.Contains(all, b) })...)
	}
	v.AddBreaches(all)
	return nil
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
