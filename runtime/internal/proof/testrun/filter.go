package testrun

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/wasm/shell"
)

// filterBytes keeps a filter well within the 8,191 characters of a line for cmd.
const filterBytes = 4000

// Filter mirrors #TestFilter.
type Filter struct {
	Extra
	Name      string       `json:"name"`
	Except    string       `json:"except,omitempty"`
	Suites    bool         `json:"suites,omitempty"`
	Pattern   bool         `json:"pattern,omitempty"`
	Each      string       `json:"each"`
	Join      *Join        `json:"join,omitempty"`
	Variables []string     `json:"variables,omitempty"`
	Conflicts *FileContent `json:"conflicts,omitempty"`
}

// FileContent is a regular expression for the text of the files whose names fit a pattern.
type FileContent struct {
	Files []string `json:"files"`
	Match string   `json:"match"`
}

func (f *Filter) validate() (field string, err error) {
	if f == nil {
		return "", nil
	}
	patterns := map[string]string{"name": f.Name, "except": f.Except}
	if f.Conflicts != nil {
		patterns["conflicts"] = f.Conflicts.Match
	}
	if field, err := firstInvalid(patterns); err != nil {
		return field, err
	}
	if err := onlyUses(f.Each, "{name}"); err != nil {
		return "each", err
	}
	return f.Extra.validate()
}

// flagsFor returns the flags that select opts.Only, or false if they might miss one or run a test
// that the command leaves out.
func (f *Filter) flagsFor(opts Options, env environment) (Extra, bool) {
	if f == nil || len(opts.Only) == 0 {
		return Extra{}, false
	}
	names := f.names(opts.Only)
	filtersAlready := func(variable string) bool { return !f.allows(strings.Fields(env.get(variable))) }
	if names == nil || slices.ContainsFunc(f.Variables, filtersAlready) || f.conflicts(opts, names) {
		return Extra{}, false
	}
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = strings.ReplaceAll(f.Each, "{name}", name)
	}
	if f.Join != nil {
		words = []string{f.Join.of(words)}
	}
	extra := f.Extra
	extra.Flags = slices.Concat(f.Flags, words)
	return extra, len(line(words...)) <= filterBytes
}

// names returns the tests' names as the runner takes them, or nil if it cannot take them all.
func (f *Filter) names(tests []report.Test) []string {
	valid, err := regexp.Compile(f.Name)
	if err != nil {
		return nil
	}
	var declared, names []string
	for _, test := range tests {
		declared = append(declared, test.Name)
		if f.Suites {
			declared = append(declared, test.Suites...)
		}
	}
	for _, name := range declared {
		groups := valid.FindStringSubmatch(name)
		if groups == nil || f.Except != "" && matches(f.Except, name) {
			return nil
		}
		name = groups[len(groups)-1]
		if f.Pattern {
			name = asPattern(name)
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var specialCharacter = regexp.MustCompile(`[^\w ]`)

// asPattern returns a JavaScript expression that matches a name, and that no shell reads as syntax.
func asPattern(name string) string {
	return specialCharacter.ReplaceAllStringFunc(name, func(character string) string {
		return strings.Repeat(".", len(utf16.Encode([]rune(character))))
	})
}

// conflicts says whether one of the workspace's files rules the filter out.
func (f *Filter) conflicts(opts Options, names []string) bool {
	if f.Conflicts == nil {
		return false
	}
	anyName := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(names, "\n")), "\n", "|")
	pattern, err := regexp.Compile(strings.ReplaceAll(f.Conflicts.Match, "{names}", anyName))
	if err != nil {
		return true
	}
	return slices.ContainsFunc(opts.Files, func(file string) bool {
		if !shell.Match(f.Conflicts.Files, path.Base(file)) {
			return false
		}
		text, _ := os.ReadFile(filepath.Join(opts.Root, file)) // what cannot be read sets nothing
		return pattern.Match(text)
	})
}

func isAmong(test report.Test, wanted []report.Test) bool {
	return slices.ContainsFunc(wanted, func(other report.Test) bool {
		return other.Name == test.Name && cmp.Or(other.File, test.File) == cmp.Or(test.File, other.File)
	})
}

// withoutFiltered drops the tests that a JavaScript runner calls skipped because a filter left them out.
func withoutFiltered(tests, wanted []report.Test) []report.Test {
	return slices.DeleteFunc(tests, func(test report.Test) bool {
		return test.Status == report.Skipped && !isAmong(test, wanted)
	})
}
