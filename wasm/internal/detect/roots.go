package detect

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
)

// nestedRoots returns the outermost folders with code, unless the root itself has some.
func (s *scanner) nestedRoots() (roots []string, hasCode bool) {
	withCode := map[*folder]bool{}
	for _, p := range s.packages {
		if p.isCode() {
			withCode[p.folder] = true
		}
	}
	auxiliary := false
	var tested []*folder
	for _, file := range s.sources {
		switch {
		case file.folder.sample:
		case s.isAuxiliary(file):
			auxiliary = true
		case file.folder.sourceRoot != nil:
			withCode[file.folder.sourceRoot] = true
		case file.folder.test:
			home := file.folder
			for home.test {
				home = home.parent
			}
			tested = append(tested, home)
		default:
			withCode[file.folder] = true
		}
	}
	// Tests alone mark code, but they don't widen a root that other code has marked.
	onlyTests := len(withCode) == 0
	for _, f := range tested {
		if onlyTests || f.parent == nil {
			withCode[f] = true
		}
	}
	roots = []string{}
	for f := range withCode {
		outer := f.parent
		for outer != nil && !withCode[outer] {
			outer = outer.parent
		}
		if outer == nil && f.parent != nil {
			roots = append(roots, f.path)
		}
	}
	slices.Sort(roots)
	return roots, len(withCode) > 0 || auxiliary
}

// isCode reports whether a package marks existing code even without source files.
func (p *pkg) isCode() bool {
	if !p.ecosystem.def.NeedsDependencies || len(p.frameworks) > 0 {
		return !p.ecosystem.def.Fallback
	}
	_, ok := p.findDependency("*", false)
	return ok
}

func (s *scanner) submodules() []abi.Submodule {
	const file = ".gitmodules"
	list := []abi.Submodule{}
	var missing []manifest.Node
	text, _ := s.tree.Read(file) // most trees have none
	for _, entry := range manifest.SubmodulePaths(text) {
		if !fs.ValidPath(entry.Value) || entry.Value == "." || strings.Contains(entry.Value, ":") {
			continue
		}
		submodule := abi.Submodule{Path: entry.Value, Initialized: s.tree.Exists(entry.Value + "/.git")}
		if !submodule.Initialized {
			missing = append(missing, entry)
		}
		list = append(list, submodule)
	}
	if len(missing) > 0 {
		subject := "submodule " + missing[0].Value + " is"
		if len(missing) > 1 {
			subject = fmt.Sprintf("submodule %s and %d more are", missing[0].Value, len(missing)-1)
		}
		s.warnings = append(s.warnings, abi.Warning{
			Path: file, Line: missing[0].Line, Message: subject + " not initialized; " +
				"run: git submodule update --init --recursive",
		})
	}
	return list
}

func (s *scanner) childRepos(submodules []abi.Submodule) []string {
	repos := []string{}
	for _, checkout := range s.tree.Checkouts {
		isSubmodule := slices.ContainsFunc(submodules, func(submodule abi.Submodule) bool { return submodule.Path == checkout })
		if depth(checkout) == 1 && !isSubmodule && !s.folder(checkout).excluded {
			repos = append(repos, checkout)
		}
	}
	return repos
}
