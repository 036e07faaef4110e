package policy

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/pipeline/facts"
)

// validate finds the mistakes that the schema cannot: names that lead nowhere, cycles, expressions.
func (p *Policy) validate() error {
	if at, err := p.Testing.Validate(); err != nil {
		return p.Mistake(append([]string{"testing"}, at...), "%v", err)
	}
	if at, err := p.Proof.Validate(); err != nil {
		return p.Mistake(append([]string{"proof"}, at...), "%v", err)
	}
	if at, err := p.Findings.Validate(); err != nil {
		return p.Mistake(append([]string{"findings"}, at...), "%v", err)
	}
	if err := firstError(p.validateRules(), p.validateSecrets(), p.validateObstacles()); err != nil {
		return err
	}
	steps, err := p.Pipeline()
	if err == nil {
		err = p.validateNeeds(steps)
	}
	return firstError(p.validateStages(), p.validateScopes(), err, p.validatePlans(), p.validateReplies(), p.validateUse())
}

func (p *Policy) validateSecrets() error {
	for _, field := range []string{"harmless", "plain"} {
		if p.IsSet("secrets", field) {
			return p.Mistake([]string{"secrets", field}, "a policy may add to what is redacted, but not spare anything; remove this field")
		}
	}
	if at, err := p.Secrets.Validate(); err != nil {
		return p.Mistake(append([]string{"secrets"}, at...), "%v", err)
	}
	return nil
}

func (p *Policy) validateStages() error {
	builtin := Builtin().Stages
	numbered := map[string]string{}
	for _, stage := range p.Lifecycle() {
		at := func(field string) []string { return []string{"stages", stage.Slug, field} }
		phase := slices.Index(Phases, stage.Phase)
		if !strings.HasPrefix(stage.Number, strconv.Itoa(phase)+".") {
			return p.Mistake(at("number"), "the numbers of the %s phase start with \"%d.\"", stage.Phase, phase)
		}
		if other, taken := numbered[stage.Number]; taken {
			if p.IsSet("stages", other, "number") {
				other, stage.Slug = stage.Slug, other
			}
			return p.Mistake(at("number"), "%s is the number of %s; %q comes right after it", stage.Number, other, stage.Number+".1")
		}
		numbered[stage.Number] = stage.Slug

		ownStage := builtin[stage.Slug].Phase == Phases[0]
		if (phase == 0) != ownStage || ownStage && (!stage.Enabled || stage.When != "") {
			return p.Mistake([]string{"stages", stage.Slug}, "runner carries out the initialization phase as it is; add a step instead")
		}
		if _, err := facts.CompileCondition(stage.When, nil); err != nil {
			return p.Mistake(at("when"), "%v", err)
		}
	}
	return nil
}

func (p *Policy) validateScopes() error {
	stages, lifecycle := names(p.Stages), p.Lifecycle()
	for _, name := range p.ScopeNames() {
		scope := p.Scopes[name]
		err := firstError(
			p.known([]string{"scopes", name, "stages"}, "stage", scope.Stages, stages),
			p.known([]string{"scopes", name, "add"}, "stage", scope.Add, stages),
			p.known([]string{"scopes", name, "drop"}, "stage", scope.Drop, stages),
		)
		if err != nil {
			return err
		}
		for _, slug := range scope.Drop {
			if p.Stages[slug].Phase == Phases[0] {
				return p.Mistake([]string{"scopes", name, "drop"}, "%s is an initialization stage, which every scope runs", slug)
			}
		}
		if !slices.ContainsFunc(lifecycle, func(s Stage) bool { return s.Phase != Phases[0] && scope.Runs(s) }) {
			return p.Mistake([]string{"scopes", name}, "the scope runs no stage after initialization; give it one, or set enabled: false")
		}
	}
	if !p.IsSet("defaultScope") && !p.Scopes[p.DefaultScope].Enabled {
		return p.Mistake([]string{"scopes", p.DefaultScope, "enabled"}, "this is the default scope; set defaultScope to another")
	}
	return p.known([]string{"defaultScope"}, "scope", []string{p.DefaultScope}, p.ScopeNames())
}

// factUse finds the facts that an expression or a template reads, where only a step can supply them.
var factUse = regexp.MustCompile(`(?:^|[\s({!$])\.?(scan|map|work|plan|topology)\.[a-z]`)

