package detect

import (
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

// reached returns a command and all that it may lead to, through scripts, targets and shell files.
func (s *scanner) reached(p *pkg, dir, command string) []words {
	t := &trace{scanner: s, visited: map[[2]string]bool{}, listing: true}
	if here := s.packagesIn(dir); len(here) > 0 {
		p = here[0]
	}
	t.commandsIn(p, dir, command, false)
	return t.listed
}

// reachedByInstall returns the commands of the scripts that a package manager runs when it installs.
func (s *scanner) reachedByInstall(packages []*pkg, step abi.SetupStep) []words {
	if words(strings.Fields(step.Run)).has([]string{"--ignore-scripts", "--no-scripts"}) {
		return nil
	}
	t := &trace{scanner: s, visited: map[[2]string]bool{}, listing: true}
	for _, p := range packages {
		for _, set := range s.scriptSets(p) {
			for _, script := range set.scripts {
				if set.tool != nil && set.tool.Run != "" && slices.Contains(s.tables.Setup.InstallHooks, script.Name) {
					t.script(p, set, script, false)
				}
			}
		}
	}
	return t.listed
}

// databaseCall returns the first of the commands that touches a database, or "".
func (s *scanner) databaseCall(commands []words) string {
	rules := s.tables.Setup
	for _, command := range commands {
		if command.makes(rules.Databases) && !slices.ContainsFunc(rules.NotDatabases, command.starts) {
			return strings.Join(command, " ")
		}
	}
	return ""
}

// gitCalls returns those of the commands that run git, which could discard the user's files.
func gitCalls(commands []words) []string {
	var calls []string
	for _, command := range commands {
		if command.starts("git") {
			calls = append(calls, strings.Join(command, " "))
		}
	}
	return calls
}
