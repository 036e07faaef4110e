package detect

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/walk"
)

// folder holds what a folder's name, and the names above it, say about its files.
type folder struct {
	path   string
	parent *folder

	excluded bool
	// sample folders have no vote; packageless ones also cover src/templates/ and its like.
	sample, packageless bool
	test, assets        bool
	// sourceRoot is the folder that holds the outermost source folder on the way here, if any.
	sourceRoot *folder
	// hasManifest is set if a file here would make a package.
	hasManifest bool
	packages    []*pkg
}

// rolesOf returns the roles of a folder, given its parent's path and its name.
func (s *scanner) rolesOf(parent, name string) map[string]bool {
	rules, known := s.rulesByName[name]
	if !known {
		for _, rule := range s.folderRules {
			if glob.Any(rule.def.Names, strings.ToLower(name)) {
				rules = append(rules, rule.def)
			}
		}
		s.rulesByName[name] = rules
	}
	roles := map[string]bool{}
	for _, rule := range rules {
		unfit := slices.ContainsFunc(rule.Unless, func(pattern string) bool {
			return len(s.matching(path.Join(parent, name), pattern)) > 0
		})
		unfit = unfit || rule.NotBeside != "" && len(s.matching(parent, rule.NotBeside)) > 0
		if !unfit && (rule.Beside == "" || len(s.matching(parent, rule.Beside)) > 0) {
			roles[rule.Role] = true
		}
	}
	return roles
}

func (s *scanner) folder(at string) *folder {
	if known := s.folders[at]; known != nil {
		return known
	}
	f := &folder{path: at}
	s.folders[at] = f
	if at != "." {
		parent, name := s.folder(walk.Parent(at)), path.Base(at)
		roles, atRoot := s.rolesOf(parent.path, name), parent.parent == nil
		f.parent, f.sourceRoot = parent, parent.sourceRoot
		f.excluded = parent.excluded || roles[abi.FolderExcluded] || roles[abi.FolderRootOnly] && atRoot ||
			roles[abi.FolderOutput] && (atRoot || parent.hasManifest)
		// Below a source folder, com/example/demo and app/templates are code.
		f.sample = parent.sample || roles[abi.FolderFixture] || roles[abi.FolderSample] && f.sourceRoot == nil
		f.assets = !f.sample && (parent.assets || roles[abi.FolderAssets])
		f.packageless = parent.packageless || f.sample || f.assets || roles[abi.FolderSample]
		f.test = parent.test || roles[abi.FolderTest]
		if f.sourceRoot == nil && roles[abi.FolderSource] {
			f.sourceRoot = parent
		}
	}
	f.hasManifest = !f.excluded && s.holdsManifest(at)
	return f
}

// matching returns the files that a pattern names from a folder. Only its last part may be wild, unless
// it leads into a bundle.
func (s *scanner) matching(at, pattern string) []string {
	if glob.IsLiteral(pattern) {
		if file := path.Join(at, pattern); s.tree.Has(file) {
			return []string{file}
		}
		return nil
	}
	var files []string
	below, wild := path.Split(pattern)
	if !glob.IsLiteral(below) {
		for _, name := range s.bundled[at] {
			if glob.Match(pattern, name) {
				files = append(files, path.Join(at, name))
			}
		}
		return files
	}
	at = path.Join(at, below)
	for _, name := range s.tree.Names(at) {
		if glob.Match(wild, name) {
			files = append(files, path.Join(at, name))
		}
	}
	return files
}

func (s *scanner) holdsManifest(at string) bool {
	return slices.ContainsFunc(s.tree.Names(at), s.manifestNames.Has) ||
		slices.ContainsFunc(s.manifestPaths, func(pattern string) bool { return len(s.matching(at, pattern)) > 0 })
}

// findBundles puts the shortest paths first, since a project's main scheme has the plainest name.
func (s *scanner) findBundles() {
	s.bundled = map[string][]string{}
	for _, file := range s.tree.Files {
		end := len(file)
		for _, extension := range s.tables.Bundles {
			if at := strings.Index(file, extension+"/"); at > 0 {
				end = min(end, at)
			}
		}
		if end < len(file) {
			around := walk.Parent(file[:end])
			s.bundled[around] = append(s.bundled[around], relative(around, file))
		}
	}
	for _, names := range s.bundled {
		sort.SliceStable(names, func(i, j int) bool { return len(names[i]) < len(names[j]) })
	}
}
