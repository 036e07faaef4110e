package proposal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/wasm/abi"
)

var (
	version  = lazy.MustCompile(`^[\w][\w./*+-]{0,39}$`)
	variable = lazy.MustCompile(`(?m)^[ \t]*(?:export +)?([A-Z][A-Z0-9_]{1,59})[ \t]*=`)
	quoted   = lazy.MustCompile(`=[ \t]*(?:"[^"]*"|'[^']*')`)
)

// Pins reads the files that pin a tool. One with no tool of its own has a tool on each line.
func Pins(fsys afero.Fs, rules Rules) []abi.Need {
	var pins []abi.Need
	for _, name := range enabled(rules.Versions) {
		pin := rules.Versions[name]
		for _, file := range pin.Any {
			content := readPlain(fsys, file)
			var rustup struct{ Toolchain struct{ Channel string } }
			if toml.Unmarshal([]byte(content), &rustup) == nil {
				content = rustup.Toolchain.Channel
			}
			for line := range strings.Lines(content) {
				fields := strings.Fields(pin.Tool + " " + line)
				if len(fields) >= 2 && version.MatchString(fields[0]) &&
					version.MatchString(fields[1]) && strings.ContainsAny(fields[1], "0123456789") {
					pins = append(pins, abi.Need{
						Kind:     abi.NeedTool,
						Name:     fields[0],
						Version:  strings.TrimPrefix(fields[1], "v"),
						Evidence: file,
					})
				}
			}
		}
	}
	return pins
}

func versions(fsys afero.Fs, rules Rules) []item {
	var items []item
	for _, pin := range Pins(fsys, rules) {
		tool, number, file := pin.Name, pin.Version, pin.Evidence
		items = append(items, item{
			fmt.Sprintf("Use %s %s (%s).", tool, number, text.Code(file)),
			[]string{tool + " " + number, tool + " v" + number, tool + ".js " + number, file},
		})
	}
	return items
}

// Variables names those that a file of NAME=value sets. Their values never leave it.
func Variables(fsys afero.Fs, file string) []string {
	var names []string
	seen := map[string]bool{}
	// A quoted value may run over lines that look like names.
	for _, match := range variable.FindAllStringSubmatch(quoted.ReplaceAllString(readPlain(fsys, file), "="), -1) {
		if !seen[match[1]] {
			names, seen[match[1]] = append(names, match[1]), true
		}
	}
	return names
}

// ExampleVariables are those of the example files.
func ExampleVariables(fsys afero.Fs, rules Rules) []abi.Need {
	var needs []abi.Need
	for _, file := range flatten(rules.EnvExamples) {
		for _, name := range Variables(fsys, file) {
			needs = append(needs, abi.Need{Kind: abi.NeedVariable, Name: name, Evidence: file})
		}
	}
	return needs
}

func environment(fsys afero.Fs, rules Rules) []item {
	const mostNames = 5
	var items []item
	for _, file := range flatten(rules.EnvExamples) {
		names := Variables(fsys, file)
		for i, name := range names {
			names[i] = text.Code(name)
		}
		if len(names) > mostNames {
			names = append(names[:mostNames], "and more")
		}
		if len(names) > 0 {
			items = append(items, item{
				text.Code(file) + " lists the environment variables: " + strings.Join(names, ", ") + ".", []string{file},
			})
		}
	}
	return items
}

// guide is a page for people, such as the README.
type guide struct {
	file  string
	lines []line
	words string
}

func readGuides(fsys afero.Fs, rules Rules) []guide {
	var guides []guide
	for _, name := range flatten(rules.Guides) {
		file := spelt(fsys, name)
		if content := readPlain(fsys, file); content != "" {
			content = content[:min(len(content), maxGuideBytes)]
			lines, _ := parse(content)
			guides = append(guides, guide{file, lines, words(content)})
		}
	}
	return guides
}

var (
	// A plain command has no pipe, substitution or placeholder.
	plainCommand = lazy.MustCompile(`^[\w./-]+( [\w./=:,+-]+){0,12}$`)
	listEntry    = lazy.MustCompile(`^(?:[-*+]|\d+\.) +(.+)`)
	link         = lazy.MustCompile(`!?\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])?`)
)

// setup finds the first command of each kind of one-time preparation that the guides give.
func setup(rules Rules, guides []guide) []item {
	found := map[string]item{}
	kinds := enabled(rules.Setup)
	for _, g := range guides {
		for _, l := range g.lines {
			spans := []string{l.text}
			if !l.fenced && !strings.HasPrefix(l.text, "    ") {
				spans = codeSpan.FindAllString(l.text, -1)
			}
			for _, span := range spans {
				command, _, _ := strings.Cut(strings.Trim(span, "`$ \t"), " #")
				command = strings.TrimSpace(command)
				for _, kind := range kinds {
					_, have := found[kind]
					if !have && matches(rules.Setup[kind].Any, command) && plainCommand.MatchString(command) {
						found[kind] = item{
							fmt.Sprintf("Set-up step: %s (%s).", text.Code(command), text.Code(g.file)), []string{command},
						}
					}
				}
			}
		}
	}
	var items []item
	for _, kind := range kinds {
		if it, ok := found[kind]; ok {
			items = append(items, it)
		}
	}
	return items
}

// listedNeeds quotes the short entries of the first list under a heading such as "Prerequisites".
// An entry with neither a version nor a service is of the kind "an editor", and is left out.
func listedNeeds(rules Rules, guides []guide) []item {
	const mostWords = 12
	headings, services := flatten(rules.NeedHeadings), flatten(rules.Services)
	for _, g := range guides {
		var items []item
		inside := false
		for _, l := range g.lines {
			if l.heading != "" {
				inside = len(items) == 0 && matches(headings, strings.TrimSpace(words(l.heading)))
			} else if entry := listEntry.FindStringSubmatch(l.text); inside && !l.fenced && entry != nil {
				need := strings.TrimRight(strings.ReplaceAll(link.ReplaceAllString(entry[1], "$1"), "**", ""), ".:, ")
				specific := strings.ContainsAny(need, "0123456789") || says(words(need), services...)
				if specific && !says(words(need), flatten(rules.Skills)...) &&
					len(strings.Fields(need)) <= mostWords && len(need) <= 100 && !strings.Contains(need, "://") {
					items = append(items, item{fmt.Sprintf("Needs %s (%s).", need, text.Code(g.file)), []string{need}})
				}
			}
		}
		if len(items) > 0 {
			return items
		}
	}
	return nil
}

// customs are what the guides ask of a contribution.
func customs(rules Rules, guides []guide) []item {
	var items []item
	for _, name := range enabled(rules.Customs) {
		row := rules.Customs[name]
		if i := slices.IndexFunc(guides, func(g guide) bool { return says(g.words, row.Any...) }); i >= 0 {
			items = append(items, item{
				fmt.Sprintf("%s (%s).", row.Text, text.Code(guides[i].file)),
				slices.Concat([]string{row.Text}, row.Said, row.Any),
			})
		}
	}
	return items
}
