package verdict

import (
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
}

// The scenarios.
var (
	InWorkspace   = Scenario{}
	WithChange    = Scenario{Copy: true}
	WithoutChange = Scenario{Copy: true, Tree: change.Tree{Code: change.Before, Settings: change.Before}}
	WithoutCode   = Scenario{Copy: true, Tree: change.Tree{Code: change.Before}}
	OnBase        = Scenario{Copy: true, Tree: change.Tree{Code: change.Before, Tests: change.Before, Settings: change.Before}}
)

func (s Scenario) repeated() Scenario {
	s.Repeat = true
	return s
}

// Need is an observation without which there is no verdict.
type Need struct {
	Command  testrun.Command
	Scenario Scenario
	// Isolation asks for no run, but whether the command in the copy would use the copy's code.
	Isolation bool
}

// Error lets the rules hand a need up, as they do a failure.
func (n *Need) Error() string { return "not observed: " + n.Command.Run }

type needKey struct {
	line, dir string
	scenario  Scenario
	isolation bool
}

func (n *Need) key() needKey { return needKey{n.Command.Run, n.Command.Dir, n.Scenario, n.Isolation} }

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
type Observations struct{ runs map[needKey]*Run }

// Add keeps the answer to a need.
func (o *Observations) Add(need *Need, run *Run) {
	if o.runs == nil {
		o.runs = map[needKey]*Run{}
	}
	run.Command = need.Command
	run.standInForReport()
	o.runs[need.key()] = run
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
	if r.Command.Kind != testKind || r.Named || len(r.Tests)+len(r.Unloaded) > 0 || r.Missing != "" {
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
	return r.Rewrite != nil || r.Missing != "" || r.Outcome == testrun.TimedOut
}