// graphUse finds the same for the graph, which no built-in step supplies.
var graphUse = regexp.MustCompile(`(?:^|[\s({!]|\$\.)\.?graph\.(edges|unresolved|skipped)\b`)

// replyUse finds the team's roles whose replies are read.
var replyUse = regexp.MustCompile(`\bmodel\.replies(?:\.|\["| ")([\w-]+)`)

// validateNeeds refuses a team's step that reads what no step before it gives. It would see nothing,
// and a check that sees nothing passes.
func (p *Policy) validateNeeds(steps []*Compiled) error {
	for _, step := range steps {
		if _, builtin := Builtin().Steps[step.Name]; builtin || !step.Enabled {
			continue
		}
		written, at := p.Steps[step.Name], []string{"steps", step.Name}
		follows := func(verb string) bool {
			return slices.ContainsFunc(step.Earlier, func(name string) bool { return p.Steps[name].Verb == verb })
		}
		code := strings.Join([]string{step.When, step.Each, written.That, written.Quotes, actions(p.Templates[written.Template])}, " ")
		for _, use := range factUse.FindAllStringSubmatch(code, -1) {
			if !follows(Builtin().Steps[use[1]].Verb) {
				return p.Mistake(at, "this step reads %s, which would be empty; add %[1]q to its needs", use[1])
			}
		}
		if graphUse.MatchString(code) && !follows("graph") {
			return p.Mistake(at, `this step reads graph, which would be empty; add a step with verb: "graph", and name it in this one's needs`)
		}
		if written.HasTeamRole() && written.Quotes != "" && !follows("map") {
			return p.Mistake(at, `only the source files that the map knows can be quoted; add "map" to this step's needs`)
		}
		for _, use := range replyUse.FindAllStringSubmatch(code, -1) {
			asks := func(name string) bool { return p.Steps[name].HasTeamRole() && p.Steps[name].Role == use[1] }
			if !slices.ContainsFunc(step.Earlier, asks) {
				return p.Mistake(at, "this step reads the replies of the role %q, which no step before it asks; add that step to its needs", use[1])
			}
		}
	}
	return nil
}

// actions drops a template's plain text.
func actions(template string) string {
	return strings.Join(regexp.MustCompile(`(?s)\{\{.*?\}\}`).FindAllString(template, -1), " ")
}

// validateReplies compiles only the user's own, since each takes a moment.
func (p *Policy) validateReplies() error {
	for _, name := range names(p.Replies) {
		if !p.IsSet("replies", name) {
			continue
		}
		if !slices.ContainsFunc(names(p.Steps), func(step string) bool { return p.Steps[step].Reply == name }) {
			return p.Mistake([]string{"replies", name}, "no step uses this reply; %s", fault.Hint(name, names(Builtin().Replies)))
		}
		if _, err := p.Reply(name); err != nil {
			return err
		}
	}
	return nil
}

// validateUse catches a misspelt cap or template, which would otherwise be a new one with no effect.
func (p *Policy) validateUse() error {
	builtin := Builtin()
	caps, templates := names(builtin.Caps), names(builtin.Templates)
	for _, name := range names(p.Steps) {
		caps, templates = append(caps, p.Steps[name].Cap), append(templates, p.Steps[name].Template)
	}
	for _, name := range names(p.Caps) {
		if !slices.Contains(caps, name) {
			return p.Mistake([]string{"caps", name}, "no step uses this cap; %s", fault.Hint(name, names(builtin.Caps)))
		}
	}
	for _, name := range names(p.Templates) {
		if !slices.Contains(templates, name) {
			return p.Mistake([]string{"templates", name}, "no step uses this template; %s", fault.Hint(name, names(builtin.Templates)))
		}
	}
	return nil
}

// known checks that each of the used names is a known one.
func (p *Policy) known(at []string, kind string, used, known []string) error {
	for i, name := range used {
		if !slices.Contains(known, name) {
			if element := append(slices.Clone(at), strconv.Itoa(i)); p.IsSet(element...) {
				at = element
			}
			return p.Mistake(at, "unknown %s %q; %s", kind, name, fault.Hint(name, known))
		}
	}
	return nil
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
