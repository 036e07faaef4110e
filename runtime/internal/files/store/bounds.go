package store

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"example.com/runner/runtime/internal/base/paths"
)

// Memory holds the map and the topology.
const Memory = ".runner/memory"

// Views holds the Initializer's views of the plan, among files that are not ours. ViewsIgnore has git ignore them.
const (
	Views       = ".claude"
	ViewsIgnore = Views + "/.gitignore"
)

// OwnPatterns match what runner writes of its own accord, apart from the views. A project may have more in aidlc/.
var OwnPatterns = []string{
	Local, Memory, NestedRecords, ViewsIgnore,
	Records + "/spaces", Records + "/active-space", Records + "/.aidlc-*", Records + "/.git*",
}

// initializerFiles are the only files of .claude that are ours: never settings, hooks or commands.
var initializerFiles = []string{
	".claude/project-profile.yaml",
	".claude/auto-context.yaml",
	".claude/auto-state-machine.yaml",
	".claude/auto-progress.yaml",
	".claude/plans/auto-*.md",
	".claude/plans/features-*.yaml",
	".claude/auto-memory/*.md",
	".claude/auto-memory/*.yaml",
}

// Output says whether a policy may name the path as a step's destination.
// record is the folder of the run's intent, or "", and memory is the run's memory folder.
func Output(name, record, memory string) bool {
	return plainPath(name) && (below(name,
		Memory) || memory == Outside && outsiders(name) || record != "" && below(name, record) || initializers(name))
}

// ours says whether runner itself ever writes the path.
func ours(name string) bool {
	folders := []string{Records, NestedRecords, Memory, Local, Outside}
	inFolder := slices.ContainsFunc(folders, func(dir string) bool { return below(name, dir) })
	return plainPath(name) && (inFolder || name == ViewsIgnore || initializers(name))
}

// below does not clean the name, and is false for the folder itself.
func below(name, dir string) bool { return strings.HasPrefix(name, dir+"/") }

func initializers(name string) bool { return paths.Match(initializerFiles, name) }

// plainPath refuses what could mean another place on some system, and what git or an agent
// harness would take for its own configuration.
func plainPath(name string) bool {
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) || strings.ContainsFunc(name, unicode.IsControl) {
		return false
	}
	for _, part := range strings.Split(name, "/")[1:] {
		if part = strings.ToLower(strings.TrimRight(part, ". ")); part == ".git" || part == ".claude" || part == "" {
			return false
		}
	}
	return true
}
