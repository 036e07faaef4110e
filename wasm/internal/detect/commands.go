package detect

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/shell"
)

// policyEvidence is the evidence of a command that a policy gave.
const policyEvidence = "policy"

type candidate struct {
	abi.Command
	inCI bool
	// bare is set for a target that works only inside an activated environment.
	bare   bool
	effect effect
}

func (s *scanner) findCommands(kinds []row[abi.CommandKind]) {
	rules := map[[2]string][]row[abi.CommandRule]{}
	for _, ecosystem := range s.ecosystems {
		for kind, table := range ecosystem.def.Commands {
			rules[[2]string{ecosystem.name, kind}] = rows(table)
		}
	}
	for _, p := range s.packages {
		p.commands = map[string]abi.Command{}
		for _, kind := range kinds {
			usual := rules[[2]string{p.ecosystem.name, kind.name}]
			found := s.findCommand(p, usual, kind.def, s.ci[p.folder.path])
			if found.inCI {
				found.Basis = abi.RunByCI
			}
			// An instruction file is the evidence only where it changes the choice, so that a command
			// which was proposed for it does not come to rest on it.
			if stated := s.stated[p.folder.path]; !found.inCI && len(stated) > 0 {
				if other := s.findCommand(p, usual, kind.def, stated); other.inCI && other.Run != found.Run {
					found = other
					found.Basis = abi.Declared
				}
			}
			if kind.name != testKind {
				found.Steps, found.Forward = nil, ""
			}
			isCovered := p.joined && !found.inCI && p.workspace.commands[kind.name].Run != ""
			if found.Run != "" && !isCovered {
				p.commands[kind.name] = found.Command
			}
		}
	}
	s.findGates()
	s.applyCorrections()
}

// findCommand returns a package's command of a kind, whose Run is empty if it has none. known are the
// commands that are known to be run in its folder.
func (s *scanner) findCommand(p *pkg, rules []row[abi.CommandRule], kind *abi.CommandKind, known []ciCommand) candidate {
	usual, unusual := s.scriptCandidates(p, kind, known)
	standard := append(s.ruleCandidates(p, rules, kind, known), s.fileCandidates(p, kind, known)...)
	for i := 0; kind.ReadOnly && i < len(standard); i++ {
		traced := s.traceCommand(p, standard[i].Run)
		standard[i].effect = traced.worst
		standard[i].Run = strings.Join(append([]string{standard[i].Run}, traced.flags...), " ")
	}
	return choose(usual, unusual, standard)
}

// choose prefers what CI runs, and a repository's own scripts to an ecosystem's usual commands.
// It takes one that installs only for want of another, and never one that writes.
func choose(usual, unusual, standard []candidate) candidate {
	working := slices.DeleteFunc(slices.Clone(usual), func(c candidate) bool { return c.bare })
	inCI := func(list []candidate) []candidate {
		return slices.DeleteFunc(slices.Clone(list), func(c candidate) bool { return !c.inCI || c.bare })
	}
	ranked := slices.Concat(inCI(usual), inCI(standard), working, inCI(unusual), standard, usual)
	for _, allowed := range []effect{reads, installs} {
		if at := slices.IndexFunc(ranked, func(c candidate) bool { return c.effect == allowed }); at >= 0 {
			return ranked[at]
		}
	}
	return candidate{}
}

