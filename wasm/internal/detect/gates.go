package detect

import (
	"maps"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/shell"
)

// checksPullRequests reports whether a job must pass for every pull request, with no secret or service.
func (s *scanner) checksPullRequests(file string, document, job *manifest.Node) bool {
	rules := s.tables.Gates
	if rules == nil || strings.HasPrefix(job.Key, ".") { // GitLab's templates start with a dot
		return false
	}
	events := words(slices.Concat(document.Get("on").Strings(), document.Get("on").Keys()))
	triggered := events.has(rules.Events) || slices.Contains(rules.EveryChange, file)
	secret := holds(document.Get("env"), secrets) || holds(job.Get("env"), secrets)
	return triggered && !secret && !words(job.Keys()).has(rules.NotKeys) && !holds(job, rules.NotJobs)
}

var secrets = []string{"*secrets.*"}

// isPlainStep reports whether a step always runs, must pass, and has no variables of its own.
func (s *scanner) isPlainStep(step *manifest.Node) bool {
	return s.tables.Gates != nil && step.Get("env") == nil && !words(step.Keys()).has(s.tables.Gates.NotKeys)
}

// holds reports whether a value at or below a node fits one of the patterns.
func holds(node *manifest.Node, patterns []string) bool {
	return shell.Match(patterns, node.Text()) ||
		slices.ContainsFunc(node.All(), func(child *manifest.Node) bool { return holds(child, patterns) })
}

// findGates gives packages the checks that CI runs besides their own commands. Those of one kind are joined.
func (s *scanner) findGates() {
	for _, job := range s.jobs {
		for _, command := range job.commands {
			if job.required && command.plain && !command.conditional && s.addGate(command) {
				continue
			}
			// A later check may need what this one builds, or only look at what it rewrote.
			if s.changesFiles(command) {
				break
			}
		}
	}
}

func (s *scanner) changesFiles(command jobCommand) bool {
	rules := s.tables.Setup
	prepares := command.makes(rules.Prepares) && !command.makes(rules.Covered) && !command.words.has(rules.Checks)
	return prepares || slices.ContainsFunc(s.packagesIn(command.dir), func(p *pkg) bool {
		return s.traceCommand(p, command.text).worst == writes
	})
}

func (s *scanner) addGate(command jobCommand) bool {
	// A pipe or an "||" may hide the exit code.
	if len(shell.Split(command.text)) > 1 || strings.HasSuffix(command.text, "&") {
		return false
	}
	for _, p := range s.packagesIn(command.dir) {
		for _, kind := range rows(s.tables.Gates.Kinds) {
			run := s.gateCommand(p, kind.def, command)
			if run == "" {
				continue
			}
			gate := abi.Command{Run: run, Evidence: command.seen.String(), Basis: abi.RunByCI, FromCI: true}
			if earlier, has := p.commands[kind.name]; has {
				gate.Run, gate.Evidence = earlier.Run+" && "+run, earlier.Evidence
			}
			p.commands[kind.name] = gate
			return true
		}
	}
	return false
}

// gateCommand returns the line that makes a CI command's check in a package, or "" if it is no gate of the kind.
func (s *scanner) gateCommand(p *pkg, kind *abi.GateKind, command jobCommand) string {
	run, script := command.text, s.scriptCalled(p, command.words)
	if script == "" {
		if run = s.toolCommand(p, kind, command); run == "" {
			return ""
		}
	}
	traced := s.list(p, run)
	if traced.worst != reads || len(traced.flags) > 0 {
		return ""
	}
	known, named, adds := s.alreadyRun(p), slices.Contains(kind.Names, script), false
	for _, reached := range traced.listed {
		call := callOf(kind, reached)
		switch {
		case slices.Contains(s.tables.Idle, reached[0]):
		case reached.has(s.tables.Gates.Avoid):
			return ""
		case s.scriptCalled(p, reached) != "":
		case call == "" && !named, call != "" && !p.supplies(kind.Tools[call]):
			return ""
		default:
			adds = adds || !slices.ContainsFunc(known, func(other words) bool {
				return slices.Equal(other, reached) || call != "" && callOf(kind, other) == call
			})
		}
	}
	if !adds {
		return ""
	}
	return run
}

// toolCommand is for a command that calls a tool itself. A dependency that CI has on its path gets the package's launcher.
func (s *scanner) toolCommand(p *pkg, kind *abi.GateKind, command jobCommand) string {
	call := callOf(kind, command.words)
	if call == "" {
		return ""
	}
	at := shell.Find(command.words, call)[0]
	usesVariable := strings.Count(command.text, "$") > strings.Count(call, "$")
	if usesVariable || !s.onlyLaunches(command.words[:at]) {
		return ""
	}
	if dependency := kind.Tools[call]; dependency != "" && at == 0 && !strings.Contains(command.words[0], "/") {
		seen, _ := p.findDependency(dependency, true)
		return strings.TrimSpace(p.execFor(seen) + " " + command.text)
	}
	return command.text
}

func (s *scanner) onlyLaunches(before words) bool {
	return !slices.ContainsFunc(before, func(word string) bool { return !slices.Contains(s.tables.Gates.Launchers, word) })
}

// scriptCalled returns the package's script or target that a command runs with no argument, or "".
func (s *scanner) scriptCalled(p *pkg, command words) string {
	last := len(command) - 1
	for _, set := range s.scriptSets(p) {
		called := last > 0 && slices.Contains(set.programs, command[0]) && s.onlyLaunches(command[1:last])
		if called && set.named(command[last]) != nil {
			return command[last]
		}
	}
	return ""
}

func callOf(kind *abi.GateKind, command words) string {
	for _, call := range slices.Sorted(maps.Keys(kind.Tools)) {
		if command.runs(call) {
			return call
		}
	}
	return ""
}

// supplies reports whether installing the package brings a tool. "" stands for one of the toolchain.
func (p *pkg) supplies(dependency string) bool {
	if dependency == "" {
		return true
	}
	_, declared := p.findDependency(dependency, true)
	return declared
}

// alreadyRun lists all that the package's checks come to.
func (s *scanner) alreadyRun(p *pkg) (all []words) {
	for kind, command := range p.commands {
		if command.FromCI || s.tables.Kinds[kind].ReadOnly {
			all = append(all, s.list(p, command.Run).listed...)
		}
	}
	return all
}

// list traces a command to its end, and keeps each command that it reaches.
func (s *scanner) list(p *pkg, command string) *trace {
	t := &trace{scanner: s, visited: map[[2]string]bool{}, listing: true}
	t.commands(p, command, true)
	return t
}
