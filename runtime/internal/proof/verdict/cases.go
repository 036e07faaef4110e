package verdict

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/runner/runtime/internal/proof/report"
	"example.com/runner/runtime/internal/proof/testrun"
)

func failing(test report.Test) bool {
	return test.Status == report.Failed || test.Status == report.Errored
}

// UnloadedName is what a fault is called among the failures.
func UnloadedName(fault report.LoadError) string {
	return cmp.Or(fault.File, fault.Place, "the code") + " does not build or load"
}

// ExitName is what an exit code that nothing explains is called among the failures.
func (r *Run) ExitName() string { return fmt.Sprintf("exit code %d of %s", r.Exit, r.Command.Run) }

// unexplained says that a run failed, and neither a test nor a load error says why.
func (r *Run) unexplained() bool {
	failed := r.Outcome == testrun.Broken || r.Outcome == testrun.Failed
	return failed && len(r.Unloaded) == 0 && !slices.ContainsFunc(r.Tests, failing)
}

// unnamed says that the command stands for all its tests.
func (r *Run) unnamed() bool { return !r.Named && len(r.Tests) > 0 }

func (r *Run) failedToLoad(file string) bool {
	return slices.ContainsFunc(r.Unloaded, func(fault report.LoadError) bool { return fault.MayAffect(file) })
}

func (r *Run) cases(id string) []report.Test { return r.byID[id] }
func (r *Run) statusOf(id string) string     { return statusOf(r.cases(id)) }

// fails says whether a case of another run fails in this one too.
func (r *Run) fails(test report.Test) bool { return slices.ContainsFunc(r.cases(test.ID), failing) }

// statusOf gives a test the worst status of its cases. A skipped case beside one that passed does not count.
func statusOf(cases []report.Test) string {
	for _, status := range []report.Status{report.Failed, report.Errored, report.Passed, report.Skipped} {
		if len(idsOf(cases, status)) > 0 {
			return string(status)
		}
	}
	return NotRun
}

func idsOf(cases []report.Test, status report.Status) []string {
	var ids []string
	for _, test := range cases {
		if test.Status == status {
			ids = append(ids, test.ID)
		}
	}
	return ids
}

// keep returns the items that fit, and leaves the list as it is.
func keep[T any](list []T, fits func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if fits(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func every[T any](list []T, fits func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !fits(item) })
}
