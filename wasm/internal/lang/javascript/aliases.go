package javascript

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/outline"
)

// aliasFiles are the patterns, by subfolder, of the files in which test runners and bundlers are given aliases.
var aliasFiles = []struct {
	folder string
	names  []string
}{
	{".", []string{"package.json", "*.config.*", "jest[.-]*", "vitest.*", "webpack.*", ".babelrc*"}},
	{"config", []string{"jest[.-]*", "vite*", "webpack*"}},
	{"build", []string{"webpack*"}},
}

// alias sends the specifiers that fit a pattern to other places.
type alias struct {
	pattern *regexp.Regexp
	// targets may hold $1. There are none if only running the file would tell them.
	targets []string
	// keepsRest is set if only the part that fits is replaced.
	keepsRest bool
	// testsOnly is set if only a test runner follows it, often to a mock.
	testsOnly bool
}

// aliasConfig is what one file says of where modules are.
type aliasConfig struct {
	aliases []alias
	// roots are searched for any specifier, and bases are the folders from which a target may start.
	roots, bases []string
	// computed is set if it has further aliases, which only running it would tell.
	computed bool
}

// aliasConfigsIn returns the configurations that hold for the files in a folder and below it.
func (s *resolver) aliasConfigsIn(folder string) []*aliasConfig {
	configs, known := s.aliasConfigs[folder]
	if known {
		return configs
	}
	for _, place := range aliasFiles {
		home := path.Join(folder, place.folder)
		for _, name := range s.Tree.Names(home) {
			isScript := outline.Among(path.Ext(name), " .js .cjs .mjs .ts .cts .mts .json .babelrc ")
			if !isScript || !glob.Any(place.names, name) {
				continue
			}
			text, _ := s.Tree.Read(path.Join(home, name)) // an unreadable file is listed as skipped
			if config := readAliases(text, home, folder); config != nil {
				if strings.HasPrefix(name, "jest") || strings.HasPrefix(name, "vitest") {
					config.keepForTests(0)
				}
				configs = append(configs, config)
			}
		}
	}
	s.aliasConfigs[folder] = configs
	return configs
}

// readAliases returns nil if the text says nothing of where modules are.
func readAliases(text string, bases ...string) *aliasConfig {
	signs := []string{"alias", "Alias", "moduleNameMapper", "modulePaths", "moduleDirectories", "modules:", "module-resolver"}
	if !slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) }) {
		return nil
	}
	c, config := readScript(text), &aliasConfig{bases: slices.Compact(bases)}
	testSettingsEnd := 0
	for i, token := range c.tokens {
		key, next := strings.Trim(token, `"'`), tokenAt(c.tokens, i+1)
		if key == "test" && next == ":" && tokenAt(c.tokens, i+2) == "{" {
			testSettingsEnd = max(testSettingsEnd, i+2+len(c.value(c.tokens[i+2:])))
		}
		known := len(config.aliases)
		isTable := outline.Among(key, " alias resolveAlias _moduleAliases moduleNameMapper ")
		isRoots := outline.Among(key, " modulePaths moduleDirectories modules root ")
		switch {
		case isTable && (next == ":" || next == "="):
			config.addTable(c, c.value(c.tokens[i+2:]), key == "moduleNameMapper", 0)
		case isTable && (next == "," || next == "}" || next == "." || next == "["):
			config.addTable(c, []string{key}, key == "moduleNameMapper", 0)
		case key == "entries" && next == ":" && tokenAt(c.tokens, i-3) == "alias":
			config.addTable(c, c.value(c.tokens[i+2:]), false, 0)
		case isRoots && next == ":" && tokenAt(c.tokens, i+2) == "[":
			config.roots = append(config.roots, c.paths(c.value(c.tokens[i+2:]), 0)...)
		case key == "rootDir" && next == ":":
			for _, root := range c.paths(c.value(c.tokens[i+2:]), 0) {
				config.bases = slices.Insert(config.bases, 0, path.Join(bases[0], root))
			}
		}
		if key == "moduleNameMapper" || i < testSettingsEnd {
			config.keepForTests(known)
		}
	}
	return config
}

// keepForTests marks the aliases from an index on as a test runner's.
func (a *aliasConfig) keepForTests(first int) {
	for i := first; i < len(a.aliases); i++ {
		a.aliases[i].testsOnly = true
	}
}

