package testrun

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/proof/report"
)

// Outcome is what a run showed.
type Outcome string

// The outcomes. Only a command of the kind test can be Empty.
const (
	Passed Outcome = "passed"
	// Failed means that a test ran and failed, or that a command of another kind found something.
	Failed Outcome = "failed"
	// Broken means that the command failed, and no test is known to have: a build error, a missing tool.
	Broken   Outcome = "broken"
	Empty    Outcome = "no-tests"
	TimedOut Outcome = "timed-out"
)

// The keys of a runner's signs.
const (
	signPassed   = "passed"
	signFailed   = "failed"
	signBroken   = "broken"
	signEmpty    = "empty"
	signSkipped  = "skipped"
	signFinished = "finished"
	signHollow   = "hollow"
	signTally    = "tally"
	signUnlisted = "unlisted"
	signCoverage = "coverage"
	signMasked   = "masked"
)

// missingLines is how near the end of the output a missing tool must be named to be why it ended.
const missingLines = 15

// What a shell returns for a program that it cannot find, as sh and as cmd, and for one that it cannot start.
var (
	notFound    = []int{127, 9009}
	notRunnable = append([]int{126}, notFound...)
)

type outputPattern struct {
	name    string
	pattern *regexp.Regexp
}

// judge reads a command's output a line at a time, and keeps only which signs it saw.
type judge struct {
	command      Command
	tests, known bool
	missing      []*regexp.Regexp
	// broken is the first line that showed broken code.
	broken string
	signs  []outputPattern
	seen   map[string]bool
	label  *regexp.Regexp
	// hollow counts the files that passed for want of tests.
	hollow int
	// partial says that the command runs only some of its package's tests.
	partial bool
	// caches are the signs of a read-only cache, and suspects the names of those that were seen.
	caches   []outputPattern
	suspects []string
}

func newJudge(command Command, rules *Rules) (*judge, error) {
	j := &judge{command: command, tests: command.Kind == testKind, known: rules.Runners[command.Runner].Enabled, seen: map[string]bool{}}
	var err error
	if j.label, err = regexp.Compile(rules.Label); err != nil {
		return nil, fmt.Errorf("testing.label: %w", err)
	}
	for _, pattern := range rules.Missing {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return nil, fmt.Errorf("testing.missing: %w", err)
		}
		j.missing = append(j.missing, compiled)
	}
	for _, name := range slices.Sorted(maps.Keys(rules.Caches)) {
		compiled, err := regexp.Compile(rules.Caches[name].Match)
		if err != nil {
			return nil, fmt.Errorf("testing.caches.%s: %w", name, err)
		}
		j.caches = append(j.caches, outputPattern{name, compiled})
	}
	for name, runner := range rules.Runners {
		if !j.tests || !runner.Enabled || j.known && name != command.Runner {
			continue
		}
		for shows, patterns := range runner.Signs {
			for _, pattern := range patterns {
				compiled, err := regexp.Compile(pattern)
				if err != nil {
					return nil, fmt.Errorf("testing.runners.%s.signs.%s: %w", name, shows, err)
				}
				j.signs = append(j.signs, outputPattern{shows, compiled})
			}
		}
	}
	return j, nil
}

func (j *judge) unlabelled(line string) string {
	if at := j.label.FindStringIndex(line); at != nil && at[0] == 0 {
		return line[at[1]:]
	}
	return line
}

func (j *judge) read(line string) {
	line = j.unlabelled(line)
	for _, cache := range j.caches {
		if !slices.Contains(j.suspects, cache.name) && cache.pattern.MatchString(line) {
			j.suspects = append(j.suspects, cache.name)
		}
	}
	for _, s := range j.signs {
		if j.seen[s.name] || !s.pattern.MatchString(line) {
			continue
		}
		counts := s.pattern.FindStringSubmatch(line)[1:]
		switch {
		case s.name == signBroken:
			j.seen[signBroken], j.broken = true, strings.TrimSpace(line)
		case s.name == signHollow:
			j.hollow++
		case s.name == signTally && len(counts) == 2 && counts[0] != counts[1]:
			j.seen[signPassed] = true
		case s.name == signTally, s.name == signPassed && len(counts) > 0 && counts[0] == strconv.Itoa(j.hollow):
			j.seen[signSkipped] = true
		default:
			j.seen[s.name] = true
		}
	}
}

// decide completes a result that has its exit code and report. last is the end of the output.
func (j *judge) decide(result *Result, last []string) {
	if result.Named && j.seen[signUnlisted] && len(result.Unloaded) == 0 {
		result.Unloaded = []report.LoadError{{Message: j.broken}}
	}
	count := map[report.Status]int{}
	for _, test := range result.Tests {
		count[test.Status]++
	}
	failed, passed := count[report.Failed]+count[report.Errored] > 0, count[report.Passed] > 0
	if !result.Named {
		failed, passed = j.seen[signFailed], j.seen[signPassed]
	}
	if j.partial && j.seen[signCoverage] && !failed && !j.seen[signBroken] && len(result.Unloaded) == 0 {
		result.Exit = 0
	}
	if result.Exit == 0 && j.seen[signMasked] {
		result.Exit = 1
	}
	if result.Exit != 0 && !failed && len(result.Unloaded) == 0 {
		result.Missing = j.missingTool(result.Exit, last)
	}
	if result.Exit == 0 || failed {
		result.Blocked = ""
	}
	switch {
	case result.Missing != "", result.Blocked != "", len(result.Unloaded) > 0:
		result.Outcome = Broken
	case !result.Named:
		result.Outcome = j.bySigns(result.Exit)
	case failed:
		result.Outcome = Failed
	case !passed && (result.Exit == 0 || j.seen[signEmpty] && !j.seen[signBroken]):
		result.Outcome = Empty
	case result.Exit != 0:
		result.Outcome = Broken
	default:
		result.Outcome = Passed
	}
	if result.Outcome == Broken && j.seen[signBroken] && len(result.Unloaded) == 0 {
		result.Unloaded = []report.LoadError{{Message: j.broken}}
	}
}

// readOnlyCache returns what to say of the first cache that the output blames, or "".
func (j *judge) readOnlyCache(rules *Rules, env environment) string {
	for _, name := range j.suspects {
		if rules.Caches[name].mayBeReadOnly(env) {
			return rules.Caches[name].Message
		}
	}
	return ""
}

// missingTool returns the program whose absence ended the command, or "".
func (j *judge) missingTool(exit int, last []string) string {
	for _, line := range slices.Backward(last[max(0, len(last)-missingLines):]) {
		for _, pattern := range j.missing {
			if found := pattern.FindStringSubmatch(j.unlabelled(line)); len(found) > 1 {
				return found[1]
			}
		}
	}
	words, _ := wordsOf(j.command.Run)
	if slices.Contains(notFound, exit) && len(words) > 0 && literal(words) {
		return words[script{words: words}.assignments()]
	}
	return ""
}

func (j *judge) bySigns(exit int) Outcome {
	nothingRan := !j.seen[signPassed] && (j.seen[signSkipped] || j.seen[signEmpty] && !j.seen[signFinished])
	switch {
	case slices.Contains(notRunnable, exit):
		return Broken
	case !j.tests && exit != 0:
		return Failed
	// A script can lose its runner's exit code, but another runner's signs are too weak to overrule it.
	case j.seen[signBroken] && (exit != 0 || j.known && !j.seen[signPassed]):
		return Broken
	case j.seen[signFailed] && (exit != 0 || j.known):
		return Failed
	case nothingRan:
		return Empty
	case exit != 0:
		return Broken
	}
	return Passed
}
