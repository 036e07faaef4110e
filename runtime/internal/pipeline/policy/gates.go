package policy

import (
	"slices"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/proof/testrun"
)

// Focus is the check that runs the tests of a task's likely files.
const Focus = "focus"

// checks lists what a task may be checked with: the usual gates, and the commands that the policy declares.
func (p *Policy) checks() []string {
	kinds := slices.Concat([]string{Focus}, testrun.Kinds, p.declared(), names(p.Detect.Gates.Kinds))
	for _, kind := range names(p.Detect.Kinds) {
		if !p.Detect.Kinds[kind].LongRunning {
			kinds = append(kinds, kind)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func (p *Policy) declared() (kinds []string) {
	for _, commands := range p.Detect.Commands {
		kinds = append(kinds, names(commands)...)
	}
	return kinds
}

// TeamGates lists the kinds of command, beyond the usual ones, with which some plan checks a task.
func (p *Policy) TeamGates() []string {
	var kinds []string
	for _, plan := range p.Plans {
		for _, task := range plan.Tasks {
			if plan.Enabled && task.Enabled {
				kinds = append(kinds, task.Check...)
			}
		}
	}
	slices.Sort(kinds)
	return slices.DeleteFunc(slices.Compact(kinds), func(kind string) bool { return kind == Focus || slices.Contains(testrun.Kinds, kind) })
}

// Gates lists, for each task of the plans that only checks, the kinds of command that it may be checked with.
func (p *Policy) Gates(plans []string) [][]string {
	var gates [][]string
	for _, name := range plans {
		plan := p.Plans[name]
		for _, key := range names(plan.Tasks) {
			if task := plan.Tasks[key]; plan.Enabled && task.Enabled && !task.Edits {
				gates = append(gates, task.Check)
			}
		}
	}
	return gates
}

// warnOfCommands finds the commands that nothing runs.
func (p *Policy) warnOfCommands() {
	used := slices.Concat(names(p.Detect.Kinds), p.TeamGates())
	for _, folder := range names(p.Detect.Commands) {
		for _, kind := range names(p.Detect.Commands[folder]) {
			if !slices.Contains(used, kind) {
				p.warn([]string{"detect", "commands", folder, kind}, "no task of a plan is checked with this command; %s", fault.Hint(kind, used))
			}
		}
	}
}