func (s *scanner) ruleCandidates(p *pkg, rules []row[abi.CommandRule], kind *abi.CommandKind, known []ciCommand) []candidate {
	var candidates []candidate
	for _, row := range rules {
		rule := row.def
		if len(rule.Tools) > 0 && !slices.Contains(rule.Tools, p.tool.name) {
			continue
		}
		seen, supported := evidence{file: p.manifest, line: 1}, true
		if len(rule.When) > 0 {
			seen, supported = s.anySignal(p, rule.When)
		}
		arguments, inCI, found := s.findInCI(p, rule, kind, known)
		if !supported || rule.OnlyCI && (!found || len(rule.KeepValues) > 0 && !slices.Contains(arguments, rule.KeepValues[0])) {
			continue
		}
		c := candidate{Command: abi.Command{Evidence: seen.String(), Basis: abi.Inferred}, inCI: found}
		if found {
			c.Evidence = inCI.String()
		}
		template := rule.Run
		if rule.Member != "" && p.workspace != nil {
			template, c.Dir = rule.Member, p.outermost().folder.path
		}
		c.Run = strings.TrimSpace(p.expand(template, seen, rule.Switches) + " " + shellquote.Join(arguments...))
		candidates = append(candidates, c)
	}
	return candidates
}

// findInCI looks for a rule's command among the known ones, and returns the arguments that all its
// runs share: the others belong to special cases. A flag's value is that of the first run.
func (s *scanner) findInCI(
	p *pkg, rule *abi.CommandRule, kind *abi.CommandKind, known []ciCommand,
) (arguments []string, seen evidence, found bool) {
	var shared []words
	for _, command := range known {
		for _, pattern := range rule.CI {
			rest, runs := command.words.after(pattern)
			if !runs || strings.HasSuffix(rule.Run, "{manifest}") && s.aimsElsewhere(p, rest) {
				continue
			}
			kept := s.keptArguments(p, rule, rest)
			switch {
			case slices.ContainsFunc(kept, func(argument words) bool { return isSpecialCase(argument, kind) }):
			case found:
				shared = slices.DeleteFunc(shared, func(argument words) bool {
					return !slices.ContainsFunc(kept, func(other words) bool { return other[0] == argument[0] })
				})
			default:
				shared, seen, found = kept, command.seen, true
			}
		}
	}
	arguments = slices.Concat(shared...)
	if !slices.ContainsFunc(arguments, func(word string) bool { return word[0] != '-' }) {
		for _, otherwise := range splitScript(rule.Otherwise) {
			arguments = append(arguments, otherwise.words...)
		}
	}
	return arguments, seen, found
}

