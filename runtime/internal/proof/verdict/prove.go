package verdict

import (
	"errors"
	"slices"

	"example.com/runner/runtime/internal/proof/change"
)

// Proof is the verdict on a whole change.
type Proof struct {
	Result
	Reason Reason
}

// Prove holds the change's own tests against the base. With newCode, a test that does not build there
// counts as red. reason is the user's for the tests that vanish.
func (j *Judge) Prove(newCode bool, reason string) (*Proof, *Need) {
	c := j.newCheck(Task{RedFirst: true, NewCode: newCode, Reason: reason})
	if every(j.Change.Files, func(f *change.File) bool { return f.IsDocument }) {
		return &Proof{c.Result, OnlyDocuments}, nil
	}
	err := c.inOrder(c.findProof, c.runBaseTests, c.compareFailures, func() error { return c.findVanished(c.comparableRuns()) })
	if need, ok := errors.AsType[*Need](err); ok {
		return nil, need
	}
	for _, t := range c.own {
		if t.isNew && t.Status == Skipped {
			c.vanish(t.Name, t.File, Skipped)
		}
	}
	proof := &Proof{Result: c.Result}
	switch {
	case err != nil:
		proof.Reason, proof.NoReplay = NoCopy, err.Error()
	case c.TestCode == "":
		proof.Reason = NoTestChanged
	case len(c.runs) == 0 && len(c.Vanished) == 0:
		proof.Reason = NoCommand
	default:
		proof.Reason = c.Assess(Goal{Tests: true, RedFirst: true}, c.Outcome)
	}
	return proof, nil
}

// runBaseTests runs the tests that a proved change could have hidden: those of the test files that it
// edits, or the whole suite if it touches what decides which tests run.
func (c *check) runBaseTests() error {
	if len(c.Proved()) == 0 {
		return nil
	}
	var edited []string
	for _, f := range c.change.Files {
		switch suite := c.suiteOf(f.Path); {
		case !c.mayHideOtherFiles(f):
			if f.New != nil && len(f.Old.Tests()) > 0 {
				edited = append(edited, f.Path)
			}
		case suite.Run != "" && !c.stopped():
			if err := c.add(suite); err != nil {
				return err
			}
		}
	}
	return c.runFiles(edited)
}

func (c *check) mayHideOtherFiles(f *change.File) bool {
	tests := f.Old.Tests()
	moved := slices.ContainsFunc(tests, func(t *change.Test) bool { return t.Other != nil && t.Other.File != t.File })
	oldTestCode := f.IsTest && f.IsCode && f.Old != nil
	return f.IsSettings || moved || oldTestCode && (f.New == nil || len(tests) == 0 && !c.reached(f.Path))
}

// comparableRuns returns the runs that the base can repeat. A change that is not proved gets none,
// since they would only take time.
func (c *check) comparableRuns() []*Run {
	if len(c.Proved()) == 0 {
		return nil
	}
	return keep(c.runs, func(r *Run) bool { return !slices.ContainsFunc(r.Command.Tests, c.change.Adds) })
}
