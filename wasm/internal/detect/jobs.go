package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/shell"
)

// ciJob is one job of CI, with its commands in order.
type ciJob struct {
	commands []jobCommand
	needs    []abi.Need
	// before are the commands that precede the tests. Only testJob sets it.
	before []jobCommand
	// required is set if every pull request must pass it.
	required bool
}

// jobCommand is a command or a pipeline as it is written, with the words of all its parts.
type jobCommand struct {
	text, dir string
	words     words
	seen      evidence
	// conditional is set if its step has a condition, or its script a branch, a loop or a here-document.
	conditional bool
	// plain is set if its step must pass, and has no variables of its own.
	plain bool
}

// collectJobs finds the nodes that have steps or a script. The document's own variables hold for each.
func (s *scanner) collectJobs(file string, document, node *manifest.Node) {
	if node.Get("steps") == nil && node.Get("script") == nil {
		for _, child := range node.All() {
			s.collectJobs(file, document, child)
		}
		return
	}
	if system := node.Text("runs-on"); strings.HasPrefix(system, "windows") || strings.HasPrefix(system, "macos") {
		return
	}
	job := &ciJob{required: s.checksPullRequests(file, document, node)}
	for _, service := range node.Get("services").All() {
		job.needs = append(job.needs, serviceNeed(file, service))
	}
	s.addVariables(job, file, document)
	s.addVariables(job, file, node)
	dir := path.Clean(cmp.Or(node.Text("defaults", "run", "working-directory"),
		document.Text("defaults", "run", "working-directory")))
	for _, key := range []string{"before_install", "install", "before_script", "script"} {
		list := cmp.Or(node.Get(key), document.Get(key))
		dir = job.addScript(file, list, dir, false, true)
		for _, item := range list.All() {
			dir = job.addScript(file, item, dir, false, true)
		}
	}
	s.addJobSteps(job, file, node.Get("steps"), dir, true)
	s.jobs = append(s.jobs, job)
}

// addJobSteps follows a step into an action of the repository, but no deeper.
func (s *scanner) addJobSteps(job *ciJob, file string, steps *manifest.Node, dir string, follow bool) {
	for _, step := range steps.All() {
		action, _, _ := strings.Cut(step.Text("uses"), "@")
		if follow && strings.HasPrefix(action, "./") {
			for _, inner := range s.matching(path.Clean(action), "action.y*ml") {
				text, _ := s.tree.Read(inner)           // an unreadable file is listed as skipped
				document, _ := manifest.ParseYAML(text) // a broken one has no steps
				s.addJobSteps(job, inner, document.Get("runs", "steps"), ".", false)
			}
		}
		if action != "" {
			s.addActionTool(job, file, step, strings.ToLower(action))
		}
		script := cmp.Or(step.Get("run", "command"), step.Get("run"), step.Get("script"), step.Get("bash"))
		at := path.Clean(cmp.Or(step.Text("working-directory"), dir))
		job.addScript(file, script, at, step.Get("if") != nil, follow && s.isPlainStep(step))
		if slices.ContainsFunc(strings.Fields(script.Text()), func(word string) bool { return strings.Contains(word, "test") }) {
			s.addVariables(job, file, step)
		}
	}
}

func (s *scanner) addActionTool(job *ciJob, file string, step *manifest.Node, action string) {
	for name, tool := range s.tables.Setup.Tools {
		version := step.Text("with", tool.Input)
		if strings.Contains(version, "$") {
			version = ""
		}
		if tool.Enabled && slices.Contains(tool.Actions, action) {
			job.needs = append(job.needs, abi.Need{
				Kind:     abi.NeedTool,
				Name:     name,
				Version:  version,
				Evidence: evidence{file: file, line: step.Get("uses").Line}.String(),
			})
		}
	}
}

func (s *scanner) addVariables(job *ciJob, file string, holder *manifest.Node) {
	for _, variable := range cmp.Or(holder.Get("env"), holder.Get("variables"), holder.Get("environment")).All() {
		if variable.Key != "" && variable.Key == strings.ToUpper(variable.Key) &&
			!shell.Match(s.tables.Setup.NotVariables, variable.Key) {
			job.needs = append(job.needs, abi.Need{
				Kind:     abi.NeedVariable,
				Name:     variable.Key,
				Evidence: evidence{file: file, line: variable.Line}.String(),
			})
		}
	}
}

func serviceNeed(file string, service *manifest.Node) abi.Need {
	name := cmp.Or(service.Text("image"), service.Text("name"), service.Value)
	if name == "" || strings.Contains(name, "$") {
		name = cmp.Or(service.Key, name)
	}
	return abi.Need{Kind: abi.NeedService, Name: name, Evidence: evidence{file: file, line: service.Line}.String()}
}

