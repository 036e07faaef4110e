package replay

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/wasm/shell"
)

// A run is a command that is about to test changed files.
type run struct {
	dir      string
	commands [][]string // with those of the package scripts that it calls
	changed  []string   // tests aside
}

func (r *run) has(patterns []string) bool {
	return slices.ContainsFunc(r.commands, func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return shell.Match(patterns, word) || paths.Match(patterns, program(word))
		})
	})
}

func program(word string) string { return strings.TrimSuffix(filepath.Base(word), ".exe") }

// Confirm returns nil unless there is reason to think that command, run in dir, would use the
// original's version of the changed files, or something built from it. dir and changed are from the
// workspace's root. It may start the command's Python, in the copy.
func (c *Copy) Confirm(ctx context.Context, dir, command string, changed []string) error {
	if filepath.IsAbs(dir) {
		dir, _ = paths.Within(c.Dir, c.movePaths(dir))
	}
	r := &run{dir: path.Join(c.tree.prefix, dir)}
	r.commands = c.tree.expand(r.dir, command, map[string]bool{})
	for _, name := range changed {
		if !hasPart(c.rules.Tests, name) {
			r.changed = append(r.changed, path.Join(c.tree.prefix, name))
		}
	}
	s := c.tree
	for _, check := range []func(*run) error{s.confirmPaths, s.confirmCMake, s.confirmMaven, s.confirmBuilt, s.confirmPackages} {
		if err := check(r); err != nil {
			return err
		}
	}
	return c.confirmPython(ctx, r)
}

// read returns a file of the user's, or nil.
func (s *survey) read(name string) []byte {
	if e := s.entries[name]; e != nil && e.mode.IsRegular() {
		data, _ := os.ReadFile(s.original(name)) // one that has gone says nothing
		return data
	}
	return nil
}

// project returns the nearest folder above name that holds one of the manifests, or "".
func (s *survey) project(name string, manifests []string) string {
	for dir := range parents(name) {
		if slices.ContainsFunc(manifests, func(manifest string) bool { return s.tracked[path.Join(dir, manifest)] }) {
			return dir
		}
	}
	return ""
}

func (s *survey) confirmPaths(r *run) error {
	for _, words := range r.commands {
		for _, word := range words {
			if s.mention.MatchString(word) {
				return fmt.Errorf("the command names %q, which is in the workspace and not in its copy; "+
					"write that path as a relative one", word)
			}
		}
	}
	return nil
}

// confirmCMake refuses a command that counts on the user's build folder, which names the original throughout.
func (s *survey) confirmCMake(r *run) error {
	const cache, advice = "CMakeCache.txt", "make the test command configure and build, as in `cmake -S . -B build && cmake --build build && ctest --test-dir build`"
	if s.folders[r.dir] && exists(s.original(path.Join(r.dir, cache))) {
		return fmt.Errorf("CMake has built among the sources in %s, and its files there lead to the workspace; "+
			"remove them, and %s", s.shown(r.dir), advice)
	}
	configures := slices.ContainsFunc(r.commands, func(words []string) bool {
		return program(words[0]) == "cmake" && !slices.Contains(words, "--build")
	})
	if configures {
		return nil
	}
	for _, dir := range s.omitted {
		name, _ := paths.Within(r.dir, dir)
		if exists(s.original(path.Join(dir, cache))) &&
			(r.has([]string{"ctest", "cmake"}) || r.has([]string{name + "/*", "./" + name + "/*"}) ||
				r.has([]string{"-C"}) && r.has([]string{name})) {
			return fmt.Errorf("%s was built from the workspace, so the copy lacks it; %s", s.shown(dir), advice)
		}
	}
	return nil
}

// confirmBuilt refuses a command that would use ignored output of a changed source without building it again.
func (s *survey) confirmBuilt(r *run) error {
	for _, key := range slices.Sorted(maps.Keys(s.rules.Built)) {
		rule := s.rules.Built[key]
		if r.has(rule.Builders) {
			continue
		}
		seen := map[string]bool{}
		for _, name := range r.changed {
			project := s.project(name, rule.Manifests)
			if project == "" || seen[project] || !paths.Match(rule.Sources, path.Base(name)) {
				continue
			}
			seen[project] = true
			for _, output := range s.outputs(project, rule) {
				if !rule.Imported || s.importsOutput(r, project, output) {
					return fmt.Errorf("the tests would use %s, which git ignores and which was built from the workspace's %s; "+
						"make the test command build it first", s.shown(output), s.shown(name))
				}
			}
		}
	}
	return nil
}

// outputs lists a project's ignored files and folders that the rule names.
func (s *survey) outputs(project string, rule Built) (outputs []string) {
	for _, name := range s.ignored {
		if project != "." && !strings.HasPrefix(name, project+"/") {
			continue
		}
		outermost := ""
		for ; !s.folders[name] && name != "."; name = path.Dir(name) {
			if paths.Match(rule.Outputs, path.Base(name)) {
				outermost = name
			}
		}
		if outermost != "" && s.project(outermost, rule.Manifests) == project {
			outputs = append(outputs, outermost)
		}
	}
	return slices.Compact(outputs)
}
