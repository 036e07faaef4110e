package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm/abi"
)

func (r *Record) changeable() error {
	if r.Status() == Archived {
		return fmt.Errorf("%s is archived; bring it back with `runner intent unarchive %s`", r.Name, r.Name)
	}
	return r.Writable()
}

// Reclassify records the user's word on the project's type, which known holds, with a fresh scan.
// Before Construction, the stages whose condition turns on the type follow it.
func (r *Record) Reclassify(p *policy.Policy, known facts.Facts) error {
	if err := r.changeable(); err != nil {
		return err
	}
	other := known
	if other.ProjectType = abi.Greenfield; known.ProjectType == abi.Greenfield {
		other.ProjectType = abi.Brownfield
	}
	effect, open := "plan unchanged", r.BeforeConstruction()
	for _, row := range r.State.Rows() {
		stage := p.Stage(row.Slug)
		if !open || stage.When == "" || row.Mark == Finished {
			continue
		}
		holds, err := applies(p, stage, &known)
		otherwise, otherErr := applies(p, stage, &other)
		switch {
		case err != nil || otherErr != nil:
			return cmp.Or(err, otherErr)
		case holds == otherwise:
		case holds && !row.Execute && r.wasDropped(p, stage):
			if effect = "back on the plan"; row.Mark == Passed {
				row.Mark = NotStarted
			}
			r.State.plan(row, true)
		case !holds && row.Open():
			effect = "skipped"
			r.State.plan(row, false)
		}
	}
	old := r.State.Get("Project Type") + " (" + cmp.Or(r.State.Get("Project Type Source"), byScan) + ")"
	stack := StackOf(&known.Scan)
	r.State.setAll("Project Type", title(known.ProjectType), "Languages", stack.Languages,
		"Frameworks", stack.Frameworks, "Build System", stack.BuildSystem)
	r.State.add("Project Type Source", byUser, "Project Type")
	r.log("WORKSPACE_RECLASSIFIED", "Old Project Type", old, "New Project Type", title(known.ProjectType)+" ("+byUser+")",
		"Scanned As", title(known.Scan.ProjectType), "Languages", stack.Languages,
		"Frameworks", stack.Frameworks, "Build System", stack.BuildSystem,
		"Nested Root", strings.Join(known.Scan.NestedRoots, ", "),
		"Reverse Engineering", effect, "Earlier Lists", r.annotatedLists())
	if effect != "plan unchanged" {
		r.replanned(p, Plan.droppedLast)
	}
	return nil
}

var listEntry = regexp.MustCompile(`none|[\d.]+(?: \([a-z0-9-]+(?: — greenfield)?\))?|[, ]`)

// annotatedLists returns the stage lists if somebody has written in them, for the log to keep, since
// a change of plan writes them afresh.
func (r *Record) annotatedLists() string {
	execute, skip := r.State.Get("Stages to Execute"), r.State.Get("Stages to Skip")
	if listEntry.ReplaceAllString(execute+" "+skip, "") == "" {
		return ""
	}
	return "execute: " + execute + "; skip: " + skip
}

// wasDropped says that a stage is out of the plan only for its condition.
func (r *Record) wasDropped(p *policy.Policy, stage policy.Stage) bool {
	scope, known := p.Scopes[r.State.Get("Scope")]
	skipped := strings.Contains(r.State.Get("Stages to Skip"), "("+stage.Slug+" — ")
	return stage.When != "" && (known && scope.Runs(stage) || skipped)
}

// Rescope gives the record the plan of the scope that known names. What is done stays done.
func (r *Record) Rescope(p *policy.Policy, known facts.Facts) error {
	if err := r.changeable(); err != nil {
		return err
	}
	old, name := r.State.Get("Scope"), known.Scope
	if old == name {
		return nil
	}
	plan, err := PlanFor(p, &known)
	if err != nil {
		return err
	}
	_, before := r.State.Count()
	r.State.addRows(p.Lifecycle())
	var dropped []Row
	for _, row := range r.State.Rows() {
		execute := slices.ContainsFunc(plan, func(stage Planned) bool { return stage.Slug == row.Slug && stage.Execute })
		current := row.Slug == r.State.Get("Current Stage")
		if r.State.plan(row, execute); !execute && (row.Mark == Waiting || current && row.Mark == NotStarted) {
			dropped = append(dropped, row)
		}
	}
	r.State.set("Scope", name)
	annotated := r.annotatedLists()
	r.State.set("Stages to Skip", "none")
	r.State.remove("Plan")
	scope := p.Scopes[name]
	_, total := r.State.Count()
	r.log("SCOPE_CHANGED", "Old Scope", old, "New Scope", name, "Stage Count Delta", fmt.Sprintf("%+d", total-before),
		"Stages in Scope", strconv.Itoa(total),
		"Approval Gates", strconv.Itoa(total-len(plan.inPhase(policy.Phases[0]))), "Depth", scope.Depth,
		"Earlier Lists", annotated)
	for _, row := range dropped {
		row, _ = r.State.Row(row.Slug)
		r.pass(row, "Scope changed to "+name+", which does not run this stage", "scope-change")
	}
	r.SetLevels(scope.Depth, cmp.Or(scope.TestStrategy, scope.Depth))
	r.followScope(name, scope)

	if next, added := r.State.Row(r.State.after(r.State.Get("Current Stage"))); added && r.Status() == Completed {
		r.start(p, next)
	}
	r.replanned(p, slices.Clone)
	return nil
}

// followScope changes the settings that came from the old scope. The guard is never lowered unasked.
func (r *Record) followScope(name string, scope policy.Scope) {
	guards := []string{"off", "relaxed", "strict"}
	for _, s := range scopeSettings(scope) {
		if s.key == guardKey && r.State.fieldLine(s.field) < 0 {
			s.field = "Change Control" // its older name
		}
		old, source, _ := strings.Cut(r.State.Get(s.field), " ")
		if !strings.HasPrefix(source, "(from scope ") ||
			slices.Index(guards, s.value) < slices.Index(guards, old) && s.key == guardKey {
			continue
		}
		r.State.set(s.field, s.value+" (from scope "+name+")")
		if s.key == guardKey {
			r.log("GUARD_POLICY_SET", "Old Value", old, "New Value", s.value, "Source", "scope "+name)
		} else {
			r.log("CEREMONY_SET", "Key", s.key, "Old", old, "New", s.value, "Source", "scope "+name)
		}
	}
}

// replanned brings the lists, the counts and the phases' words into line with the rows.
func (r *Record) replanned(p *policy.Policy, order func(Plan) Plan) {
	var plan Plan
	for _, row := range r.State.Rows() {
		stage := p.Stage(row.Slug)
		stage.Phase = row.Phase
		plan = append(plan, Planned{Stage: stage, Execute: row.Execute, Dropped: !row.Execute && r.wasDropped(p, stage)})
	}
	execute, skip := order(plan).lists()
	r.State.setAll("Stages to Execute", execute, "Stages to Skip", skip)
	r.recount()
	for _, phase := range policy.Phases {
		word := "Skipped"
		if len(plan.executed().inPhase(phase)) > 0 {
			word = "Pending"
		}
		if old := r.State.Get(title(phase)); old == "Pending" || old == "Skipped" {
			r.State.set(title(phase), word)
		}
	}
	if r.Status() != Running {
		return
	}
	r.State.set("Next Stage", r.State.after(r.State.Get("Current Stage")))
	if _, found := r.Due(p); !found {
		r.settle(p)
	}
}
