package testrun

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Extra mirrors #TestFlags: flags that only some runs get, and how they reach the runner.
type Extra struct {
	Flags      []string `json:"flags,omitempty"`
	First      bool     `json:"first,omitempty"`
	When       string   `json:"when,omitempty"`
	Unless     string   `json:"unless,omitempty"`
	Variable   string   `json:"variable,omitempty"`
	Intercept  []string `json:"intercept,omitempty"`
	NodeScript string   `json:"nodeScript,omitempty"`
}

func (e *Extra) validate() (field string, err error) {
	if e == nil {
		return "", nil
	}
	return firstInvalid(map[string]string{"when": e.When, "unless": e.Unless, "nodeScript": e.NodeScript})
}

// allows says whether the flags may be added to these arguments of the runner.
func (e *Extra) allows(arguments []string) bool {
	text := strings.Join(append([]string{""}, arguments...), " ")
	return matches(e.When, text) && (e.Unless == "" || !matches(e.Unless, text))
}

// FindsRaces says whether [Options.Race] adds a race detector to the command.
func (r *Rules) FindsRaces(c Command) bool {
	name, call := r.directCall(c)
	if call.call == "" {
		name = c.Runner
	}
	runner := r.Runners[name]
	return runner.Enabled && runner.Race != nil && runner.Race.allows(call.given())
}

// given returns the words that the runner is given, without the subcommands of its call.
func (s script) given() []string {
	var words []string
	for i, word := range s.words {
		subcommand := slices.Contains(s.named, i) && !strings.HasPrefix(word, "-")
		if s.call != "" && i > s.named[0] && !subcommand {
			words = append(words, word)
		}
	}
	return words
}

// add gives the runner the flags of e, and says whether it may get them.
func (r *request) add(e Extra, call script) (bool, error) {
	if call.call != "" {
		if !e.allows(call.given()) {
			return false, nil
		}
		r.line = withFlags(r.line, call, e.First, e.Flags, nil)
		return true, nil
	}
	if e.Variable != "" {
		r.env.add(e.Variable, " ", quoteAll(e.Flags))
	}
	if e.NodeScript != "" {
		program := nodeProgram{Script: e.NodeScript, Flags: e.Flags, First: e.First, Fits: e.When, Unfit: e.Unless}
		r.nodePrograms = append(r.nodePrograms, program)
	}
	for _, words := range e.Intercept {
		if err := r.interceptExtra(strings.Fields(words), e); err != nil {
			return false, err
		}
	}
	return e.Variable != "" || e.NodeScript != "" || len(e.Intercept) > 0, nil
}

// interceptExtra is like intercept, but the shim goes on to its later steps.
func (r *request) interceptExtra(words []string, e Extra) error {
	tests := startsWith(words[1:])
	arguments := fmt.Sprintf(`(shift %d; printf '%%s\n' "${*:+ $*}")`, len(words)-1)
	if e.When != "" {
		tests = append(tests, arguments+" | grep -Eq -e "+quote(e.When))
	}
	if e.Unless != "" {
		tests = append(tests, "! "+arguments+" | grep -Eq -e "+quote(e.Unless))
	}
	changed := line(quoteAll(words[1:]), aroundArguments(e.Flags, e.First))
	step := fmt.Sprintf("if %s; then shift %d; set -- %s; fi\n", strings.Join(tests, " && "), len(words)-1, changed)
	return r.shim(words[0], step)
}

// matches is false for an expression that does not compile, which Validate has reported.
func matches(pattern, text string) bool {
	found, _ := regexp.MatchString(pattern, text)
	return found
}

// firstInvalid returns the first field, by name, that does not hold a regular expression.
func firstInvalid(patterns map[string]string) (field string, err error) {
	for _, field := range slices.Sorted(maps.Keys(patterns)) {
		if _, err := regexp.Compile(patterns[field]); err != nil {
			return field, err
		}
	}
	return "", nil
}