// aimsElsewhere reports whether a command's arguments name a file or folder, and not the package's own.
func (s *scanner) aimsElsewhere(p *pkg, arguments words) bool {
	elsewhere := false
	for i, word := range arguments {
		named := path.Join(p.folder.path, strings.ReplaceAll(word, `\`, "/"))
		if named == p.manifest || named == p.folder.path {
			return false
		}
		isValue := i > 0 && strings.HasPrefix(arguments[i-1], "-")
		elsewhere = elsewhere || s.tree.Has(named) || !isValue && s.tree.HasFolder(named)
	}
	return elsewhere
}

// isSpecialCase reports whether an argument, as in "-tags=e2e", aims a command at other tests than the usual.
func isSpecialCase(argument words, kind *abi.CommandKind) bool {
	value := argument[len(argument)-1]
	if value[0] == '-' {
		_, value, _ = strings.Cut(value, "=")
	}
	return shell.Match(kind.NotNames, value)
}

// keptArguments returns each word, or flag with its value, that the rule takes over.
func (s *scanner) keptArguments(p *pkg, rule *abi.CommandRule, all words) []words {
	var kept []words
	for i, word := range all {
		isValue := i > 0 && shell.Match(s.tables.CI.ValueFlags, all[i-1])
		isFolder := rule.KeepPaths && !isValue && s.tree.HasFolder(path.Join(p.folder.path, word))
		argument := all[i : i+1]
		if i+1 < len(all) && slices.Contains(rule.KeepValues, word) {
			argument = all[i : i+2]
		}
		if (isFolder || len(argument) > 1 || shell.Match(rule.Keep, word)) && !strings.Contains(strings.Join(argument, ""), "$") {
			kept = append(kept, argument)
		}
	}
	return kept
}

// fileCandidates returns the executable files that are named for a kind's job. They speak for the folder's main package.
func (s *scanner) fileCandidates(p *pkg, kind *abi.CommandKind, known []ciCommand) []candidate {
	var candidates []candidate
	for _, name := range kind.Files {
		// A script that assigns $1, with no default, needs an argument that is not known.
		if seen, ok := s.findFile(s.matching(p.folder.path, name), "#!", "=$1\n"); ok && seen.line == 1 && p.folder.packages[0] == p {
			found := candidate{Command: abi.Command{Run: "./" + name, Evidence: seen.String(), Basis: abi.Declared}}
			at := slices.IndexFunc(known, func(c ciCommand) bool { return path.Clean(c.words[len(c.words)-1]) == name })
			if at >= 0 {
				found.inCI, found.Evidence = true, known[at].seen.String()
			}
			candidates = append(candidates, found)
		}
	}
	return candidates
}

// execFor returns the package's exec, with the flag that installs the dependency that was seen.
func (p *pkg) execFor(seen evidence) string {
	if seen.dependency != nil {
		if flag := p.tool.def.GroupFlags[seen.dependency.Table]; flag != "" {
			return p.exec + " " + flag + " " + shellquote.Join(seen.dependency.Group)
		}
	}
	return p.exec
}

// expand fills in a command's template. Names from the repository are quoted for the shell.
func (p *pkg) expand(template string, seen evidence, switches []string) string {
	within := relative(p.outermost().folder.path, p.folder.path)
	var expanded []string
	for word := range strings.FieldsSeq(template) {
		switch {
		case word == "{exec}":
			expanded = append(expanded, p.execFor(seen))
		case word == "{run}":
			expanded = append(expanded, p.tool.def.Run)
		case strings.Contains(word, "{member}"):
			for _, member := range p.members {
				expanded = append(expanded,
					shellquote.Join(strings.ReplaceAll(word, "{member}", relative(p.folder.path, member.folder.path))))
			}
		case strings.Contains(word, "{switch}"):
			for _, m := range p.declaring {
				for _, name := range m.Switches {
					flag := shellquote.Join(strings.ReplaceAll(word, "{switch}", name))
					if shell.Match(switches, strings.ToLower(name)) && !slices.Contains(expanded, flag) {
						expanded = append(expanded, flag)
					}
				}
			}
		case strings.Contains(word, "{"):
			word = strings.ReplaceAll(word, "{manifest}", p.shownManifest())
			word = strings.ReplaceAll(word, "{name}", p.name())
			word = strings.ReplaceAll(word, "{found}", seen.found)
			word = strings.ReplaceAll(word, "{environment}", p.environment())
			word = strings.ReplaceAll(word, "{path}", within)
			word = strings.ReplaceAll(word, "{project}", ":"+strings.ReplaceAll(within, "/", ":"))
			expanded = append(expanded, shellquote.Join(word))
		default:
			expanded = append(expanded, word)
		}
	}
	return strings.TrimSpace(strings.Join(expanded, " "))
}

// applyCorrections lets the policy overrule the main package of each folder that it names.
func (s *scanner) applyCorrections() {
	for _, at := range slices.Sorted(maps.Keys(s.tables.Commands)) {
		f := s.folders[path.Clean(at)]
		if f == nil {
			s.warnings = append(s.warnings, abi.Warning{
				Path:    at,
				Message: "the policy's detect.commands names this folder, but the tree has no such folder",
			})
			continue
		}
		if len(f.packages) == 0 {
			// This is how a team names the commands of a build system that the tables don't know.
			f.packages = []*pkg{{
				folder:     f,
				ecosystem:  row[abi.Ecosystem]{"policy", &abi.Ecosystem{}},
				frameworks: []string{},
				commands:   map[string]abi.Command{},
			}}
			s.packages = append(s.packages, f.packages[0])
		}
		for kind, run := range s.tables.Commands[at] {
			if run == "" {
				delete(f.packages[0].commands, kind)
			} else {
				f.packages[0].commands[kind] = abi.Command{Run: run, Evidence: policyEvidence, Basis: abi.Declared}
			}
		}
	}
}
