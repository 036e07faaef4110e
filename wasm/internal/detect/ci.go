package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/shell"
)

// ciCommand is a command that CI runs. It is evidence for a command of ours and is never printed,
// so what only makes sense in CI cannot leak out.
type ciCommand struct {
	words words
	seen  evidence
}

// calls lists commands by the folder that they run in.
type calls map[string][]ciCommand

func (s *scanner) readCI() {
	s.ci = calls{}
	for _, pattern := range s.tables.CI.Files {
		for _, file := range s.matching(".", pattern) {
			if glob.Any(s.tables.CI.NotFiles, path.Base(file)) {
				continue
			}
			text, _ := s.tree.Read(file) // an unreadable file is listed as skipped
			document, err := manifest.ParseYAML(text)
			s.warnIfBroken(file, err)
			s.collectCI(file, document, ".")
			if s.tables.Setup != nil {
				s.collectJobs(file, document, document)
			}
		}
	}
}

func (s *scanner) collectCI(file string, node *manifest.Node, at string) {
	at = path.Clean(cmp.Or(node.Text("working-directory"), node.Text("defaults", "run", "working-directory"), at))
	s.addCIAction(file, node)
	for _, child := range node.All() {
		if !slices.Contains(s.tables.CI.Keys, child.Key) {
			s.collectCI(file, child, at)
			continue
		}
		here := s.addScript(s.ci, file, child, at)
		for _, item := range child.All() {
			if item.Key == "" || slices.Contains(s.tables.CI.Keys, item.Key) {
				here = s.addScript(s.ci, file, item, here)
			}
		}
	}
}

// addCIAction adds the command that a step runs through an action. A job's default folder does not apply to it.
func (s *scanner) addCIAction(file string, step *manifest.Node) {
	name, _, _ := strings.Cut(strings.ToLower(step.Text("uses")), "@")
	action, known := s.tables.CI.Actions[name]
	if !known {
		return
	}
	var arguments string
	for _, input := range action.Inputs {
		arguments += " " + step.Text("with", input)
	}
	script := &manifest.Node{
		Value: action.Run + " " + cmp.Or(strings.TrimSpace(arguments), action.Otherwise),
		Line:  step.Get("uses").Line,
	}
	s.addScript(s.ci, file, script, path.Clean(step.Text("with", "working-directory")))
}

// addScript adds a script's commands and returns the folder in which it ends.
func (s *scanner) addScript(to calls, file string, script *manifest.Node, at string) string {
	for _, command := range splitScript(script.Value) {
		elsewhere := slices.ContainsFunc(command.words, func(word string) bool {
			return slices.Contains(s.tables.CI.Setup, word) || shell.Match(s.tables.CI.Scoping, word)
		})
		switch {
		case command.words[0] == "cd" && len(command.words) > 1:
			at = path.Join(at, command.words[1])
		case !elsewhere:
			to[at] = append(to[at], ciCommand{
				s.withoutNegated(command.words), evidence{file: file, line: script.Line + command.line},
			})
		}
	}
	return at
}

// withoutNegated drops the tasks that a command names only to leave them out, as in "gradle build -x test".
func (s *scanner) withoutNegated(command words) words {
	for _, negation := range s.tables.CI.Negations {
		for found := shell.Find(command, negation); found != nil; found = shell.Find(command, negation) {
			flag := found[len(found)-1]
			command = slices.Concat(command[:flag], command[min(flag+2, len(command)):])
		}
	}
	return command
}
