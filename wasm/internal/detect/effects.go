package detect

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/shell"
)

// effect is what a command does besides its job, from the mildest up.
type effect int

const (
	reads effect = iota
	installs
	writes
)

// maxTraced bounds the scripts and files that one trace reads. A workspace's members all count.
const maxTraced = 2000

// trace finds the worst effect of all that a command may lead to. It follows every branch, so it
// can overstate, which costs only the choice of another command.
type trace struct {
	*scanner
	visited map[[2]string]bool
	worst   effect
	// flags are those that the last command needs so as not to write.
	flags []string
	// With listing, the trace goes on past a command that writes, and listed gets each command.
	listing bool
	listed  []words
}

// traceScript traces a script and its hooks. Only its last command can be given flags.
func (s *scanner) traceScript(p *pkg, set scriptSet, script manifest.Script) *trace {
	t := &trace{scanner: s, visited: map[[2]string]bool{}}
	t.script(p, set, script, set.tool != nil && set.tool.Run != "")
	return t
}

func (s *scanner) traceCommand(p *pkg, command string) *trace {
	t := &trace{scanner: s, visited: map[[2]string]bool{}}
	t.commands(p, command, true)
	return t
}

func (t *trace) enter(file, name string) bool {
	key := [2]string{file, name}
	if t.worst == writes && !t.listing || t.visited[key] || len(t.visited) >= maxTraced {
		return false
	}
	t.visited[key] = true
	return true
}

func (t *trace) script(p *pkg, set scriptSet, script manifest.Script, takesFlags bool) {
	if !t.enter(set.file, script.Name) {
		return
	}
	t.commands(p, script.Body, takesFlags)
	for _, other := range set.scripts {
		isHook := set.tool != nil && (other.Name == "pre"+script.Name || other.Name == "post"+script.Name)
		switch {
		case isHook || slices.Contains(script.Needs, other.Name):
			t.script(p, set, other, false)
		case other.Name == script.Name && other.Line != script.Line:
			// A Makefile may give one target several rules.
			other.Name += "\n" + other.Body + strings.Join(other.Needs, " ")
			t.script(p, set, other, false)
		}
	}
}

func (t *trace) commands(p *pkg, script string, takesFlags bool) {
	t.commandsIn(p, p.folder.path, script, takesFlags)
}

func (t *trace) commandsIn(p *pkg, at, script string, takesFlags bool) {
	commands := splitScript(script)
	for i, each := range commands {
		command := each.words.plain()
		if command[0] == "cd" && len(command) > 1 {
			at = path.Join(at, command[1])
			continue
		}
		if t.listing {
			t.listed = append(t.listed, each.words)
		}
		flags, remains := t.readingForm(p, command)
		if takesFlags && i == len(commands)-1 {
			t.flags = flags
		} else if len(flags) > 0 {
			remains = writes
		}
		t.worst = max(t.worst, remains)
		if !slices.Contains(t.tables.Idle, command[0]) {
			t.followScripts(p, at, command)
			t.followFile(p, at, command)
		}
	}
}

// followScripts follows a command into the scripts that it names, in each package that it may be aimed at.
func (t *trace) followScripts(p *pkg, at string, command words) {
	packages := slices.Concat(t.packagesIn(at), t.packagesIn(p.folder.path))
	for i, word := range command[1:] {
		if shell.Match(t.tables.CI.Scoping, command[i]) {
			packages = append(packages, t.packagesIn(path.Join(at, word))...)
		}
	}
	if command.has(t.tables.Recursive) || command.has(t.tables.Orchestrators) {
		packages = append(packages, p.members...)
	}
	for _, other := range packages {
		for _, set := range t.scriptSets(other) {
			for _, name := range t.namesIn(command, set) {
				for _, script := range set.scripts {
					if namesScript(name, script.Name) {
						t.script(other, set, script, false)
					}
				}
			}
		}
	}
}

// namesIn returns the words of a command that may name scripts of the set.
func (t *trace) namesIn(command words, set scriptSet) []string {
	if slices.Contains(command, "exec") && !command.has(t.tables.Orchestrators) {
		return nil
	}
	names := slices.Clone(command.called(slices.Concat(set.programs, t.tables.Orchestrators)))
	for _, word := range command {
		// As in Composer's "@lint" and concurrently's "npm:lint".
		program, name, _ := strings.Cut(word, ":")
		if strings.HasPrefix(word, "@") {
			names = append(names, word[1:])
		} else if name != "" && slices.Contains(set.programs, program) {
			names = append(names, name)
		}
	}
	// Python's task tables list other tasks by their bare names.
	if len(command) == 1 && set.tool != nil && set.tool.Run == "" {
		names = append(names, command[0])
	}
	return names
}

// namesScript reads a word as npm-run-all does: "*" stops at a colon, and "**" does not.
func namesScript(word, name string) bool {
	if strings.Index(word, "*") <= 0 {
		return word == name
	}
	return shell.Match([]string{word}, name) &&
		(strings.Contains(word, "**") || strings.Count(word, ":") == strings.Count(name, ":"))
}

// followFile follows a command into a shell script of the repository that it runs.
func (t *trace) followFile(p *pkg, at string, command words) {
	viaShell := slices.Contains(t.tables.Shells, path.Base(command[0]))
	if viaShell {
		command = slices.DeleteFunc(slices.Clone(command[1:]), func(word string) bool { return strings.HasPrefix(word, "-") })
	}
	if len(command) == 0 || !viaShell && !strings.Contains(command[0], "/") {
		return
	}
	file := path.Join(at, command[0])
	if !t.tree.Has(file) || !t.enter(file, "") {
		return
	}
	text, _ := t.tree.Read(file) // an unreadable file is listed as skipped
	first, _, _ := strings.Cut(text, "\n")
	if viaShell || strings.HasPrefix(first, "#!") && slices.ContainsFunc(t.tables.Shells, words(strings.Fields(first)).runs) {
		t.commands(p, text, false)
	}
}
