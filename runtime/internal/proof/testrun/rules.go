// Package testrun builds the commands that check a task, runs them, and reads their outcome.
// What it knows of test runners comes from the rules; docs/testing.md says how they are used.
package testrun

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/report"
)

// Rules mirror #Testing.
type Rules struct {
	// Seconds is the time limit of one command.
	Seconds             int                 `json:"seconds"`
	Sources             map[string][]string `json:"sources"`
	Launchers           []string            `json:"launchers"`
	Choosing            []string            `json:"choosing"`
	Asides              []string            `json:"asides"`
	Label               string              `json:"label"`
	Env                 map[string]string   `json:"env"`
	VirtualEnvironments []string            `json:"virtualEnvironments"`
	Missing             []string            `json:"missing"`
	Caches              map[string]Cache    `json:"caches"`
	Runners             map[string]Runner   `json:"runners"`
}

// Runner mirrors #TestRunner.
type Runner struct {
	Enabled    bool                  `json:"enabled"`
	Calls      map[string]string     `json:"calls,omitempty"`
	Standalone string                `json:"standalone,omitempty"`
	Keep       []string              `json:"keep,omitempty"`
	ValueFlags []string              `json:"valueFlags,omitempty"`
	Switches   []string              `json:"switches,omitempty"`
	Drop       []string              `json:"drop,omitempty"`
	Replace    map[string]string     `json:"replace,omitempty"`
	Operands   []string              `json:"operands,omitempty"`
	Whole      []string              `json:"whole,omitempty"`
	Asides     []string              `json:"asides,omitempty"`
	Compiled   bool                  `json:"compiled,omitempty"`
	Appends    bool                  `json:"appends,omitempty"`
	Lead       []string              `json:"lead,omitempty"`
	Targets    map[string]Target     `json:"targets,omitempty"`
	Condition  *Condition            `json:"condition,omitempty"`
	Join       *Join                 `json:"join,omitempty"`
	Expect     string                `json:"expect,omitempty"`
	Reports    map[string]ReportRule `json:"reports,omitempty"`
	Direct     string                `json:"direct,omitempty"`
	Filter     *Filter               `json:"filter,omitempty"`
	Race       *Extra                `json:"race,omitempty"`
	Canary     *CanaryRule           `json:"canary,omitempty"`
	// Signs holds regular expressions by what they show.
	Signs map[string][]string `json:"signs,omitempty"`
}

// ReportRule mirrors #TestReport.
type ReportRule struct {
	Enabled     bool              `json:"enabled"`
	Reader      string            `json:"reader"`
	JUnit       report.Dialect    `json:"junit,omitzero"`
	Ecosystem   string            `json:"ecosystem,omitempty"`
	Calls       []string          `json:"calls,omitempty"`
	When        []string          `json:"when,omitempty"`
	Unless      []string          `json:"unless,omitempty"`
	Indirect    bool              `json:"indirect,omitempty"`
	Flags       []string          `json:"flags,omitempty"`
	First       bool              `json:"first,omitempty"`
	AfterDashes []string          `json:"afterDashes,omitempty"`
	Env         map[string]string `json:"env,omitempty"`
	Append      map[string]string `json:"append,omitempty"`
	Separators  map[string]string `json:"separators,omitempty"`
	Intercept   []string          `json:"intercept,omitempty"`
	NodeScript  string            `json:"nodeScript,omitempty"`
	Reporters   bool              `json:"reporters,omitempty"`
	Write       map[string]string `json:"write,omitempty"`
	Name        string            `json:"name,omitempty"`
	Repeats     bool              `json:"repeats,omitempty"`
	Files       []string          `json:"files,omitempty"`
	Output      bool              `json:"output,omitempty"`
}

// Target mirrors #TestTarget.
type Target struct {
	Enabled   bool     `json:"enabled"`
	Order     int      `json:"order"`
	Match     string   `json:"match"`
	Args      []string `json:"args"`
	Separator string   `json:"separator,omitempty"`
	Filter    string   `json:"filter,omitempty"`
	Source    bool     `json:"source,omitempty"`
	Needs     string   `json:"needs,omitempty"`
	Unless    string   `json:"unless,omitempty"`
}

// Join makes one word of several targets.
type Join struct {
	Prefix string `json:"prefix"`
	With   string `json:"with"`
	Suffix string `json:"suffix,omitempty"`
}

