package replay

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/wasm/shell"
)

var packageManifest = []string{"package.json"}

// nodePackage is what a package.json says of how it is run and imported.
type nodePackage struct {
	Name             string
	Scripts          map[string]string
	Main, Module     json.RawMessage
	Exports          json.RawMessage
	Dependencies     map[string]string
	PeerDependencies map[string]string
}

func readPackage(data []byte) (p nodePackage) {
	_ = json.Unmarshal([]byte(text.Decode(data)), &p) // node will say what is wrong with it
	return p
}

func (s *survey) nodePackage(dir string) nodePackage {
	return readPackage(s.read(path.Join(dir, "package.json")))
}

// expand returns a script's commands, each followed by those of the package scripts that it calls.
func (s *survey) expand(dir, script string, seen map[string]bool) (commands [][]string) {
	for _, command := range shell.Split(script) {
		words := command.Words
		if len(words) == 0 {
			continue
		}
		commands = append(commands, words)
		if !slices.ContainsFunc(words, func(word string) bool {
			return paths.Match([]string{"npm", "pnpm", "yarn", "bun", "run-[sp]", "npm-run-all"}, program(word))
		}) {
			continue
		}
		scripts := s.nodePackage(s.project(path.Join(dir, "package.json"), packageManifest)).Scripts
		for _, word := range words[1:] {
			if _, ok := scripts[word]; ok && !seen[word] {
				seen[word] = true
				commands = append(commands, s.expand(dir, scripts["pre"+word]+"\n"+scripts[word], seen)...)
			}
		}
	}
	return commands
}

// importsOutput says whether a run's tests reach a package's build output, by path or by the package's name.
func (s *survey) importsOutput(r *run, project, output string) bool {
	inOutput := func(name string) bool { return strings.HasPrefix(name+"/", output+"/") }
	for _, words := range r.commands {
		if slices.ContainsFunc(words[1:], func(word string) bool {
			return strings.Contains(word, "/") && inOutput(path.Join(r.dir, word))
		}) {
			return true
		}
	}
	own := s.nodePackage(project)
	folder, _ := paths.Within(project, output)
	inFolder := regexp.MustCompile(`"(\./)?` + regexp.QuoteMeta(folder) + `[/"]`)
	isEntry := inFolder.Match(slices.Concat(own.Main, own.Module, own.Exports))
	byName := isEntry && !s.aliased(r, own.Name)
	for file, specifier := range s.imports(r) {
		target := path.Join(path.Dir(file), specifier)
		if specifier[0] == '.' && (inOutput(target) || isEntry && target == project) ||
			byName && packageName(specifier) == own.Name {
			return true
		}
	}
	return false
}

// aliased says whether the test runner's configuration seems to lead a package's name to its sources.
func (s *survey) aliased(r *run, name string) bool {
	for file := range s.tracked {
		if _, above := paths.Within(path.Dir(file), r.dir); above && paths.Match(s.rules.Aliases.Files, path.Base(file)) {
			text := string(s.read(file))
			scope, _, _ := strings.Cut(name, "/")
			if strings.Contains(text, scope) &&
				slices.ContainsFunc(s.rules.Aliases.Words, func(word string) bool { return strings.Contains(text, word) }) {
				return true
			}
		}
	}
	return false
}

// confirmPackages refuses tests that reach a changed package through installed ones. Node resolves those
// from where they really are, which is the original's node_modules.
func (s *survey) confirmPackages(r *run) error {
	changed := map[string]string{} // a changed file, by its package's name
	for _, name := range r.changed {
		if project := s.project(name, packageManifest); project != "" && paths.Match(scriptFiles, path.Base(name)) {
			changed[s.nodePackage(project).Name] = name
		}
	}
	delete(changed, "")
	if len(changed) == 0 || len(s.linked) == 0 {
		return nil
	}
	seen := map[string]bool{}
	for file, specifier := range s.imports(r) {
		imported := packageName(specifier)
		dir := s.installedAt(file, imported)
		if _, linked := s.packages[imported]; linked || dir == "" || seen[dir] {
			continue
		}
		if source, ok := changed[imported]; ok {
			importer := s.nodePackage(s.project(file, packageManifest))
			if importer.Name == imported && importer.Exports != nil || s.aliased(r, imported) {
				continue
			}
			return fmt.Errorf("%s imports %s from %s, an installed copy that does not follow %s; "+
				"link the package instead, as a workspace does", s.shown(file), imported, s.shown(dir), s.shown(source))
		}
		seen[dir] = true
		data, _ := os.ReadFile(s.original(dir + "/package.json")) // without one, it names no dependency
		installed := readPackage(data)
		for _, name := range slices.Sorted(maps.Keys(changed)) {
			needs := installed.Dependencies[name] != "" || installed.PeerDependencies[name] != ""
			if own, linked := s.packages[name]; linked && needs && s.resolve(realPath(s.original(dir)), name) == s.original(own) {
				return fmt.Errorf("%s imports %s, which would load %s from the workspace and not from its copy; "+
					"name tests that import %[3]s directly", s.shown(file), imported, name)
			}
		}
	}
	return nil
}

