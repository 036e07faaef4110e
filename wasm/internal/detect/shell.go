package detect

import (
	"slices"
	"strings"

	"example.com/runner/wasm/shell"
)

// words are the words of one simple shell command.
type words []string

type shellCommand struct {
	words words
	// line counts from 0 at the script's start.
	line int
}

// splitScript returns the commands of a script without their empty words, which name nothing.
func splitScript(script string) []shellCommand {
	var commands []shellCommand
	for _, command := range shell.Split(script) {
		if filled := slices.DeleteFunc(command.Words, func(word string) bool { return word == "" }); len(filled) > 0 {
			commands = append(commands, shellCommand{filled, command.Line})
		}
	}
	return commands
}

// after returns the words that follow the program, if the command makes the call. A call that ends
// in "$" takes no arguments.
func (w words) after(call string) (words, bool) {
	found := shell.Find(w, call)
	if found == nil || strings.HasSuffix(call, " $") {
		return nil, found != nil
	}
	return w[found[0]+1:], true
}

// makes reports whether the command makes one of the calls.
func (w words) makes(calls []string) bool {
	return slices.ContainsFunc(calls, func(call string) bool { return shell.Find(w, call) != nil })
}

// starts reports whether the command makes the call with its first word that sets no variable.
func (w words) starts(call string) bool {
	found := shell.Find(w, call)
	return found != nil && !slices.ContainsFunc(w[:found[0]], func(word string) bool {
		return !strings.Contains(word, "=") && word != "cross-env"
	})
}

// called returns the words that may name scripts, if the command runs one of the programs.
func (w words) called(programs []string) []string {
	at := slices.IndexFunc(w, func(word string) bool { return slices.Contains(programs, word) })
	if at < 0 {
		return nil
	}
	rest := w[at+1:]
	if end := slices.Index(rest, "--"); end >= 0 {
		return rest[:end]
	}
	return rest
}
