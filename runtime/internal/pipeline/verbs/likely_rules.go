package verbs

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/wasm/abi"
)

// likelyRules tries each rule on a change that edits the likely files and their tests. A rule is likely to
// matter if that change breaks it, if its own condition selects that change, or if the request speaks of it.
func likelyRules(p *policy.Policy, known *facts.Facts, hints []abi.Hint, scan *abi.Scan) []facts.LikelyRule {
	likely, names := []facts.LikelyRule{}, p.RuleNames()
	if len(names) == 0 || known.Request == "" {
		return likely
	}
	imagined := facts.RuleFacts{Scan: *scan}
	if plan, err := p.PlanFor(known.Scope, known.Data()); err == nil { // the step that plans reports a mistake
		imagined.Change.Kind = p.KindOfPlan(plan.Name)
	}
	for _, hint := range hints {
		imagined.Change.Files = append(imagined.Change.Files, edited(hint.Path, change.RoleCode))
		for _, test := range hint.Tests[:min(1, len(hint.Tests))] {
			imagined.Change.Files = append(imagined.Change.Files, edited(test, change.RoleTest))
		}
	}
	data := imagined.Data()
	for _, name := range names {
		rule := p.Rules[name]
		if !rule.InBrief {
			continue
		}
		applies, holds, err := p.TryRule(name, data)
		selected := applies && (rule.When != "" || rule.ReadsProof())
		// An imagined change may lack what a rule counts on, such as a first commit.
		if err == nil && (!holds || selected) || speaksOf(known.Request, name) {
			likely = append(likely, facts.LikelyRule{Name: name, Message: rule.Message, Waiver: rule.Waiver})
		}
	}
	return likely
}

func edited(path string, role change.Role) change.FileChange {
	return change.FileChange{Path: path, Status: "modified", Role: role, Added: 1, Removed: 1}
}

// speaksOf says whether a request holds the start of one of the long words in a rule's name.
func speaksOf(request, name string) bool {
	const stem = 7
	return slices.ContainsFunc(strings.Split(name, "-"), func(word string) bool {
		return len(word) >= stem && strings.Contains(strings.ToLower(request), word[:stem])
	})
}