func (j *Join) of(words []string) string { return j.Prefix + strings.Join(words, j.With) + j.Suffix }

var placeholder = regexp.MustCompile(`\{\w+\}`)

// Validate returns the first fault that the schema cannot see, and its path below the rules.
func (r *Rules) Validate() (path []string, err error) {
	if _, err := regexp.Compile(r.Label); err != nil {
		return []string{"label"}, err
	}
	for _, pattern := range r.Missing {
		compiled, err := regexp.Compile(pattern)
		if err == nil && compiled.NumSubexp() == 0 {
			err = fmt.Errorf("`%s` needs a group for the tool's name", pattern)
		}
		if err != nil {
			return []string{"missing"}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Caches)) {
		if _, err := regexp.Compile(r.Caches[name].Match); err != nil {
			return []string{"caches", name, "match"}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Runners)) {
		if path, err := r.Runners[name].validate(); err != nil {
			return append([]string{"runners", name}, path...), err
		}
	}
	return nil, nil
}

func (r Runner) validate() ([]string, error) {
	if err := onlyUses(r.Standalone, "{exec}", "{name}"); err != nil {
		return []string{"standalone"}, err
	}
	if err := onlyUses(r.Direct, "{exec}", "{name}", "{path}"); err != nil {
		return []string{"direct"}, err
	}
	if field, err := r.Filter.validate(); err != nil {
		return []string{"filter", field}, err
	}
	if field, err := r.Race.validate(); err != nil {
		return []string{"race", field}, err
	}
	if field, err := r.Canary.validate(); err != nil {
		return []string{"canary", field}, err
	}
	if field, err := r.Condition.validate(); err != nil {
		return []string{"condition", field}, err
	}
	for _, call := range slices.Sorted(maps.Keys(r.Calls)) {
		if strings.TrimSpace(call) == "" {
			return []string{"calls", call}, errors.New("a call needs at least the program's name")
		}
		if err := onlyUses(r.Calls[call], "{exec}", "{name}"); err != nil {
			return []string{"calls", call}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Targets)) {
		if field, err := r.Targets[name].validate(); err != nil {
			return []string{"targets", name, field}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Reports)) {
		if fields, err := r.Reports[name].validate(); err != nil {
			return append([]string{"reports", name}, fields...), err
		}
	}
	for _, sign := range slices.Sorted(maps.Keys(r.Signs)) {
		for _, pattern := range r.Signs[sign] {
			compiled, err := regexp.Compile(pattern)
			if err == nil && sign == signTally && compiled.NumSubexp() != 2 {
				err = fmt.Errorf("`%s` needs two groups: the counts of all tests and of skipped ones", pattern)
			}
			if err != nil {
				return []string{"signs", sign}, err
			}
		}
	}
	return nil, nil
}

func (rule ReportRule) validate() (fields []string, err error) {
	if !slices.Contains(report.Readers(), rule.Reader) {
		return []string{"reader"}, fmt.Errorf("there is no reader %q; use one of %s", rule.Reader, strings.Join(report.Readers(), ", "))
	}
	if field, err := rule.JUnit.Validate(); err != nil {
		return []string{"junit", field}, err
	}
	if _, err := regexp.Compile(rule.NodeScript); err != nil {
		return []string{"nodeScript"}, err
	}
	for _, pattern := range rule.Files {
		if _, err := path.Match(pattern, ""); err != nil {
			return []string{"files"}, err
		}
	}
	words := slices.Concat(rule.Flags, rule.AfterDashes, slices.Sorted(maps.Values(rule.Env)), slices.Sorted(maps.Values(rule.Append)))
	return nil, onlyUses(strings.Join(words, " "), "{report}", "{reports}", "{temp}")
}

func (t Target) validate() (field string, err error) {
	match, err := regexp.Compile(t.Match)
	if err != nil {
		return "match", err
	}
	known := []string{"{file}", "{dir}", "{stem}"}
	if match.NumSubexp() > 0 {
		known = append(known, "{1}")
	}
	if err := onlyUses(strings.Join(t.Args, " "), known...); err != nil {
		return "args", err
	}
	return "filter", onlyUses(t.Filter, known...)
}

func onlyUses(template string, known ...string) error {
	for _, name := range placeholder.FindAllString(template, -1) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s has no value here; use %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}
