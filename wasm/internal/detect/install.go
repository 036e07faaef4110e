package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/shell"
)

// install returns the commands that install a package's dependencies, and the tools that they need.
func (s *scanner) install(p *pkg, job *ciJob, rules []row[abi.Install]) (steps []abi.SetupStep, needs []abi.Need) {
	for _, rule := range rules {
		if rule.def.Ecosystem != p.ecosystem.name || len(rule.def.Tools) > 0 && !slices.Contains(rule.def.Tools, p.tool.name) {
			continue
		}
		seen, fits := evidence{file: p.manifest, line: 1}, true
		if len(rule.def.When) > 0 {
			seen, fits = s.anySignal(p, rule.def.When)
		}
		if !fits {
			continue
		}
		for _, tool := range rule.def.Needs {
			needs = append(needs, s.toolNeeds(p, tool, seen)...)
		}
		for _, run := range rule.def.Run {
			if strings.Contains(run, "{requirements}") {
				arguments := s.pipArguments(p, rule.def, job)
				if len(arguments) == 0 {
					return nil, needs
				}
				run = strings.ReplaceAll(run, "{requirements}", quoted(arguments))
			} else {
				run = strings.ReplaceAll(run, "{groups}", quoted(s.groupArguments(p, rule.def)))
			}
			steps = append(steps, abi.SetupStep{Run: strings.TrimSpace(run), Dir: p.folder.path, Evidence: seen.String()})
		}
		break
	}
	return steps, needs
}

// quoted writes .[test] as people do, where the library would escape each bracket.
func quoted(arguments []string) string {
	var written []string
	for _, argument := range arguments {
		if strings.Contains(argument, "[") && !strings.Contains(argument, "'") {
			written = append(written, "'"+argument+"'")
		} else {
			written = append(written, shellquote.Join(argument))
		}
	}
	return strings.Join(written, " ")
}

// calledPrograms returns those of the programs that the package's commands call.
func (p *pkg) calledPrograms(programs []string) []string {
	var called []string
	for _, command := range p.commands {
		called = append(called, strings.Fields(command.Run+" "+strings.Join(command.Steps, " "))...)
	}
	return slices.DeleteFunc(slices.Clone(programs), func(program string) bool { return !slices.Contains(called, program) })
}

// testGroups returns the groups of a table that are named for tests, or that hold a program which a command calls.
func (s *scanner) testGroups(p *pkg, rule *abi.Install, table string) []string {
	var names, groups []string
	for _, m := range p.manifests {
		names = append(append(names, m.Document.Find(table).Keys()...), m.Document.Get(table).Keys()...)
	}
	for _, pattern := range s.tables.Setup.Groups {
		if len(groups) == 0 {
			groups = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
				return !shell.Match([]string{pattern}, name)
			})
		}
	}
	for _, program := range p.calledPrograms(rule.Programs) {
		if seen, ok := p.findDependency(program, true); ok && seen.dependency.Table == table && !p.groupsHold(groups, program) {
			groups = append(groups, seen.dependency.Group)
		}
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

func (p *pkg) groupsHold(groups []string, name string) bool {
	for _, m := range p.manifests {
		for _, dependency := range m.Dependencies {
			if dependency.Name == name && slices.Contains(groups, dependency.Group) {
				return true
			}
		}
	}
	return false
}

func (s *scanner) groupArguments(p *pkg, rule *abi.Install) []string {
	var tables, arguments []string
	for table := range rule.GroupFlags {
		tables = append(tables, table)
	}
	slices.Sort(tables)
	for _, table := range tables {
		for _, group := range s.testGroups(p, rule, table) {
			arguments = append(arguments, rule.GroupFlags[table], group)
		}
	}
	return arguments
}

// pipArguments name the package itself, its requirements files, and the programs that its commands call.
func (s *scanner) pipArguments(p *pkg, rule *abi.Install, job *ciJob) []string {
	files, extras, others := s.pipInCI(p, job)
	if len(files) == 0 {
		for _, pattern := range rule.Requirements {
			for _, file := range s.matching(p.folder.path, pattern) {
				files = append(files, relative(p.folder.path, file))
			}
		}
	}
	var arguments []string
	if p.isInstallable() {
		extras = slices.Concat(extras, s.testGroups(p, rule, "project.optional-dependencies"),
			s.testGroups(p, rule, "options.extras_require"), s.setupPyExtras(p))
		slices.Sort(extras)
		arguments = []string{"-e", strings.TrimSuffix(".["+strings.Join(slices.Compact(extras), ",")+"]", "[]")}
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		arguments = append(arguments, "-r", file)
	}
	// A program that a group or a file pins keeps that version: pip takes both demands.
	others = append(others, p.calledPrograms(rule.Programs)...)
	slices.Sort(others)
	return slices.Concat(arguments, s.groupArguments(p, rule), slices.Compact(others))
}

func (p *pkg) isInstallable() bool {
	for _, m := range p.manifests {
		if m.Format == "setup.py" || m.Format == "pyproject" && (m.Document.Get("project",
			"name") != nil || m.Document.Get("build-system") != nil) {
			return true
		}
	}
	return false
}

// setupPyExtras looks for the names as keys after extras_require. pip only warns of one that is no extra.
func (s *scanner) setupPyExtras(p *pkg) []string {
	file := path.Join(p.folder.path, "setup.py")
	if !s.tree.Has(file) {
		return nil
	}
	text, _ := s.tree.Read(file) // an unreadable file is listed as skipped
	_, table, _ := strings.Cut(strings.ToLower(text), "extras_require")
	parts := strings.Split(strings.ReplaceAll(table, "'", `"`), `"`)
	for _, pattern := range s.tables.Setup.Groups {
		for i := 1; i < len(parts); i++ {
			if strings.HasPrefix(parts[i], ":") && shell.Match([]string{pattern}, parts[i-1]) {
				return parts[i-1 : i]
			}
		}
	}
	return nil
}

// pipInCI returns the requirements files, the extras and pytest's plugins that the test job gives pip.
func (s *scanner) pipInCI(p *pkg, job *ciJob) (files, extras, plugins []string) {
	for _, command := range job.before {
		arguments, installs := command.words.after("pip* install")
		if !installs || command.conditional {
			continue
		}
		for i, word := range arguments {
			listed, isSelf := strings.CutPrefix(word, ".[")
			switch file := path.Join(command.dir, word); {
			case strings.Contains(word, "$"):
			case i > 0 && (arguments[i-1] == "-r" || arguments[i-1] == "--requirement") &&
				s.tree.Has(file) && command.dir == p.folder.path:
				files = append(files, path.Clean(word))
			case isSelf:
				extras = append(extras, strings.Split(strings.TrimSuffix(listed, "]"), ",")...)
			case strings.HasPrefix(word, "pytest"):
				plugins = append(plugins, word)
			}
		}
	}
	return files, extras, plugins
}
