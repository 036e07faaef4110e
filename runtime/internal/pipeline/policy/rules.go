package policy

import (
	"regexp"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/verdict"
)

// Rule mirrors #Rule.
type Rule struct {
	Enabled  bool   `json:"enabled"`
	When     string `json:"when"`
	That     string `json:"that"`
	Message  string `json:"message"`
	Waiver   string `json:"waiver"`
	Severity string `json:"severity"`
	InBrief  bool   `json:"inBrief"`
}

var (
	quoted     = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`)
	namesProof = regexp.MustCompile(`(^|[^.\w])proof\b`)
	// The name may be in quotes, as in change["dependencies"].
	namesDependencies = regexp.MustCompile(`\bchange\W+dependencies\b`)
)

// ReadsProof says whether the rule can be judged only once the tests have run.
func (r Rule) ReadsProof() bool {
	return namesProof.MatchString(quoted.ReplaceAllString(r.When+" "+r.That, ""))
}

// RuleNames lists the rules that are enabled, sorted.
func (p *Policy) RuleNames() []string {
	var enabled []string
	for _, name := range names(p.Rules) {
		if p.Rules[name].Enabled {
			enabled = append(enabled, name)
		}
	}
	return enabled
}

func (p *Policy) validateRules() error {
	for _, name := range p.RuleNames() {
		if _, err := facts.CompileRule(p.Rules[name].When); err != nil {
			return p.Mistake([]string{"rules", name, "when"}, "%v", err)
		}
		if _, err := facts.CompileRule(p.Rules[name].That); err != nil {
			return p.Mistake([]string{"rules", name, "that"}, "%v", err)
		}
	}
	return nil
}

// TryRule says whether a rule applies to a change and, if so, whether it holds.
func (p *Policy) TryRule(name string, data facts.Data) (applies, holds bool, err error) {
	if applies, err = p.evaluateRule(name, "when", p.Rules[name].When, data); !applies || err != nil {
		return false, true, err
	}
	holds, err = p.evaluateRule(name, "that", p.Rules[name].That, data)
	return true, holds, err
}

func (p *Policy) evaluateRule(name, field, source string, data facts.Data) (bool, error) {
	if watch := p.Watched("rules", name, field); watch != nil {
		defer watch()()
	}
	condition, err := facts.CompileRule(source)
	holds := false
	if err == nil {
		holds, err = condition.Holds(data)
	}
	if err != nil {
		return false, p.Mistake([]string{"rules", name, field}, "%v", err)
	}
	return holds, nil
}

// Breaches returns those of the named rules that a change breaks. trailer gives a trailer's value in its commits.
func (p *Policy) Breaches(rules []string, known *facts.RuleFacts, trailer func(key string) string) ([]verdict.Breach, error) {
	if len(rules) == 0 {
		return nil, nil
	}
	var breaches []verdict.Breach
	data := known.Data()
	for _, name := range rules {
		applies, holds, err := p.TryRule(name, data)
		if err != nil {
			return nil, err
		}
		rule := p.Rules[name]
		needsDependencies := namesDependencies.MatchString(rule.When) || applies && namesDependencies.MatchString(rule.That)
		if unread := known.Change.Unread; holds && needsDependencies && len(unread) > 0 {
			holds, rule.Message = false, "Fix "+unread[0]+", which is broken or too large, so that its dependencies can be read"
		}
		if !holds {
			breach := verdict.Breach{Rule: name, Message: rule.Message, Warning: rule.Severity == "warn", Trailer: rule.Waiver}
			breach.Reason = trailer(rule.Waiver)
			breaches = append(breaches, breach)
		}
	}
	return breaches, nil
}

// KindOfPlan names the kind of change that work by a plan declares, or "".
func (p *Policy) KindOfPlan(plan string) string {
	redFirst := false
	for _, task := range p.Plans[plan].Tasks {
		redFirst = redFirst || task.Enabled && task.RedFirst
	}
	return p.Proof.KindOfPlan(plan, redFirst, p.Plans[plan].NewCode)
}
