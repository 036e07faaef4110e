package verdict

import (
	"errors"
	"time"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
)

// Scenario says on which code, tests and settings a command runs, and where.
type Scenario struct {
	change.Tree
	// Copy is unset only for the workspace itself.
	Copy bool
	// Repeat asks for a second run, to rule out chance.
	Repeat bool
	// ReadOnly keeps a run in the workspace from writing there.
	ReadOnly bool
	// OwnDependencies installs what the tree's own manifests ask for, in place of the workspace's packages.
	OwnDependencies bool
	// Race turns on the runner's race detector.
	Race bool
	// CanaryBeside, if set, is a test file beside which a test that must fail is planted. Only that test runs.
	CanaryBeside string
	// Mutant identifies the need's patch, if it has one.
	Mutant string
}

// The scenarios.
var (
	InWorkspace       = Scenario{}
	ReadOnlyWorkspace = Scenario{ReadOnly: true}
	OldTestsOnNewCode = Scenario{Copy: true, Tree: change.Tree{Tests: change.Before, Setup: change.Before}}
	WithChange        = Scenario{Copy: true}
	WithoutChange     = Scenario{Copy: true, Tree: change.Tree{Code: change.Before, Settings: change.Before}}
	WithoutCode       = Scenario{Copy: true, Tree: change.Tree{Code: change.Before}}
	OnBase            = Scenario{Copy: true, Tree: change.Tree{Code: change.Before, Tests: change.Before, Settings: change.Before}}
)

func (s Scenario) repeated() Scenario {
	s.Repeat = true
	return s
}

func (s Scenario) withOwnDependencies() Scenario {
	s.OwnDependencies = true
	return s
}

func (s Scenario) withRace() Scenario {
	s.Race = true
	return s
}

// Need is an observation without which there is no verdict.
type Need struct {
	Command  testrun.Command
	Scenario Scenario
	// Only, if set, are the tests that are wanted. Running more is no harm.
	Only []report.Test
	// Limit, if set, is a time limit that is shorter than the usual one.
	Limit time.Duration
	// Isolation asks for no run, but whether the command in the copy would use the copy's code.
	Isolation bool
	// Patch, if set, breaks one file of the working tree.
	Patch *Patch
}

// Error lets the rules hand a need up, as they do a failure.
func (n *Need) Error() string { return "not observed: " + n.Command.Run }

func isNeed(err error) bool {
	_, is := errors.AsType[*Need](err)
	return is
}

// onlyNeeds is for a run that a rule can do without.
func onlyNeeds(err error) error {
	if isNeed(err) {
		return err
	}
	return nil
}

type needKey struct {
	line, dir, only string
	scenario        Scenario
	limit           time.Duration
	isolation       bool
}

func (n *Need) key() needKey {
	var names []string
	for _, test := range n.Only {
		names = append(names, test.File, change.Label(test.Suites, test.Name))
	}
	key := needKey{n.Command.Run, n.Command.Dir, change.Digest(names...), n.Scenario, n.Limit, n.Isolation}
	if n.Patch != nil {
		key.limit = 0 // it grows with the runs that follow
	}
	return key
}

// Run is the answer to a need.
type Run struct {
	testrun.Result
	Command  testrun.Command
	Findings []findings.Finding
	// Frames holds the "path:line" of each failure's trace that lie in the repository, by the failure's name.
	Frames map[string][]string
	// Rewrite is set if the command changed the workspace's sources.
	Rewrite *Rewrite
	// Unavailable says why the command could not be run so, or why the copy is not isolated.
	Unavailable string
	// TooLarge lists what the copy lacked because of its size.
	TooLarge []string
	// Canary is the test that was planted, if one could be.
	Canary *report.Test
	Took   time.Duration

	byID map[string][]report.Test
}

// Rewrite is what a command did to the sources, which it should only have read.
type Rewrite struct {
	// Changed were edited or deleted, and Created are new source files.
	Changed []string `json:"changed"`
	Created []string `json:"created"`
	// Saved is the folder that has what the changed files held, apart from those in Lost.
	Saved string   `json:"saved"`
	Lost  []string `json:"lost"`
}

// Observations are the needs that have been met. The zero value is empty.
type Observations struct {
	runs map[needKey]*Run
	// slowest is the longest that a run without a mutant took to end.
	slowest time.Duration
	// slowestRebuild is the same among those with a mutant, or without the change.
	slowestRebuild time.Duration
}

// Add keeps the answer to a need.
func (o *Observations) Add(need *Need, run *Run) {
	if o.runs == nil {
		o.runs = map[needKey]*Run{}
	}
	run.Command = need.Command
	run.standInForReport()
	run.byID = map[string][]report.Test{}
	for _, test := range run.Tests {
		run.byID[test.ID] = append(run.byID[test.ID], test)
	}
	o.runs[need.key()] = run
	if need.Patch == nil && !run.timedOut() {
		o.slowest = max(o.slowest, run.Took)
	}
	if (need.Patch != nil || need.Scenario.Tree == WithoutChange.Tree) && !run.timedOut() {
		o.slowestRebuild = max(o.slowestRebuild, run.Took)
	}
}

// get returns the answer to a need. The error is the need itself, or a noReplay.
func (o *Observations) get(need Need) (*Run, error) {
	run := o.runs[need.key()]
	switch {
	case run == nil:
		return nil, &need
	case run.Unavailable != "":
		return nil, noReplay(run.Unavailable)
	}
	return run, nil
}

// noReplay says why nothing can be run on other sources. It fails a proof, but not the command.
type noReplay string

func (n noReplay) Error() string { return string(n) }

// standInForReport makes the whole command one test, where nothing named its tests.
func (r *Run) standInForReport() {
	if r.Command.Kind != testKind || r.Named || len(r.Tests)+len(r.Unloaded) > 0 || r.inconclusive() {
		return
	}
	whole := report.Test{ID: r.Command.Run, Name: r.Command.Run, Message: r.Output}
	switch {
	case r.Outcome == testrun.Passed:
		whole.Status = report.Passed
	// A known runner would have said that a test failed. Of any other, the exit code is all there is.
	case r.Outcome == testrun.Failed || r.Outcome == testrun.Broken && r.Command.Runner == "":
		whole.Status = report.Failed
	default:
		return
	}
	r.Tests = []report.Test{whole}
}

// inconclusive says that the run tells nothing about the sources.
func (r *Run) inconclusive() bool {
	return r.Rewrite != nil || r.Missing != "" || r.Blocked != "" || r.timedOut()
}

func (r *Run) timedOut() bool { return r.Outcome == testrun.TimedOut }