// addScript adds a script's commands, and returns the folder in which it ends.
func (job *ciJob) addScript(file string, node *manifest.Node, dir string, conditional, plain bool) string {
	script := node.Text()
	commands := shell.Split(script)
	conditional = conditional || strings.Contains(script, "<<") || slices.ContainsFunc(commands, func(c shell.Command) bool {
		return c.Unclosed || slices.Contains([]string{"if", "for", "while", "until", "case", "{"}, c.Words[0])
	})
	for i := 0; i < len(commands); i++ {
		first := commands[i]
		all := words(slices.Clone(first.Words))
		for i+1 < len(commands) && commands[i+1].Line == first.Line &&
			commands[i].Operator != "&&" && commands[i].Operator != ";" {
			i++
			all = append(all, commands[i].Words...)
		}
		text := script[first.Spans[0].Start:commands[i].Spans[len(commands[i].Spans)-1].End]
		if commands[i].Operator == "&" {
			text += " &"
		}
		switch all[0] {
		case "cd":
			dir = path.Join(dir, all[len(all)-1])
		case "if", "then", "else", "elif", "fi", "for", "while", "until", "do", "done", "case", "esac", "{", "}", "exit":
		default:
			job.commands = append(job.commands, jobCommand{
				text, dir, all, evidence{file: file, line: node.Line + first.Line}, conditional, plain,
			})
		}
	}
	return dir
}

// testJob returns the job that runs the packages' own test command, else the first that runs tests of
// their kind in one of their folders, else an empty one.
func (s *scanner) testJob(packages []*pkg) *ciJob {
	runners := s.tables.Setup.Tests[packages[0].ecosystem.name]
	own, folders := map[string]bool{}, map[string]bool{}
	for _, p := range packages {
		own[p.commands[testKind].Evidence], folders[p.folder.path] = true, true
	}
	for _, isTest := range []func(jobCommand) bool{
		func(c jobCommand) bool { return own[c.seen.String()] },
		func(c jobCommand) bool {
			// As in "tox -e mypy".
			isCheck := slices.ContainsFunc(c.words, func(word string) bool {
				return !strings.HasPrefix(word, testKind) && shell.Match(s.tables.Setup.Checks, word)
			})
			c.words = s.withoutNegated(c.words)
			return folders[c.dir] && c.makes(runners) && !isCheck && !c.words.has(s.tables.CI.Setup)
		},
	} {
		for _, job := range s.jobs {
			if at := slices.IndexFunc(job.commands, isTest); at >= 0 {
				return &ciJob{needs: job.needs, before: job.commands[:at]}
			}
		}
	}
	return new(ciJob)
}

func (c jobCommand) makes(calls []string) bool { return c.words.makes(calls) }

// beforeTests sorts what a job does before its tests into steps and needs.
func (s *scanner) beforeTests(p *pkg, job *ciJob) (steps []abi.SetupStep, needs []abi.Need) {
	rules := s.tables.Setup
	needs = slices.Clone(job.needs)
	for _, command := range job.before {
		step := abi.SetupStep{Run: command.text, Dir: command.dir, Evidence: command.seen.String(), FromCI: true}
		switch {
		case command.makes(rules.System):
			needs = append(needs, command.systemPackages(rules.System)...)
			continue
		case command.makes(rules.Covered) || command.words.has(rules.Checks) ||
			len(command.words) == 1 && strings.Contains(command.text, "="):
			continue
		case command.conditional && strings.Contains(command.text+command.dir, "$"):
			continue // it serves one case of a matrix, and tells a reader nothing
		case command.conditional:
			step.NotRun = "CI runs it only under a condition"
		case command.dir != "." && !s.tree.HasFolder(command.dir):
			step.NotRun = "its folder is not in the repository"
		case !command.makes(rules.Prepares):
			step.NotRun = "it is not known to be a build, code generation or a migration"
		default:
			reached := s.reached(p, command.dir, command.text)
			step.Calls = append(s.callsBehind(command), gitCalls(reached)...)
			step.Database = s.databaseCall(reached)
		}
		steps = append(steps, step)
	}
	return steps, needs
}

func (c jobCommand) systemPackages(calls []string) []abi.Need {
	var needs []abi.Need
	for _, call := range calls {
		found := shell.Find(c.words, call)
		if found == nil {
			continue
		}
		for _, word := range c.words[found[len(found)-1]+1:] {
			if word != "" && word[0] != '-' && word != "true" && !strings.ContainsAny(word, "${}<>()") {
				needs = append(needs, abi.Need{Kind: abi.NeedSystem, Name: word, Evidence: c.seen.String()})
			}
		}
	}
	return needs
}

// callsBehind spells out the scripts and targets of its own folder that a command names.
func (s *scanner) callsBehind(command jobCommand) []string {
	var calls []string
	for _, p := range s.packagesIn(command.dir) {
		for _, set := range s.scriptSets(p) {
			for _, script := range set.scripts {
				if slices.Contains(command.words.called(set.programs), script.Name) {
					calls = append(calls, set.steps(script)...)
				}
			}
		}
	}
	return calls
}
