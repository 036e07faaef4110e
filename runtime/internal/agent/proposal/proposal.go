// Package proposal finds what a repository's agent instructions lack.
package proposal

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/wasm/abi"
)

// Rules mirror #Proposal, which documents every field.
type Rules struct {
	Heading      string             `json:"heading"`
	Lines        map[string]int     `json:"lines"`
	Kinds        map[string]Wording `json:"kinds"`
	Guessable    map[string]List    `json:"guessable"`
	Tools        map[string]Wording `json:"tools"`
	Versions     map[string]Pin     `json:"versions"`
	EnvExamples  map[string]List    `json:"envExamples"`
	Guides       map[string]List    `json:"guides"`
	NeedHeadings map[string]List    `json:"needHeadings"`
	Services     map[string]List    `json:"services"`
	Skills       map[string]List    `json:"skills"`
	Setup        map[string]List    `json:"setup"`
	Traps        map[string]Matcher `json:"traps"`
	Habits       map[string]Matcher `json:"habits"`
	Customs      map[string]Matcher `json:"customs"`
}

// Wording is a row that gives text.
type Wording struct {
	abi.Row
	Text string `json:"text"`
}

// List is a row of names or patterns.
type List struct {
	abi.Row
	Any []string `json:"any"`
}

// Pin is a file that fixes a tool's version.
type Pin struct {
	List
	Tool string `json:"tool"`
}

// Matcher picks a fact by its words, and knows it again in an instruction file by those of Said.
type Matcher struct {
	List
	Said []string `json:"said"`
	Text string   `json:"text"`
}

// Proposal is what to add to the instruction file. With no File, the run made none.
type Proposal struct {
	// File is the real file, behind any link or import. It may not exist yet.
	File string `json:"file"`
	// Refusal, if set, says why File cannot be edited.
	Refusal string `json:"refusal"`
	Heading string `json:"heading"`
	// Sections are those with something to add.
	Sections []Section `json:"sections"`
	// Needs are the prerequisites, whether or not the file has them.
	Needs []string `json:"needs"`
	// Customs are what the guides ask of a contribution, whether or not the file has them.
	Customs []string `json:"-" fact:"customs"`
}

// Section is lines that are accepted together. Each is Markdown, without its bullet.
type Section struct {
	Name  string   `json:"name"`
	Lines []string `json:"lines"`
}

const prerequisites = "prerequisites"

// SectionNames are in the order in which they are written.
var SectionNames = []string{"commands", prerequisites, "traps", "conventions"}

// item is a line, and the phrases of which any one shows that a file already says it.
type item struct {
	text string
	said []string
}

// Draft words what the scan found and the instruction files do not say.
func Draft(fsys afero.Fs, rules Rules, scan *abi.Scan, drawn *abi.Map) Proposal {
	found := findInstructions(fsys)
	p := Proposal{
		File:     found.file,
		Refusal:  found.refusal,
		Heading:  markdown(rules.Heading),
		Sections: []Section{},
		Needs:    []string{},
	}
	said, guides := words(found.text), readGuides(fsys, rules)
	asked := customs(rules, guides)
	for _, it := range asked {
		p.Customs = append(p.Customs, markdown(it.text))
	}
	candidates := [][]item{
		commands(rules, drawn.Packages),
		slices.Concat(tools(rules, scan.Packages), versions(fsys, rules),
			environment(fsys, rules), setup(rules, guides), listedNeeds(rules, guides)),
		traps(rules, drawn.Landmines),
		slices.Concat(asked, habits(rules, drawn.Topics)),
	}
	for i, name := range SectionNames {
		// The cap comes before the filter, or each accept would make room for more.
		items := distinct(candidates[i], rules.Lines[name])
		section := Section{Name: name}
		for _, it := range items {
			line := markdown(it.text)
			if name == prerequisites {
				p.Needs = append(p.Needs, line)
			}
			if !says(said, line) && !says(said, it.said...) {
				section.Lines = append(section.Lines, line)
			}
		}
		if len(section.Lines) > 0 {
			p.Sections = append(p.Sections, section)
		}
	}
	return p
}

// distinct keeps the first items, and of those known by the same phrase only one.
func distinct(items []item, most int) []item {
	var kept []item
	for _, it := range items {
		if len(kept) < most && !slices.ContainsFunc(kept, func(k item) bool { return words(k.said[0]) == words(it.said[0]) }) {
			kept = append(kept, it)
		}
	}
	return kept
}

var (
	// These tools run a script with or without "run". Bun does not: `bun test` is its own runner.
	optionalRun = strings.NewReplacer(" pnpm run ", " pnpm ", " yarn run ",
		" yarn ", " npm run ", " npm ", " composer run ", " composer ")
	spanOrName = lazy.MustCompile("\\\\.|`[^`]*`|\\B@[^\\s`]*[^\\s`.,;:)\\\\]")
)

// words reduces text to its words, so that case, markup and line ends make no difference.
func words(s string) string {
	const joiners = ":_-" // inside a word, as in lint:fix
	var out strings.Builder
	out.WriteByte(' ')
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(joiners, r)
	}) {
		if word = strings.Trim(word, joiners); word != "" {
			out.WriteString(word)
			out.WriteByte(' ')
		}
	}
	return optionalRun.Replace(out.String())
}

// says reports whether the result of [words] holds any of the phrases.
func says(known string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		phrase = words(phrase)
		return strings.TrimSpace(phrase) != "" && strings.Contains(known, phrase)
	})
}

// markdown makes text inert. A bare @name would import a file, so it goes in backticks.
func markdown(s string) string {
	return spanOrName.ReplaceAllStringFunc(text.Markdown(s), func(match string) string {
		if match[0] == '@' {
			return text.Code(strings.ReplaceAll(match, `\`, ""))
		}
		return match
	})
}

// enabled returns the names of a table's rows that are on, in their order.
func enabled[T interface{ Rank() abi.Row }](table map[string]T) []string {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(table)), func(name string) bool { return !table[name].Rank().Enabled })
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(table[a].Rank().Order-table[b].Rank().Order, cmp.Compare(a, b))
	})
	return names
}

func flatten(table map[string]List) []string {
	var all []string
	for _, name := range enabled(table) {
		all = append(all, table[name].Any...)
	}
	return all
}

// matches compares text with patterns in which one star stands for any text.
func matches(patterns []string, s string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		start, end, open := strings.Cut(pattern, "*")
		return s == pattern || open && strings.HasPrefix(s, start) && strings.HasSuffix(s[len(start):], end)
	})
}
