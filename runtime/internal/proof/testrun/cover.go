package testrun

import (
	"slices"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/wasm/abi"
)

// Cover returns commands that together run the test files, and the whole suites of the packages in
// the given folders. A package whose files cannot be named in `most` targets gets its [Gate].
func Cover(scan *abi.Scan, rules *Rules, tests, whole []string, most int) []Command {
	var owners []*abi.Package
	owned := map[*abi.Package][]string{}
	for _, test := range tests {
		if p := rules.owner(scan, testKind, test); p != nil {
			if owned[p] == nil {
				owners = append(owners, p)
			}
			owned[p] = append(owned[p], test)
		}
	}
	// A suite may be there though none of its files is known.
	for i := range scan.Packages {
		if p := &scan.Packages[i]; owned[p] == nil && p.Commands[testKind].Run != "" && slices.Contains(whole, p.Path) {
			owners = append(owners, p)
		}
	}
	commands, seen := []Command{}, map[[2]string]bool{}
	for _, p := range owners {
		command := rules.gate(p, testKind)
		if !slices.ContainsFunc(whole, func(folder string) bool { _, inside := paths.Within(folder, p.Path); return inside }) {
			command = rules.exactly(p, owned[p], most)
		}
		if key := [2]string{command.Run, command.Dir}; !seen[key] {
			seen[key], commands = true, append(commands, command)
		}
	}
	return commands
}

// exactly narrows a package's command to all the tests, or not at all.
func (r *Rules) exactly(p *abi.Package, tests []string, most int) Command {
	name := p.Traits[runnerTrait]
	runner, command := r.Runners[name], r.gate(p, testKind)
	start := r.start(p, runner)
	if start == "" {
		return command
	}
	var chosen []selection
	for _, test := range tests {
		next, ok := runner.selection(p, command.Dir, test, false)
		if !slices.ContainsFunc(chosen, next.equal) {
			chosen = append(chosen, next)
		}
		if !ok || !r.reaches(p, runner, test) || len(chosen) > most {
			return command
		}
	}
	command.Tests = tests
	return r.narrowedTo(command, name, start, chosen)
}
