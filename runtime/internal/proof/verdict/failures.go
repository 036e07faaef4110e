package verdict

import (
	"cmp"
	"slices"

	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/report"
)

// compareFindings sorts a linter's findings into old and new ones.
func (c *check) compareFindings() error {
	r := c.runs[0]
	if len(r.Findings) == 0 {
		return nil
	}
	c.NewFindings = r.Findings
	base, err := c.baseline(r.Command)
	if err != nil {
		return c.tolerate(err)
	}
	c.NewFindings = findings.Added(r.Findings, base.Findings)
	c.OldFindings = len(r.Findings) - len(c.NewFindings)
	return nil
}

// compareFailures sorts the failures that are not the task's own into old and new ones.
func (c *check) compareFailures() error {
	seen := map[string]bool{}
	for _, r := range c.runs {
		c.Weak = c.Weak || r.unnamed()
		others := c.count(r, seen)
		if len(others)+len(r.Unloaded) == 0 && !r.unexplained() {
			continue
		}
		base, err := c.baseline(r.Command)
		if err := c.tolerate(err); err != nil {
			return err
		}
		// Without names, a failure on the base may be another one.
		if base == nil || !base.Named {
			base = new(Run)
		}
		c.sortFailures(r, others, base)
		c.sortFaults(r, base)
	}
	return nil
}

// count counts the cases that pass and were not seen yet, and returns those that fail and are not the task's own.
func (c *check) count(r *Run, seen map[string]bool) (others []report.Test) {
	failedBefore := c.failedOnTheseSources()
	for _, test := range r.Tests {
		switch {
		case seen[test.ID]:
		case test.Status == report.Passed:
			c.Passed++
			if len(failedBefore) > 0 && failedBefore[identity(test.ID)] {
				c.Flaky = append(c.Flaky, test.ID)
			}
		case failing(test) && !c.owned[test.ID]:
			others = append(others, test)
		}
		seen[test.ID] = true
	}
	return others
}

func (c *check) sortFailures(r *Run, others []report.Test, base *Run) {
	onBase := base.casesByID()
	for _, test := range others {
		if slices.ContainsFunc(onBase[test.ID], failing) {
			c.OldFailures = append(c.OldFailures, test.ID)
		} else {
			c.NewFailures = append(c.NewFailures, test.ID)
			c.show(r, test.ID, test.Message)
		}
	}
}

// sortFaults does the same for what does not load, and for an exit code that nothing explains.
func (c *check) sortFaults(r, base *Run) {
	for _, fault := range r.Unloaded {
		name := UnloadedName(fault)
		old := slices.ContainsFunc(base.Unloaded, func(other report.LoadError) bool { return UnloadedName(other) == name })
		if old {
			c.OldFailures = append(c.OldFailures, name)
		} else if !slices.Contains(c.Unloaded, name) {
			c.Unloaded = append(c.Unloaded, name)
			c.show(r, name, cmp.Or(fault.Message, r.Output))
		}
	}
	switch name := r.ExitName(); {
	case !r.unexplained():
	case base.unexplained():
		c.OldFailures = append(c.OldFailures, name)
	default:
		c.Unloaded = append(c.Unloaded, name)
		c.show(r, name, r.Output)
	}
}

// shownFailures is the most that get their details.
const shownFailures = 50

func (c *check) show(r *Run, name, message string) {
	if len(c.Failures) < shownFailures {
		c.Failures = append(c.Failures, Failure{Name: name, Message: message, Frames: r.Frames[name]})
	}
}
