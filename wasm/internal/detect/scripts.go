package detect

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/shell"
)

// maxReached bounds the scripts that are followed from one, which is done by recursion.
const maxReached = 200

// scriptSet is a table of scripts or a task runner's file, with the way to call its entries.
type scriptSet struct {
	file    string
	scripts []manifest.Script
	exports []string
	// run comes before a script's name; programs are the ways in which CI may call it.
	run      string
	programs []string
	// tool is nil for a task runner.
	tool *abi.Tool
}

func (s *scanner) scriptSets(p *pkg) []scriptSet {
	if p.scriptSets == nil {
		p.scriptSets = s.readScriptSets(p)
	}
	return p.scriptSets
}

func (s *scanner) readScriptSets(p *pkg) []scriptSet {
	sets := []scriptSet{}
	for _, m := range p.manifests {
		for i, script := range m.Scripts {
			if i == 0 || script.Table != m.Scripts[i-1].Table || script.Environment != m.Scripts[i-1].Environment {
				run := p.expand(p.ecosystem.def.Scripts[script.Table], evidence{}, nil)
				if run != "" && script.Environment != "" {
					run += " " + shellquote.Join("--environment", script.Environment)
				}
				sets = append(sets, scriptSet{file: m.Path, run: run, programs: p.ecosystem.def.Programs, tool: p.tool.def})
			}
			last := &sets[len(sets)-1]
			last.scripts = append(last.scripts, script)
		}
	}
	sets = slices.DeleteFunc(sets, func(set scriptSet) bool { return set.run == "" })
	// A folder's Makefile speaks for its main package only.
	if p.folder.packages[0] != p {
		return sets
	}
	for _, runner := range rows(s.tables.TaskRunners) {
		for _, name := range runner.def.Files {
			if files := s.matching(p.folder.path, name); len(files) > 0 {
				m := s.parse(runner.def.Format, files[0])
				sets = append(sets, scriptSet{
					file:     files[0],
					scripts:  m.Scripts,
					exports:  m.Exports,
					run:      runner.def.Run,
					programs: []string{runner.def.Run},
				})
				break
			}
		}
	}
	return sets
}

// scriptCandidates returns the scripts that do a kind's job: those with a usual name, and then
// those with an unusual one that CI runs.
func (s *scanner) scriptCandidates(p *pkg, kind *abi.CommandKind, known []ciCommand) (usual, unusual []candidate) {
	for _, set := range s.scriptSets(p) {
		for _, name := range kind.Names {
			if script := set.named(name); script != nil {
				if found, ok := s.scriptCandidate(p, set, *script, kind, known); ok {
					usual = append(usual, found)
				}
			}
		}
		for _, script := range set.scripts {
			if shell.Match(kind.Loose.Names, script.Name) && makes(script, kind.Loose.Calls) {
				if found, ok := s.scriptCandidate(p, set, script, kind, known); ok {
					usual = append(usual, found)
				}
			} else if shell.Match(kind.CINames, script.Name) && !shell.Match(kind.NotNames, script.Name) {
				if found, ok := s.scriptCandidate(p, set, script, kind, known); ok && found.inCI {
					unusual = append(unusual, found)
				}
			}
		}
	}
	return usual, unusual
}

func (s *scanner) scriptCandidate(
	p *pkg, set scriptSet, script manifest.Script, kind *abi.CommandKind, known []ciCommand,
) (candidate, bool) {
	own := splitScript(script.Body)
	all := set.reached(script, map[string]bool{})
	if !s.doesJob(set, script, kind, map[string]bool{}) {
		return candidate{}, false
	}
	run := set.run + " " + shellquote.Join(script.Name)
	if set.tool != nil && set.tool.Short[script.Name] != "" {
		run = set.tool.Short[script.Name]
	}
	for i, command := range all {
		if slices.ContainsFunc(command, func(word string) bool { return shell.Match(kind.Avoid, word) }) {
			return candidate{}, false
		}
		flag := s.flagToEnd(command)
		if flag == "" || kind.LongRunning {
			continue
		}
		// An argument reaches only the script's last command.
		if set.tool == nil || i != len(own)-1 {
			return candidate{}, false
		}
		run = strings.Join(strings.Fields(run+" "+set.tool.Separator+" "+flag), " ")
	}
	found := candidate{Command: abi.Command{Evidence: evidence{file: set.file, line: script.Line}.String(), Basis: abi.Declared}}
	if kind.ReadOnly {
		traced := s.traceScript(p, set, script)
		found.effect = traced.worst
		if len(traced.flags) > 0 {
			run = set.forward(run) + " " + strings.Join(traced.flags, " ")
		}
	}
	found.Run = run
	found.Steps = set.steps(script)
	// A script that ends by calling another hands it no flags.
	if len(own) == 0 || len(set.calledBy(own[len(own)-1].words)) == 0 {
		found.Forward = set.forward(run)
	}
	found.bare = set.tool == nil && p.runsOutsideEnvironment(all)
	for _, command := range known {
		if slices.Contains(command.words.called(set.programs), script.Name) {
			found.inCI, found.Evidence = true, command.seen.String()
			break
		}
	}
	return found, true
}

