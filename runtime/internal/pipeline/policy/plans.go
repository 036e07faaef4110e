package policy

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/pipeline/facts"
)

// Brief mirrors #Brief.
type Brief struct {
	Files     int `json:"files"`
	Score     int `json:"score"`
	TaskFiles int `json:"taskFiles"`
	TaskScore int `json:"taskScore"`
	TaskTests int `json:"taskTests"`
	Tests     int `json:"tests"`
	Items     int `json:"items"`
	Landmines int `json:"landmines"`
	Notes     int `json:"notes"`
}

// Plan mirrors #Plan.
type Plan struct {
	Enabled bool            `json:"enabled"`
	Order   int             `json:"order"`
	When    string          `json:"when"`
	NewCode bool            `json:"newCode"`
	Tasks   map[string]Task `json:"tasks"`
}

// Task mirrors #Task.
type Task struct {
	Enabled    bool     `json:"enabled"`
	Title      string   `json:"title"`
	Size       string   `json:"size"`
	Edits      bool     `json:"edits"`
	Needs      []string `json:"needs"`
	Check      []string `json:"check"`
	Fallback   string   `json:"fallback"`
	RedFirst   bool     `json:"redFirst"`
	MustChange bool     `json:"mustChange"`
}

// PlanTemplate is a plan that is ready to be filled in. Each task comes after those that it needs.
type PlanTemplate struct {
	Name      string
	Tasks     []*TaskTemplate
	condition *facts.Condition
}

// TaskTemplate is one of its tasks.
type TaskTemplate struct {
	Task
	Name    string
	Wording *facts.Template
}

// PlanFor returns the first plan that the scope names or whose condition holds.
func (p *Policy) PlanFor(scope string, data facts.Data) (*PlanTemplate, error) {
	named, byTeam := p.Scopes[scope].Plan, p.teamNamesPlan(scope)
	ordered := names(p.Plans)
	slices.SortStableFunc(ordered, func(a, b string) int { return p.Plans[a].Order - p.Plans[b].Order })
	for _, name := range ordered {
		if !p.Plans[name].Enabled {
			continue
		}
		plan, err := p.compilePlan(name)
		if err != nil {
			return nil, err
		}
		when := p.Plans[name].When
		// A team's condition on a built-in plan replaces the built-in scopes' choice of it.
		if name == named && (byTeam || when == Builtin().Plans[name].When) {
			return plan, nil
		}
		if when == "" && (byTeam || p.isReserved(name)) {
			continue
		}
		if holds, err := plan.condition.Holds(data); err != nil {
			return nil, p.Mistake([]string{"plans", name, "when"}, "%v", err)
		} else if holds {
			return plan, nil
		}
	}
	return nil, p.Mistake([]string{"plans"}, "no plan fits this work; leave one with no when")
}

func (p *Policy) teamNamesPlan(scope string) bool {
	named := p.Scopes[scope].Plan
	return named != "" && (p.IsSet("scopes", scope, "plan") || named != Builtin().Scopes[scope].Plan)
}

// isReserved says whether a plan is a team's own that some scope names.
func (p *Policy) isReserved(plan string) bool {
	_, builtin := Builtin().Plans[plan]
	return !builtin && slices.ContainsFunc(names(p.Scopes), func(scope string) bool { return p.Scopes[scope].Plan == plan })
}

func (p *Policy) planNames() []string {
	return slices.DeleteFunc(names(p.Plans), func(name string) bool { return !p.Plans[name].Enabled })
}

// NoPlanNamed returns a warning if nothing that the team wrote chooses a plan for the scope, and else "".
func (p *Policy) NoPlanNamed(scope string) string {
	if p.Scopes[scope].Plan != "" {
		return ""
	}
	plan, err := p.PlanFor(scope, (&facts.Facts{Scope: scope}).Data())
	if err != nil {
		return "" // planning meets it again, with all the facts
	}
	if _, builtin := Builtin().Plans[plan.Name]; !builtin || p.Plans[plan.Name].When != "" {
		return ""
	}
	return p.Mistake([]string{"scopes", scope}, "this scope names no plan, so its tasks come from %q; set plan to one of %s",
		plan.Name, strings.Join(p.planNames(), ", ")).Error()
}

func (p *Policy) validatePlans() error {
	for _, scope := range p.ScopeNames() {
		err := p.known([]string{"scopes", scope, "plan"}, "plan", []string{p.Scopes[scope].Plan}, p.planNames())
		if err != nil && p.teamNamesPlan(scope) {
			return err
		}
	}
	for _, name := range names(p.Plans) {
		if _, err := p.compilePlan(name); err != nil && p.Plans[name].Enabled {
			return err
		}
	}
	return nil
}

func (p *Policy) compilePlan(name string) (*PlanTemplate, error) {
	tasks := p.Plans[name].Tasks
	condition, err := facts.CompileCondition(p.Plans[name].When, nil)
	if err != nil {
		return nil, p.Mistake([]string{"plans", name, "when"}, "%v", err)
	}
	plan := &PlanTemplate{Name: name, condition: condition}
	seen := map[string]bool{}
	var visit func(trail []string, key string) error
	visit = func(trail []string, key string) error {
		at := func(field string) []string { return []string{"plans", name, "tasks", key, field} }
		if start := slices.Index(trail, key); start >= 0 {
			return p.Mistake(at("needs"), "the tasks wait for each other: %s → %s; remove one link", strings.Join(trail[start:], " → "), key)
		}
		if seen[key] {
			return nil
		}
		seen[key] = true
		task := &TaskTemplate{Task: tasks[key], Name: key}
		if err := p.known(at("needs"), "task", task.Needs, names(tasks)); err != nil {
			return err
		}
		if err := p.known(at("check"), "command", task.Check, p.checks()); err != nil {
			return err
		}
		for _, needed := range task.Needs {
			if err := visit(append(trail, key), needed); err != nil {
				return err
			}
		}
		if task.Wording, err = facts.ParseTemplate("title", task.Title); err != nil {
			return p.Mistake(at("title"), "%v", err)
		}
		if task.RedFirst && slices.ContainsFunc(task.Check, func(kind string) bool { return kind != Focus && kind != "test" }) {
			return p.Mistake(at("redFirst"), "only a test can be red; check with focus or test")
		}
		if !task.Enabled {
			// It stays, with nothing to make, so that what needs it comes to need what it needed.
			task.Edits, task.Check, task.Fallback = false, nil, ""
		}
		plan.Tasks = append(plan.Tasks, task)
		return nil
	}
	for _, key := range names(tasks) {
		if err := visit(nil, key); err != nil {
			return nil, err
		}
	}
	return plan, nil
}
