package codemap

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/module"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/walk"
)

// identity returns what the project calls itself and says that it is for. Either may be empty.
func (m *mapper) identity() (name, purpose string) {
	m.quoted = tally{}
	for i, pkg := range m.project.Scan.Packages {
		if pkg.Path == "." {
			words, _ := m.description(i)
			m.quoted[words]++
			if name == "" {
				name, purpose = module.ShortName(pkg), words
			}
		}
	}
	if glob.Any([]string{"root", "monorepo", "workspace", "_*", "laravel/laravel"}, name) {
		name = "" // a placeholder
	}
	tagline, _ := m.readme(".")
	text, _ := m.tree.Read(prose.Readme(m.tree, ".")) // with no text there is no definition
	purpose = cmp.Or(m.project.OwnWords(prose.Definition(text, name)), purpose, tagline)
	for _, u := range m.modules.Modules {
		if purpose == "" && u.Name == name {
			purpose, _ = m.ownWords(m.units[u.Path])
		}
	}
	m.quoted[tagline]++
	m.quoted[purpose]++
	return name, prose.WithoutPraise(purpose, m.rules.Praise)
}

// ownWords quotes a module's doc comment, manifest, entry in a guide or README, and says which.
func (m *mapper) ownWords(u *unit) (words, file string) {
	if words, file = m.docComment(u); words != "" {
		return words, file
	}
	if u.Heir >= 0 {
		if words, file = m.description(u.Heir); strings.Count(words, " ") > 1 {
			return words, file
		}
	}
	if guide := m.guided[u]; guide.words != "" {
		return guide.words, guide.file
	}
	if u.Heir >= 0 {
		return m.readme(m.project.Scan.Packages[u.Heir].Path)
	}
	if u.Package >= 0 || u.Path == "." {
		return "", ""
	}
	return m.readme(u.Path)
}

func (m *mapper) docComment(u *unit) (words, file string) {
	patterns := append(slices.Clone(m.rules.EntryFiles), path.Base(u.Path)+".*")
	best := len(patterns)
	for _, i := range u.Files {
		candidate := &m.files[i]
		folder := walk.Parent(candidate.Path)
		// A build script's comment is about the script, but docker/docker.go speaks for its folder.
		isTool := m.isSide(stem(candidate.Path)) && stem(candidate.Path) != path.Base(folder)
		if candidate.Outline.Doc == "" || candidate.Test || isTool || folder != u.Home && folder != u.Path {
			continue
		}
		// Two words, as in "Package cart", only name the module.
		sentence := m.project.OwnWords(prose.Sentence(prose.Plain(candidate.Outline.Doc)))
		rank := slices.IndexFunc(patterns[:best], func(pattern string) bool {
			return glob.Match(pattern, path.Base(candidate.Path))
		})
		if rank >= 0 && len(strings.Fields(sentence)) > 2 && !m.generated[candidate.Path] {
			best, words, file = rank, sentence, candidate.Path
		}
	}
	return words, file
}

// description returns what a package's manifest says of it, unless that is only its name.
func (m *mapper) description(pkg int) (words, file string) {
	for _, manifest := range m.project.Packages[pkg].Manifests {
		if words = m.project.OwnWords(prose.Sentence(manifest.Description)); strings.Contains(words, " ") {
			return words, manifest.Path
		}
	}
	return "", ""
}

func (m *mapper) readme(folder string) (words, file string) {
	file = prose.Readme(m.tree, folder)
	text, _ := m.tree.Read(file) // with no text there is no summary
	return m.project.OwnWords(prose.Summary(text)), file
}