// installedAt returns the installed package that a file gets by a name, or "".
func (s *survey) installedAt(file, name string) string {
	for dir := range parents(file) {
		if at := path.Join(dir, "node_modules", name); name[0] != '.' && s.entries[at] != nil {
			return at
		}
	}
	return ""
}

// resolve returns the real folder of the package that code in an absolute folder gets by a name, or "".
func (s *survey) resolve(from, name string) string {
	for ; strings.HasPrefix(from, s.top) && from != path.Dir(from); from = path.Dir(from) {
		if at := path.Join(from, "node_modules", name); exists(at) {
			return realPath(at)
		}
	}
	return ""
}

func packageName(specifier string) string {
	parts := strings.SplitN(specifier, "/", 3)
	if specifier[0] == '@' && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

var (
	scriptFiles = []string{"*.[jt]s", "*.[cm][jt]s", "*.[jt]sx", "*.vue", "*.svelte"}
	importing   = regexp.MustCompile(`\b(?:from|import|require)\s*\(?\s*["']([^"'/\s][^"'\s]*)["']`)
	typesOnly   = regexp.MustCompile(`\b(?:import|export)\s+type\s[^"']*["'][^"']*["']`)
)

// imports yields each file that a run's tests reach among the tracked ones, with each specifier that it imports.
func (s *survey) imports(r *run) iter.Seq2[string, string] {
	return func(yield func(file, specifier string) bool) {
		queue, seen := s.testFiles(r), map[string]bool{}
		for ; len(queue) > 0; queue = queue[1:] {
			file := queue[0]
			if seen[file] {
				continue
			}
			seen[file] = true
			for _, match := range importing.FindAllSubmatch(typesOnly.ReplaceAll(s.read(file), nil), -1) {
				specifier := string(match[1])
				if !yield(file, specifier) {
					return
				}
				if dir, linked := s.packages[packageName(specifier)]; linked && !seen[dir] {
					seen[dir] = true
					queue = append(queue, s.scripts(func(name string) bool {
						return s.project(name, packageManifest) == dir && !hasPart(s.rules.Tests, name)
					})...)
				} else if specifier[0] == '.' {
					queue = append(queue, s.relativeImport(path.Join(path.Dir(file), specifier))...)
				}
			}
		}
	}
}

func (s *survey) relativeImport(target string) (files []string) {
	for _, stem := range []string{target, strings.TrimSuffix(target, path.Ext(target)), path.Join(target, "index")} {
		for _, ending := range []string{".js", ".ts", ".jsx", ".tsx", ".mjs", ".mts", ".cjs", ".cts", ".vue", ".svelte"} {
			if s.tracked[stem+ending] {
				files = append(files, stem+ending)
			}
		}
	}
	return files
}

// testFiles returns the files that a run names, or else all the tests in its folder.
func (s *survey) testFiles(r *run) (named []string) {
	for _, words := range r.commands {
		for _, word := range words {
			name := path.Join(r.dir, word)
			if s.tracked[name] && paths.Match(scriptFiles, path.Base(name)) && hasPart(s.rules.Tests, name) {
				named = append(named, name)
			}
		}
	}
	if len(named) > 0 {
		return named
	}
	return s.scripts(func(name string) bool {
		_, below := paths.Within(r.dir, name)
		return below && hasPart(s.rules.Tests, name)
	})
}

func (s *survey) scripts(keep func(name string) bool) (files []string) {
	for name := range s.tracked {
		if paths.Match(scriptFiles, path.Base(name)) && keep(name) {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	return files
}
