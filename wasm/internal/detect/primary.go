package detect

import (
	"cmp"
	"path"
	"slices"
	"sort"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/walk"
)

// putPrimaryFirst moves to the front the package that stands for the project. Where
// packages share a folder, it also settles which is the folder's main one.
func (s *scanner) putPrimaryFirst(languages []abi.Language) {
	for _, p := range s.packages {
		p.secondary = s.isSecondBuild(p)
	}
	for _, f := range s.folders {
		// isAssets reads the folder's packages, so a copy is sorted.
		sorted := slices.Clone(f.packages)
		sort.SliceStable(sorted, func(i, j int) bool { return sorted[i].weight() > sorted[j].weight() })
		f.packages = sorted
	}
	sort.SliceStable(s.packages, func(i, j int) bool {
		a, b := s.packages[i], s.packages[j]
		return cmp.Or(depth(a.folder.path)-depth(b.folder.path),
			cmp.Compare(a.folder.path, b.folder.path), b.weight()-a.weight()) < 0
	})
	primary := s.primary(languages)
	if at := slices.Index(s.packages, primary); at > 0 {
		copy(s.packages[1:at+1], s.packages[:at])
		s.packages[0] = primary
	}
}

// weight compares packages that share a folder.
func (p *pkg) weight() int {
	weight := 0
	if !p.isAssets() && !p.secondary {
		weight = 2 * total(p.reach)
	}
	if weight > 0 && (p.leads || len(p.ecosystem.def.BuildFiles) > 0) {
		weight++ // of two builds of the same code
	}
	return weight
}

func total(counts map[string]int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}

// isSecondBuild reports whether a build that any language can use is only offered beside the main one:
// it has few build files, or fewer than the other has manifests.
func (s *scanner) isSecondBuild(p *pkg) bool {
	const fewest = 3
	if len(p.ecosystem.def.BuildFiles) == 0 {
		return false
	}
	count := func(names ...string) (found int) {
		for _, file := range s.tree.Files {
			if slices.Contains(names, path.Base(file)) && !s.folder(walk.Parent(file)).packageless {
				found++
			}
		}
		return found
	}
	own := count(p.ecosystem.def.BuildFiles...)
	return slices.ContainsFunc(p.folder.packages, func(other *pkg) bool {
		return other != p && 2*total(other.reach) > total(p.reach) && (own < fewest || own < count(path.Base(other.manifest)))
	})
}

// isAssets reports whether a package is the front end within another framework's application.
func (p *pkg) isAssets() bool {
	for f := p.folder; f != nil && p.ecosystem.def.Assets; f = f.parent {
		if slices.ContainsFunc(f.packages, func(other *pkg) bool { return other.leads && len(other.reach) > 0 }) {
			return true
		}
	}
	return false
}

// primary returns the package that reaches most files of the first language that has one.
func (s *scanner) primary(languages []abi.Language) *pkg {
	for _, language := range languages {
		var best *pkg
		for _, p := range s.packages {
			reach := p.reach[language.Name]
			if reach > 0 && (best == nil || reach > best.reach[language.Name]) &&
				!p.isAssets() && !p.secondary && !p.onlyTooling(language.Name) {
				best = p
			}
		}
		if best != nil {
			return cmp.Or(s.buildAbove(best.outermost()), best.outermost())
		}
	}
	return nil
}

// buildAbove returns the root's package if the given one is only a front end below it, and else nil.
// A manifest for a few scripts is no build.
func (s *scanner) buildAbove(front *pkg) *pkg {
	const fewest, share = 3, 20
	if !front.ecosystem.def.Assets || front.folder.parent == nil {
		return nil
	}
	for _, p := range s.folder(".").packages {
		if code := total(p.reach); !p.ecosystem.def.Assets && !p.secondary && code >= fewest && code*share >= total(front.reach) {
			return p
		}
	}
	return nil
}

// onlyTooling reports whether nearly all the code below a package belongs to unrelated packages,
// as with a root package.json that only installs commit hooks.
func (p *pkg) onlyTooling(language string) bool {
	if len(p.members) > 0 || !p.ecosystem.def.NeedsDependencies || p.files[language]*10 >= p.reach[language] {
		return false
	}
	return !p.hasScript("test")
}
