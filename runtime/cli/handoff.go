package cli

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
)

// printWork sums the brief up.
func (c *cli) printWork(result *job.Result) {
	const mostFiles = 3
	work := result.Work
	if work == nil || result.Intent == nil {
		return
	}
	if work.Title == "" {
		c.printf(
			"\nThere is no request, so nothing was located or planned. Give one:\n  runner apply scope=%s \"what the work is for\"\n",
			line(result.Intent.Scope),
		)
		return
	}
	if len(work.Files) > 0 {
		c.printf("\nLikely files:\n")
	}
	for _, hint := range work.Files[:min(len(work.Files), mostFiles)] {
		c.printf("  %s:%d  %s\n", line(hint.Path), hint.Line, line(hint.Why))
	}
	if work.Check.Run != "" && !work.Prose {
		c.printf("Test with: %s\n", inFolder(work.Check.Run, work.Check.Dir))
	}
}

// printHandoff ends as the Initializer does, since harnesses wait for its last line.
func (c *cli) printHandoff(result *job.Result) {
	plan := result.Plan
	if plan == nil {
		return
	}
	c.printf(
		"\nPlan: %s in %s, %s work, in %s/\n",
		count(len(plan.Tasks), "task"),
		count(len(plan.Groups), "group"),
		line(plan.Kind.Type),
		line(path.Dir(result.Paths.Plan)),
	)
	for _, task := range plan.Tasks {
		if task.Ready {
			c.printf("  %s  %s\n", task.ID, text.Shorten(110, line(task.Title)))
		}
	}
	switch {
	case !slices.ContainsFunc(plan.Tasks, func(task facts.Task) bool { return task.Ready }):
		c.printf("%s\n", progress(plan))
	case result.SetupDue:
		c.printf("Next: run `runner setup`, read `runner brief`, do the work, and run `runner verify`.\n")
	default:
		c.printf("Next: read `runner brief`, do the work, and run `runner verify`.\n")
	}
	c.printf("\n")
	c.promise("INITIALIZER_COMPLETE")
}

func (c *cli) printFailure(result *job.Result, err error) {
	c.promise("INITIALIZER_FAILED")
	c.printf("\n## Failure Report\n\n### Error\n%s\n\n### Partial State\n", line(err.Error()))
	if result.Intent != nil && !result.DryRun {
		c.printf("The record %s is whole.\n", line(result.Intent.Dir))
	}
	var failed []string
	for _, step := range result.Steps {
		if step.Status == "failed" {
			failed = append(failed, step.Step)
		}
	}
	if len(failed) > 0 {
		c.printf("Failed: %s.\n", strings.Join(failed, ", "))
	}
	written := len(result.Changes)
	if result.DryRun {
		written = 0
	}
	c.printf("Files written: %d. None is half written.\n\n### Recovery\n", written)
	if !errors.Is(err, context.Canceled) {
		c.printf("Fix what the error names. ")
	}
	c.printf("Run the same command again: it goes on from here.\n")
}