// doesJob reports whether a script leads to anything but what is known to be no part of a kind's job.
func (s *scanner) doesJob(set scriptSet, script manifest.Script, kind *abi.CommandKind, visited map[string]bool) bool {
	visited[script.Name] = true
	var called []string
	for _, command := range splitScript(script.Body) {
		names := slices.DeleteFunc(slices.Clone(command.words.called(set.programs)), func(name string) bool {
			return set.named(name) == nil
		})
		// A script that hands its own name on, as "pnpm -r test" does, is run elsewhere.
		if len(names) > 0 && !slices.Contains(names, script.Name) {
			called = append(called, names...)
		} else if !slices.Contains(s.tables.Idle, command.words[0]) &&
			!slices.ContainsFunc(kind.Others.Calls, command.words.starts) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(called, script.Needs), func(name string) bool {
		other := set.named(name)
		return !visited[name] && !shell.Match(kind.Others.Names, name) &&
			(other == nil || len(visited) >= maxReached || s.doesJob(set, *other, kind, visited))
	})
}

func (set scriptSet) named(name string) *manifest.Script {
	if at := slices.IndexFunc(set.scripts, func(script manifest.Script) bool { return script.Name == name }); at >= 0 {
		return &set.scripts[at]
	}
	return nil
}

// makes reports whether one of a script's own commands is among the calls.
func makes(script manifest.Script, wanted []string) bool {
	return slices.ContainsFunc(splitScript(script.Body), func(c shellCommand) bool {
		return slices.ContainsFunc(wanted, c.words.runs)
	})
}

// reached returns a script's commands, followed by those of the scripts that it calls.
func (set scriptSet) reached(script manifest.Script, visited map[string]bool) []words {
	visited[script.Name] = true
	var all []words
	calls := slices.Clone(script.Needs)
	for _, command := range splitScript(script.Body) {
		all = append(all, command.words)
		calls = append(calls, command.words.called(set.programs)...)
	}
	for _, other := range set.scripts {
		if len(visited) < maxReached && !visited[other.Name] && slices.Contains(calls, other.Name) {
			all = append(all, set.reached(other, visited)...)
		}
	}
	return all
}

// forward returns the form of a script's call that takes arguments, or "" if its runner hands on none.
func (set scriptSet) forward(run string) string {
	switch {
	case set.tool == nil || set.tool.Run == "":
		return ""
	case set.tool.Separator == "" || strings.Contains(run, " "+set.tool.Separator+" "):
		return run
	}
	return run + " " + set.tool.Separator
}

// flagToEnd returns the argument that a command needs so as not to keep watching, or "".
func (s *scanner) flagToEnd(command words) string {
	for _, watcher := range s.watchers {
		if _, runs := command.after(watcher.name); runs && !slices.ContainsFunc(command, func(word string) bool {
			return slices.Contains(watcher.def.Unless, word)
		}) {
			return watcher.def.Add
		}
	}
	return ""
}

// runsOutsideEnvironment reports whether a target calls a dependency by its bare name, which works
// only after the tool's environment has been entered.
func (p *pkg) runsOutsideEnvironment(commands []words) bool {
	return p.exec != "" && slices.ContainsFunc(commands, func(command words) bool {
		_, isDependency := p.findDependency(command[0], true)
		return isDependency && !strings.Contains(command[0], "*")
	})
}