// addTable reads {name: target} or [{find, replacement}]. With byPattern, each name is a regular expression.
func (a *aliasConfig) addTable(c *script, value []string, byPattern bool, depth int) {
	const deepest = 4
	for _, table := range c.choices(value) {
		if opener := tokenAt(table, 0); opener != "{" && opener != "[" || depth > deepest {
			a.computed = a.computed || !isString(opener) && opener != "undefined"
			continue
		}
		items, _ := c.items(table)
		for _, item := range items {
			switch {
			case item[0] == "." && len(item) > len("..."):
				a.addTable(c, item[len("..."):], byPattern, depth+1)
			case item[0] == "{":
				a.addReplacement(c, item)
			case tokenAt(item, 1) == ":":
				a.add(unquote(item[0]), c.paths(item[2:], 0), byPattern, false)
			default:
				a.computed = true
			}
		}
	}
}

func (a *aliasConfig) addReplacement(c *script, object []string) {
	values := map[string][]string{}
	fields, _ := c.items(object)
	for _, field := range fields {
		values[unquote(field[0])] = field[min(2, len(field)):]
	}
	switch find, targets := tokenAt(values["find"], 0), c.paths(values["replacement"], 0); {
	case isString(find):
		a.add(unquote(find), targets, false, false)
	case strings.HasPrefix(find, "/") && strings.Count(find, "/") > 1:
		a.add(find[1:strings.LastIndex(find, "/")], targets, true, true)
	default:
		a.computed = true
	}
}

func (a *aliasConfig) add(name string, targets []string, byPattern, keepsRest bool) {
	expression := name
	if exact, isExact := strings.CutSuffix(name, "$"); !byPattern && !strings.HasPrefix(name, "^") {
		expression = "^" + regexp.QuoteMeta(strings.TrimRight(name, "/*")) + "(/.*|$)"
		if isExact && exact != "" {
			expression = "^" + regexp.QuoteMeta(exact) + "()$"
		}
		for i := range targets {
			targets[i] = strings.TrimRight(targets[i], "/*") + "$1"
		}
	}
	pattern, err := regexp.Compile(expression)
	if err != nil {
		a.computed = true // JavaScript's patterns can do more than Go's
		return
	}
	a.aliases = append(a.aliases, alias{pattern: pattern, targets: targets, keepsRest: keepsRest})
}

// apply returns what a specifier becomes, and whether it fits.
func (a *alias) apply(name string) (targets []string, fits bool) {
	groups := a.pattern.FindStringSubmatch(name)
	if groups == nil {
		return nil, false
	}
	for _, target := range a.targets {
		for i, group := range groups {
			target = strings.ReplaceAll(target, "$"+strconv.Itoa(i), group)
			target = strings.ReplaceAll(target, `\`+strconv.Itoa(i), group)
		}
		if a.keepsRest {
			target += name[a.pattern.FindStringIndex(name)[1]:]
		}
		targets = append(targets, target)
	}
	return targets, true
}

// places returns the paths in the tree that a target may stand for.
func (a *aliasConfig) places(target string) []string {
	var places []string
	for _, base := range a.bases {
		places = append(places, path.Join(base, strings.TrimPrefix(target, "<rootDir>")))
	}
	return places
}

// byAlias follows every alias that fits, since tests and builds may each have their own.
func (s *resolver) byAlias(folders []string, name string, tested bool) (found lead) {
	for _, folder := range folders {
		for _, config := range s.aliasConfigsIn(folder) {
			found.open = found.open || config.computed
			for _, root := range config.roots {
				found.files = append(found.files, s.firstOf(config.places(root+"/"+name))...)
			}
			for i := range config.aliases {
				if config.aliases[i].testsOnly && !tested {
					continue
				}
				targets, fits := config.aliases[i].apply(name)
				found.open = found.open || fits
				for _, target := range targets {
					found.add(s.followAlias(folders, config, target))
				}
			}
		}
	}
	return found
}

func (s *resolver) followAlias(folders []string, config *aliasConfig, target string) lead {
	places := config.places(target)
	if files := s.firstOf(places); files != nil {
		return lead{files: files, own: true}
	}
	if built := s.builtAt(places[0]); built.own {
		return built
	}
	if strings.Contains(target, "node_modules") {
		return lead{foreign: true}
	}
	if found := s.locateByManifest(folders, target); found.own || found.foreign {
		return found
	}
	// Where the alias leads to a folder that is there, the file is one that is yet to be generated.
	top, _, _ := strings.Cut(strings.TrimLeft(strings.TrimPrefix(target, "<rootDir>"), "./"), "/")
	return lead{own: top != "" && slices.ContainsFunc(config.places(top), s.Tree.HasFolder)}
}

func (s *resolver) firstOf(places []string) []string {
	for _, place := range places {
		if files := s.fileOrFolder(place); files != nil {
			return files
		}
	}
	return nil
}
