package workspace

import (
	"path/filepath"
	"strings"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// PathFacts returns the facts with which a command that runs no step finds their files.
// A nil policy stands for the built-in one.
func (w *Workspace) PathFacts(p *policy.Policy) *facts.Facts {
	known := &facts.Facts{
		Project: w.Options.Name,
		Team:    w.Options.Team,
		Memory:  store.Memory,
		Outputs: policy.BuiltinOutputs(),
	}
	if p != nil {
		known.Outputs, known.Watch = p.Outputs(), p.Watched("steps")
	}
	return known
}

// PolicyForPaths returns the user's policy, or nil if there is none. One that is broken costs a
// notice and not the command, since what was written can still be read.
func (w *Workspace) PolicyForPaths() *policy.Policy {
	p, err := w.ActivePolicy()
	if p == policy.Builtin() {
		return nil
	}
	if err != nil {
		w.Noticef("the policy does not load, so files are looked for in their built-in places: %v", err)
		return nil
	}
	return p
}

// DisplayPath turns the stand-in for a memory folder beyond the workspace into its real path.
func (w *Workspace) DisplayPath(message string) string {
	if rest, ok := strings.CutPrefix(message, store.Outside); ok {
		return filepath.ToSlash(w.Options.MemoryDir) + rest
	}
	return message
}
