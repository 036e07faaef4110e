package convention

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// testCommands gives the command of each ecosystem's first package that has one.
func (s *survey) testCommands(project *detect.Result, files []source.File) []abi.Convention {
	var found []abi.Convention
	seen := map[string]bool{}
	for i, p := range project.Scan.Packages {
		command, has := p.Commands["test"]
		if !has || seen[p.Ecosystem] || i > 0 && source.LacksTests(files, &p) {
			continue
		}
		seen[p.Ecosystem] = true
		text := "Run the tests with " + matcher.Quote(command.Run)
		if folder := cmp.Or(command.Dir, p.Path); folder != "." {
			text += " in " + matcher.Quote(folder+"/")
		}
		found = append(found, abi.Convention{Text: text + ".", Example: command.Evidence})
	}
	return found
}

// testPattern returns the pattern that marks a file's name as a test, or "".
func testPattern(name string) string {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for _, suffix := range [...]string{
		".test", ".spec", ".test-d", "_test", "_tests", "_spec", "_unittest", "-test", "Test", "Tests", "Spec",
	} {
		if strings.HasSuffix(stem, suffix) {
			return "*" + suffix + extension
		}
	}
	if strings.HasPrefix(stem, "test_") || strings.HasPrefix(stem, "test-") {
		return stem[:len("test_")] + "*" + extension
	}
	return ""
}

// testFolder returns the outermost folder on a path that is named for tests, and that name.
func testFolder(file string) (folder, name string) {
	parts := strings.Split(walk.Parent(file), "/")
	for i, part := range parts {
		if lower := strings.ToLower(part); strings.Contains(lower, "test") || lower == "spec" || lower == "e2e" {
			return strings.Join(parts[:i+1], "/") + "/", part + "/"
		}
	}
	return walk.Parent(file) + "/", parts[len(parts)-1] + "/"
}

// testLayout says, for each language, how test files are named and where they lie, unless that is as usual.
func (s *survey) testLayout() []abi.Convention {
	hasCode := map[string]bool{}
	for _, file := range s.voters {
		if !file.Test {
			hasCode[walk.Parent(file.Path)] = true
		}
	}
	var found []abi.Convention
	for _, language := range s.languages {
		var patterns poll
		var folders, names matcher.Tally
		beside := 0
		for _, file := range s.voters {
			pattern := testPattern(path.Base(file.Path))
			if !file.Test || file.Language != language || pattern == "" {
				continue
			}
			patterns.vote(pattern, file.Path, 0)
			if hasCode[walk.Parent(file.Path)] {
				beside++
				continue
			}
			folder, name := testFolder(file.Path)
			folders.Add(folder, 1)
			names.Add(name, 1)
		}
		if patterns.Total < s.rules.Evidence || slices.Contains(s.rules.UsualTests, patterns.Ranked()[0]) {
			continue
		}
		var where []string
		if beside*10 >= patterns.Total {
			where = append(where, "beside the code")
		}
		switch {
		case folders.Total*10 < patterns.Total:
		case len(folders.Names) > 3 && len(names.Names) < len(folders.Names):
			where = append(where, "in folders named "+names.Common())
		default:
			where = append(where, "in "+folders.Common())
		}
		text := fmt.Sprintf("%s tests with names like %s lie %s.", language, patterns.Common(), strings.Join(where, " or "))
		found = append(found, abi.Convention{Text: text, Example: patterns.examples[patterns.Ranked()[0]]})
	}
	return found
}
