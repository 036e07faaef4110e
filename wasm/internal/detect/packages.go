package detect

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
)

// pkg is one ecosystem's manifests in one folder.
type pkg struct {
	// scriptSets is nil until they are first asked for.
	scriptSets []scriptSet

	folder    *folder
	ecosystem row[abi.Ecosystem]
	manifests []*manifest.Manifest
	// declaring are the manifests, and the files that they include.
	declaring []*manifest.Manifest
	workspace *pkg
	members   []*pkg
	// joined is set for a member that no workspace lists, and that only adds commands to the package above.
	joined bool

	// files counts the package's own voting files by language; reach adds those of packages below it.
	files, reach map[string]int
	extensions   map[string]bool
	sources      []*source
	hasTests     bool

	tool           row[abi.Tool]
	manifest, exec string
	frameworks     []string
	declarations   map[string]Declaration
	leads          bool
	// secondary is set for a build that is only offered beside the folder's main one.
	secondary bool
	traits    map[string]string
	commands  map[string]abi.Command
}

func (p *pkg) name() string {
	for _, m := range p.manifests {
		if m.Name != "" {
			return m.Name
		}
	}
	return ""
}

func (p *pkg) environment() string {
	for _, m := range p.manifests {
		if m.Environment != "" {
			return m.Environment
		}
	}
	return ""
}

func (p *pkg) outermost() *pkg {
	for p.workspace != nil {
		p = p.workspace
	}
	return p
}

// in returns the folder's package of an ecosystem, or nil.
func (f *folder) in(ecosystem string) *pkg {
	for _, p := range f.packages {
		if p.ecosystem.name == ecosystem {
			return p
		}
	}
	return nil
}

// enclosing returns the nearest package of the same ecosystem above p, or nil.
func (p *pkg) enclosing() *pkg {
	for f := p.folder.parent; f != nil; f = f.parent {
		if outer := f.in(p.ecosystem.name); outer != nil {
			return outer
		}
	}
	return nil
}

func manifestPatterns(ecosystems []row[abi.Ecosystem]) []string {
	var patterns []string
	for _, ecosystem := range ecosystems {
		for _, rule := range rows(ecosystem.def.Manifests) {
			if !rule.def.Companion {
				patterns = append(patterns, rule.name)
			}
		}
	}
	return patterns
}

func (s *scanner) findPackages() {
	var candidates []*folder
	for _, at := range slices.Sorted(maps.Keys(s.folders)) {
		if f := s.folders[at]; f.hasManifest && !f.packageless {
			candidates = append(candidates, f)
		}
	}
	// Outer packages come first, so that each can be settled before those within it.
	sort.SliceStable(candidates, func(i, j int) bool { return depth(candidates[i].path) < depth(candidates[j].path) })
	for _, ecosystem := range s.ecosystems {
		if !ecosystem.def.Fallback {
			s.addPackages(ecosystem, candidates)
		}
	}
	s.linkWorkspaces()
	// A manifest among the tests is a fixture, unless a workspace builds it.
	s.dropPackages(func(p *pkg) bool { return p.folder.test && p.workspace == nil })
	s.assignSources()
	s.dropPackages(func(p *pkg) bool { return p.ecosystem.def.Outermost && len(p.reach) == 0 })
	for _, ecosystem := range s.ecosystems {
		if root := s.folder("."); ecosystem.def.Fallback && len(root.packages) == 0 {
			s.addPackages(ecosystem, []*folder{root})
		}
	}
	s.resolveAliases()
}

func depth(at string) int {
	if at == "." {
		return 0
	}
	return strings.Count(at, "/") + 1
}

func (s *scanner) addPackages(ecosystem row[abi.Ecosystem], candidates []*folder) {
	rules := rows(ecosystem.def.Manifests)
	for _, f := range candidates {
		present := slices.IndexFunc(rules, func(rule row[abi.ManifestRule]) bool {
			return !rule.def.Companion && len(s.matching(f.path, rule.name)) > 0 && !s.isNamesake(f, rule) &&
				(rule.def.Below == "" || s.packageWith(rule.def.Below, f.parent, ecosystem.name) != nil)
		})
		if present < 0 {
			continue
		}
		p := &pkg{
			folder:     f,
			ecosystem:  ecosystem,
			files:      map[string]int{},
			reach:      map[string]int{},
			extensions: map[string]bool{},
		}
		if ecosystem.def.Outermost && p.enclosing() != nil {
			continue
		}
		s.readManifests(p, rules)
		if below := rules[present].def.Below; below != "" {
			p.workspace = s.packageWith(below, f.parent, ecosystem.name)
		} else if rules[present].def.Joins && len(p.manifests) == 1 {
			p.workspace = p.enclosing()
			p.joined = p.workspace != nil
		}
		if p.workspace != nil {
			p.workspace.members = append(p.workspace.members, p)
		}
		f.packages = append(f.packages, p)
		s.packages = append(s.packages, p)
	}
}

// isNamesake reports whether a folder's file only has the name of a manifest.
func (s *scanner) isNamesake(f *folder, rule row[abi.ManifestRule]) bool {
	if f.parent == nil {
		return false
	}
	if rule.def.NotBeside != "" && s.tree.Has(path.Join(f.path, rule.def.NotBeside)) {
		return true
	}
	isMentioned := func(text string) bool {
		_, found := s.findFile(s.matching(f.path, rule.name), text, "")
		return found
	}
	return len(rule.def.Mentions) > 0 && !slices.ContainsFunc(rule.def.Mentions, isMentioned)
}

