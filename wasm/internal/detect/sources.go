package detect

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/walk"
)

type source struct {
	Source
	folder    *folder
	extension string
	owner     *pkg
}

func (s *scanner) findSources() {
	languages := rows(s.tables.Languages)
	byExtension := map[string]row[abi.LanguageDef]{}
	for _, language := range slices.Backward(languages) {
		for _, extension := range language.def.Extensions {
			byExtension[extension] = language
		}
	}
	projected, vendored := s.projectedFiles(), s.vendoredPatterns()
	for _, file := range s.tree.Files {
		f, name := s.folder(walk.Parent(file)), path.Base(file)
		extension := strings.ToLower(path.Ext(name))
		language, known := byExtension[extension]
		if !known || f.excluded || len(extension) == len(name) || projected[file] ||
			glob.Any(s.tables.Generated, name) || !s.tree.Has(file) {
			continue
		}
		if s.isLookalike(file, language.def.Lookalike) {
			continue
		}
		s.sources = append(s.sources, &source{folder: f, extension: extension, Source: Source{
			Path: file, Language: language.name, Sample: f.sample || f.assets || glob.AnyPath(vendored, file),
			Test: f.test || glob.Any(language.def.Tests, name),
		}})
	}
	s.assignSharedExtensions(languages, byExtension)
}

// isLookalike reports whether a file only has a language's extension, as Qt's translations have TypeScript's.
func (s *scanner) isLookalike(file string, rule *abi.Lookalike) bool {
	const headBytes = 256
	if rule == nil || !glob.AnyPath(rule.Files, strings.ToLower(file)) {
		return false
	}
	head, _ := s.tree.Borrow(file, headBytes) // an unreadable file keeps its language
	return slices.ContainsFunc(rule.Starts, func(start string) bool { return strings.HasPrefix(strings.TrimSpace(head), start) })
}

// vendoredPatterns returns the patterns of the files that the project marks as other people's.
func (s *scanner) vendoredPatterns() []string {
	text, _ := s.tree.Read(".gitattributes") // most trees have none
	return manifest.WithAttribute(text, "linguist-vendored")
}

// assignSharedExtensions gives ".h" files and their like to the language with the most other files.
func (s *scanner) assignSharedExtensions(languages []row[abi.LanguageDef], byExtension map[string]row[abi.LanguageDef]) {
	owners := map[string]string{}
	for _, language := range languages {
		for _, extension := range language.def.Shared {
			owners[extension] = byExtension[extension].name
		}
	}
	own := map[string]int{}
	for _, file := range s.sources {
		if _, shared := owners[file.extension]; !shared && !file.Sample {
			own[file.Language]++
		}
	}
	for _, language := range languages {
		for _, extension := range language.def.Shared {
			if own[language.name] > own[owners[extension]] {
				owners[extension] = language.name
			}
		}
	}
	for _, file := range s.sources {
		file.Language = cmp.Or(owners[file.extension], file.Language)
	}
}

// projectedFiles returns the files that AI-DLC wrote whole.
func (s *scanner) projectedFiles() map[string]bool {
	files := map[string]bool{}
	for _, list := range s.tables.Projections {
		text, found := s.tree.ReadIgnored(list)
		if !found {
			continue
		}
		document, err := manifest.ParseJSON(text)
		s.warnIfBroken(list, err)
		for _, entry := range document.Get("rootIntegrations").All() {
			if entry.Text("policy") == "whole-file" {
				files[path.Clean(entry.Text("path"))] = true
			}
		}
	}
	return files
}

// projectLanguages returns every language that has a vote, most files first.
func (s *scanner) projectLanguages() []abi.Language {
	counts, auxiliary := map[string]int{}, map[string]int{}
	for _, file := range s.sources {
		switch {
		case file.Sample && !file.folder.assets:
		case s.isAuxiliary(file):
			auxiliary[file.Language]++
		default:
			counts[file.Language]++
		}
	}
	if len(counts) == 0 {
		return byCount(auxiliary)
	}
	return byCount(counts)
}

// isAuxiliary reports whether a file votes only where nothing else does.
func (s *scanner) isAuxiliary(file *source) bool {
	return file.folder.assets || s.tables.Languages[file.Language].Auxiliary
}

func byCount(counts map[string]int) []abi.Language {
	languages := []abi.Language{}
	for name, files := range counts {
		languages = append(languages, abi.Language{Name: name, Files: files})
	}
	sort.Slice(languages, func(i, j int) bool {
		a, b := languages[i], languages[j]
		return a.Files > b.Files || a.Files == b.Files && a.Name < b.Name
	})
	return languages
}

// namedLanguages are those with a fair share. Where a front end outnumbers the build that stands for
// the project, that build's language comes first, whatever its share.
func (s *scanner) namedLanguages(sorted []abi.Language) []abi.Language {
	named := s.withFairShare(sorted)
	if len(s.packages) == 0 || len(s.packages[0].reach) == 0 || len(sorted) == 0 || !s.isFrontEnd(sorted[0].Name) {
		return named
	}
	own := byCount(s.packages[0].reach)[0].Name
	isOwn := func(language abi.Language) bool { return language.Name == own }
	at := slices.IndexFunc(sorted, isOwn)
	if at < 0 || s.isFrontEnd(own) {
		return named
	}
	return append([]abi.Language{sorted[at]}, slices.DeleteFunc(slices.Clone(named), isOwn)...)
}

func (s *scanner) isFrontEnd(language string) bool {
	return slices.ContainsFunc(s.ecosystems, func(e row[abi.Ecosystem]) bool {
		return e.def.Assets && slices.Contains(e.def.Languages, language)
	})
}

func (s *scanner) withFairShare(sorted []abi.Language) []abi.Language {
	for i, language := range sorted {
		if language.Files < sorted[0].Files*s.tables.MinorShare/100 {
			return sorted[:i]
		}
	}
	return sorted
}
