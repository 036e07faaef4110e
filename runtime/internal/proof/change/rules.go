package change

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/runner/wasm/shell"
)

// Rules are the fields of #Proof that sort the files of a change.
type Rules struct {
	TestFiles    Patterns `json:"testFiles"`
	ProductFiles Patterns `json:"productFiles"`
	Documents    Patterns `json:"documents"`
	CI           Patterns `json:"ci"`
	Build        Patterns `json:"build"`
	Settings     Patterns `json:"settings"`
	TestSetup    Subject  `json:"testSetup"`
	LintSetup    Subject  `json:"lintSetup"`
	Installed    Subject  `json:"installed"`
	Signs        Signs    `json:"signs"`
}

// IsDocument says whether a file is one by its path. Code may still read it.
func (r *Rules) IsDocument(file string) bool {
	return r.Documents.Match(file) && !r.ProductFiles.Match(file) && !r.TestFiles.Match(file) && !r.Installed.Files.Match(file)
}

// Subject mirrors #ProofSubject: whole files, and the entries of a settings file that fit Keys.
type Subject struct {
	Files Patterns    `json:"files"`
	Keys  Expressions `json:"keys"`
}

// Signs mirror #ProofSigns.
type Signs struct {
	Imports      Expressions `json:"imports"`
	Suppressions Expressions `json:"suppressions"`
	MissingNames Expressions `json:"missingNames"`
	Concurrency  Expressions `json:"concurrency"`
}

// Patterns are named groups of patterns. One fits a file's name, or any end of its path. One that
// starts with "/" fits the whole path.
type Patterns map[string][]string

// Match says whether one of the patterns fits the file.
func (p Patterns) Match(file string) bool {
	for _, patterns := range p {
		for _, pattern := range patterns {
			if matches(pattern, file) {
				return true
			}
		}
	}
	return false
}

func matches(pattern, file string) bool {
	switch strings.Index(pattern, "/") {
	case -1:
		return shell.Match([]string{pattern}, path.Base(file))
	case 0:
		return shell.Match([]string{pattern[1:]}, file)
	}
	return shell.Match([]string{pattern, "*/" + pattern}, file)
}

// Expressions are regular expressions. [Rules.Validate] has checked that they compile.
type Expressions []string

// compiled spares each start of the program the expressions that it never uses.
var compiled sync.Map

func compile(source string) *regexp.Regexp {
	known, found := compiled.Load(source)
	if !found {
		known, _ = compiled.LoadOrStore(source, regexp.MustCompile(source))
	}
	return known.(*regexp.Regexp)
}

// Match says whether one of the expressions fits the text.
func (e Expressions) Match(text string) bool {
	return slices.ContainsFunc(e, func(source string) bool { return compile(source).MatchString(text) })
}

// Groups returns the first group of each expression that fits the text.
func (e Expressions) Groups(text string) []string {
	var groups []string
	for _, source := range e {
		if found := compile(source).FindStringSubmatch(text); len(found) > 1 {
			groups = append(groups, found[1])
		}
	}
	return groups
}

// Validate returns the first expression that does not compile, and its path below the rules.
func (r *Rules) Validate() (path []string, err error) {
	fields := map[string]Expressions{
		"testSetup.keys": r.TestSetup.Keys, "lintSetup.keys": r.LintSetup.Keys, "installed.keys": r.Installed.Keys,
		"signs.imports": r.Signs.Imports, "signs.suppressions": r.Signs.Suppressions,
		"signs.missingNames": r.Signs.MissingNames, "signs.concurrency": r.Signs.Concurrency,
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		for _, source := range fields[field] {
			if _, err := regexp.Compile(source); err != nil {
				return strings.Split(field, "."), err
			}
		}
	}
	return nil, nil
}