// packageWith returns the nearest package of an ecosystem, at or above a folder, that has a file beside it.
func (s *scanner) packageWith(name string, f *folder, ecosystem string) *pkg {
	for ; f != nil; f = f.parent {
		if p := f.in(ecosystem); p != nil && s.tree.Has(path.Join(f.path, name)) {
			return p
		}
	}
	return nil
}

func (s *scanner) readManifests(p *pkg, rules []row[abi.ManifestRule]) {
	read := map[string]bool{}
	for _, rule := range rules {
		var found []*manifest.Manifest
		for _, file := range s.matching(p.folder.path, rule.name) {
			if read[file] {
				continue
			}
			read[file] = true
			m := s.parse(rule.def.Format, file)
			for _, declaring := range s.withIncluded(m) {
				for i := range declaring.Dependencies {
					declaring.Dependencies[i].Dev = declaring.Dependencies[i].Dev || rule.def.Dev
				}
				p.declaring = append(p.declaring, declaring)
			}
			found = append(found, m)
		}
		// Of several solution files, the fullest stands for the folder; of equals, its namesake.
		namesake := func(m *manifest.Manifest) bool { return m.Name == path.Base(p.folder.path) }
		sort.SliceStable(found, func(i, j int) bool {
			a, b := found[i], found[j]
			return len(a.Members) > len(b.Members) || len(a.Members) == len(b.Members) && namesake(a) && !namesake(b)
		})
		p.manifests = append(p.manifests, found...)
	}
}

// withIncluded returns a manifest, and the project's own files in which it has further dependencies declared.
func (s *scanner) withIncluded(first *manifest.Manifest) []*manifest.Manifest {
	const most = 40
	all, seen := []*manifest.Manifest{first}, map[string]bool{first.Path: true}
	for i := 0; i < len(all); i++ {
		for _, include := range all[i].Includes {
			file := path.Join(path.Dir(all[i].Path), include.Path)
			if len(all) == most || seen[file] || !s.tree.Has(file) ||
				s.folder(path.Dir(file)).sample || s.folder(path.Dir(file)).test {
				continue
			}
			seen[file] = true
			all = append(all, s.parse(include.Format, file))
		}
	}
	return all
}

func (s *scanner) dropPackages(unwanted func(*pkg) bool) {
	dropped := map[string]bool{}
	for _, p := range s.packages {
		if !unwanted(p) {
			continue
		}
		p.folder.packages = slices.DeleteFunc(p.folder.packages, func(other *pkg) bool { return other == p })
		for _, m := range p.manifests {
			dropped[m.Path] = true
		}
	}
	// Fixtures are often broken on purpose.
	s.warnings = slices.DeleteFunc(s.warnings, func(warning abi.Warning) bool { return dropped[warning.Path] })
	s.packages = slices.DeleteFunc(s.packages, unwanted)
}

// linkWorkspaces joins each package to the workspace that lists it by name or by pattern.
func (s *scanner) linkWorkspaces() {
	join := func(workspace, member *pkg) {
		if member != nil && member.workspace == nil && workspace.outermost() != member {
			member.workspace, workspace.members = workspace, append(workspace.members, member)
		}
	}
	patterns, exceptions := map[*pkg][]string{}, map[*pkg][]string{}
	for _, p := range s.packages {
		for _, m := range p.manifests {
			for _, member := range m.Members {
				member, except := strings.CutPrefix(member, "!")
				switch member = path.Join(p.folder.path, member); {
				case except:
					exceptions[p] = append(exceptions[p], member)
				case !glob.IsLiteral(member):
					patterns[p] = append(patterns[p], member)
				case s.folders[member] != nil:
					join(p, s.folders[member].in(p.ecosystem.name))
				}
			}
		}
	}
	for _, p := range s.packages {
		for outer := p.enclosing(); outer != nil; outer = outer.enclosing() {
			if glob.Any(patterns[outer], p.folder.path) && !glob.Any(exceptions[outer], p.folder.path) {
				join(outer, p)
			}
		}
	}
}

func (s *scanner) assignSources() {
	for _, file := range s.sources {
		for f := file.folder; f != nil; f = f.parent {
			for _, p := range f.packages {
				if !slices.Contains(p.ecosystem.def.Languages, file.Language) {
					continue
				}
				if file.owner == nil {
					file.owner = p
				}
				if !file.Sample {
					p.count(file)
				}
			}
		}
	}
}

// count adds a file at or below the package's folder. Two ecosystems of one language can share it.
func (p *pkg) count(file *source) {
	p.reach[file.Language]++
	p.sources = append(p.sources, file)
	for outer := p; outer != nil && file.Test; outer = outer.workspace {
		outer.hasTests = true
	}
	if file.owner.folder == p.folder {
		p.files[file.Language]++
		p.extensions[file.extension] = p.extensions[file.extension] || !file.Test
	}
}

// resolveAliases replaces version catalog references by the dependencies that they stand for.
func (s *scanner) resolveAliases() {
	for _, p := range s.packages {
		for outer := p; outer != nil; outer = outer.enclosing() {
			for _, catalog := range outer.manifests {
				if len(catalog.Aliases) == 0 {
					continue
				}
				for _, m := range p.manifests {
					for i, dependency := range m.Dependencies {
						m.Dependencies[i].Name = cmp.Or(catalog.Aliases[dependency.Name], dependency.Name)
					}
				}
			}
		}
	}
}
