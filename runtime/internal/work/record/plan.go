package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm/abi"
)

// Plan is every stage of the lifecycle, and whether a piece of work runs it.
type Plan []Planned

// Planned is a stage within a plan.
type Planned struct {
	policy.Stage
	Execute bool
	// Dropped says that the scope has the stage, but its condition is false.
	Dropped bool
}

// PlanFor applies the scope that the facts name, and then each stage's condition.
func PlanFor(p *policy.Policy, known *facts.Facts) (Plan, error) {
	var plan Plan
	for _, stage := range p.Lifecycle() {
		planned := Planned{Stage: stage, Execute: p.Scopes[known.Scope].Runs(stage)}
		if planned.Execute {
			var err error
			if planned.Execute, err = applies(p, stage, known); err != nil {
				return nil, err
			}
			planned.Dropped = !planned.Execute
		}
		plan = append(plan, planned)
	}
	if len(plan.executed()) == len(plan.inPhase(policy.Phases[0])) {
		return nil, p.Mistake([]string{"scopes", known.Scope}, "no stage of this scope applies to this %s project; "+
			"choose another scope", known.ProjectType)
	}
	return plan, nil
}

// applies asks a stage's condition.
func applies(p *policy.Policy, stage policy.Stage, known *facts.Facts) (holds bool, err error) {
	condition, err := facts.CompileCondition(stage.When, nil)
	if holds = true; condition != nil {
		watched := *known
		watched.Watch = p.Watched("stages", stage.Slug, "when")
		holds, err = condition.Holds(watched.Data())
	}
	if err != nil {
		return false, p.Mistake([]string{"stages", stage.Slug, "when"}, "%v", err)
	}
	return holds, nil
}

func (p Plan) executed() Plan {
	return slices.DeleteFunc(slices.Clone(p), func(s Planned) bool { return !s.Execute })
}

func (p Plan) inPhase(phase string) Plan {
	return slices.DeleteFunc(slices.Clone(p), func(s Planned) bool { return s.Phase != phase })
}

// droppedLast is the order of the stage lists, except after a change of scope.
func (p Plan) droppedLast() Plan {
	kept := slices.DeleteFunc(slices.Clone(p), func(s Planned) bool { return s.Dropped })
	return append(kept, slices.DeleteFunc(slices.Clone(p), func(s Planned) bool { return !s.Dropped })...)
}

// lists words the two stage lists of the state file. A dropped stage has its reason.
func (p Plan) lists() (execute, skip string) {
	var run, out []string
	for _, stage := range p {
		switch entry := strings.TrimSpace(stage.Number + " (" + stage.Slug); { // a stage that the policy lacks has no number
		case stage.Execute:
			run = append(run, entry+")")
		case stage.Dropped:
			out = append(out, entry+" — "+auditValue(stage.SkipNote)+")")
		default:
			out = append(out, entry+")")
		}
	}
	return strings.Join(run, ", "), cmp.Or(strings.Join(out, ", "), "none")
}

// Stack is a scan in the words of the record.
type Stack struct {
	Languages   string `json:"languages"`
	Frameworks  string `json:"frameworks"`
	BuildSystem string `json:"buildSystem"`
	// Submodules warns of those that are not checked out, if there are any.
	Submodules string `json:"submodules,omitempty"`
}

// StackOf words a scan.
func StackOf(scan *abi.Scan) Stack {
	var languages []string
	for _, language := range scan.Languages {
		languages = append(languages, language.Name)
	}
	list := func(names ...string) string { return cmp.Or(auditValue(strings.Join(names, ", ")), "Unknown") }
	stack := Stack{Languages: list(languages...), Frameworks: list(scan.Frameworks...), BuildSystem: list(scan.BuildSystem)}

	const mostNamed = 5
	if missing := uninitialized(scan); len(missing) > 0 {
		named := list(missing[:min(len(missing), mostNamed)]...)
		if len(missing) > mostNamed {
			named += fmt.Sprintf(" (+%d more)", len(missing)-mostNamed)
		}
		stack.Submodules = "uninitialized submodules were not scanned: " + named + "; run git submodule update --init --recursive"
	}
	return stack
}

func uninitialized(scan *abi.Scan) []string {
	var paths []string
	for _, submodule := range scan.Submodules {
		if !submodule.Initialized {
			paths = append(paths, submodule.Path)
		}
	}
	return paths
}
