package landmine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/matcher"
)

// maxGenerators is the number of generators that get an item each; the rest share one.
const maxGenerators = 6

// byGenerator makes one item of the files that come from the same tool, or the same script.
func (s *search) byGenerator(rule *abi.LandmineRule, places []matcher.Place) []Trap {
	directives := map[string][]matcher.Place{}
	for _, place := range s.finder.Find(s.rules.Directives) {
		directives[place.Folder] = append(directives[place.Folder], place)
	}
	var sizes matcher.Tally
	groups := map[string][]matcher.Place{}
	for _, place := range places {
		if !s.generated[place.Path] {
			s.generated[place.Path] = true
			key := ":" + generator(place.Name)
			if key == ":" {
				key = place.Name + ":"
			}
			sizes.Add(key, 1)
			groups[key] = append(groups[key], place)
		}
	}
	var items []Trap
	var rest []matcher.Place
	for i, key := range sizes.Ranked() {
		group := groups[key]
		if i >= maxGenerators {
			rest = append(rest, group...)
			continue
		}
		worded, first := *rule, &group[0]
		remedy := s.scriptNamed(rule.Scripts, first.Path)
		if remedy == nil {
			remedy = s.regenerator(group, directives)
		}
		if key[0] == ':' && len(key) > 1 {
			worded.Title += " (" + key[1:] + ")"
		} else if len(sizes.Names) > 1 {
			worded.Title += " (" + sharedName(group) + ")"
		}
		item := s.item(&worded, group, remedy)
		if remedy == nil && saysHow(first.Name) {
			item.advise("The header says " + matcher.Quote(strings.TrimSuffix(first.Name, ".")) + ".")
		}
		items = append(items, item)
	}
	if len(rest) > 0 {
		matcher.Sort(rest)
		items = append(items, s.item(rule, rest, nil))
	}
	return items
}

// saysHow reports whether a header may name a command or an input, and not only the tool.
func saysHow(header string) bool {
	return strings.Contains(header, "`") || slices.ContainsFunc(strings.Fields(strings.ToLower(header)), func(word string) bool {
		return slices.Contains([]string{"run", "running", "from", "make", "npm", "pnpm", "yarn", "go", "via"}, word)
	})
}

// sharedName returns the pattern, such as *.g.dart, that all of several files fit, or else the first one's name.
func sharedName(group []matcher.Place) string {
	name := path.Base(group[0].Path)
	_, ending, _ := strings.Cut(name, ".")
	if len(group) > 1 && strings.Contains(ending, ".") &&
		!slices.ContainsFunc(group, func(p matcher.Place) bool { return !strings.HasSuffix(p.Path, "."+ending) }) {
		return "*." + ending
	}
	return name
}

// generator returns the tool that a header names after "by", or "".
func generator(header string) string {
	words := strings.Fields(header)
	for i := 1; i < len(words)-1; i++ {
		if (words[i] == "by" || words[i] == "using" || words[i] == "with") &&
			strings.HasSuffix(strings.ToLower(words[i-1]), "generated") {
			name := strings.TrimRight(strings.Trim(words[i+1], "`\"'();,:"), ".`\"'")
			fillers := []string{"", "a", "an", "the", "running", "go", "npm", "pnpm", "yarn", "make"}
			if !slices.Contains(fillers, strings.ToLower(name)) {
				return name
			}
		}
	}
	return ""
}

func (s *search) languageOf(file string) *language.Language {
	for i := range s.files {
		if s.files[i].Path == file {
			return lang.Of(s.files[i].Syntax)
		}
	}
	return nil
}

// regenerator returns the command that runs the files' generator or writes to them, or nil.
func (s *search) regenerator(group []matcher.Place, directives map[string][]matcher.Place) *script {
	tool := strings.ToLower(path.Base(generator(group[0].Name)))
	var folders matcher.Tally
	var evidence string
	var commands *language.Language
	for _, place := range group {
		for _, directive := range directives[place.Folder] {
			if mentions(directive.Name, tool) || mentions(directive.Name, path.Base(place.Path)) {
				folders.Add(place.Folder, 1)
				if evidence == "" {
					evidence, commands = directive.String(), s.languageOf(directive.Path)
				}
				break
			}
		}
	}
	switch {
	case commands == nil || commands.GenerateAll == "":
	case len(folders.Names) == 1 && folders.Total == len(group):
		return &script{run: commands.GenerateFolder, folder: folders.Names[0], evidence: evidence}
	case folders.Total*2 > len(group):
		return &script{run: commands.GenerateAll, folder: s.home(folders.Names[0]), evidence: evidence}
	}
	return s.scriptThatWrites(group[0].Path, tool)
}

// scriptThatWrites returns a script that runs the tool or writes to the file, or nil. One that is named for generating comes first.
func (s *search) scriptThatWrites(file, tool string) *script {
	var first *script
	for i := range s.scripts {
		c := &s.scripts[i]
		if !c.covers(file) || c.hasOtherJob() || !c.writes(path.Base(file), tool) {
			continue
		}
		if c.hasWord("gen", "regen", "codegen") {
			return c
		}
		first = cmp.Or(first, c)
	}
	return first
}

// hasOtherJob knows the scripts that name a generator only to test, build or remove it or its output.
func (c *script) hasOtherJob() bool {
	isChore := strings.Contains(c.name, "check") || strings.Contains(c.name, "clean") || strings.HasPrefix(c.name, ".")
	return isChore || c.hasWord("test", "lint", "verify", "validate", "fmt", "format", "install", "deps", "tools")
}

// hasWord reports whether a word of the script's name has one of the starts.
func (c *script) hasWord(starts ...string) bool {
	words := strings.FieldsFunc(strings.ToLower(c.name), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) })
	})
}

func (c *script) writes(name, tool string) bool {
	return slices.ContainsFunc(strings.Split(c.body, "\n"), func(line string) bool {
		_, output, _ := strings.Cut(line, ">")
		runsTool := mentions(line, tool) && !strings.Contains(line, "install")
		return runsTool || mentions(output, name) || strings.Contains(c.name, "gen") && mentions(line, name)
	})
}

// home returns the folder of the nearest package at or above a folder.
func (s *search) home(folder string) string {
	home := "."
	for _, p := range s.project.Scan.Packages {
		if strings.HasPrefix(folder+"/", p.Path+"/") && len(p.Path) >= len(home) {
			home = p.Path
		}
	}
	return home
}

// mentions reports whether a word of the command is the name, or a path that ends in it.
func mentions(command, name string) bool {
	for _, word := range strings.Fields(strings.ReplaceAll(command, "=", " ")) {
		if word, _, _ = strings.Cut(path.Base(strings.Trim(word, `"';`)), "@"); name != "." && strings.EqualFold(word, name) {
			return true
		}
	}
	return false
}
