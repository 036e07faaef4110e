package cli

import (
	"context"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) nextCommand() *command {
	var stage bool
	return &command{
		use:   "next",
		short: "Say what to do now",
		long: `Say what to do now: setup, the task that is ready, or finish. Once you have begun on the stages,
or if there is no plan, it names the stage that is due, with its purpose and its files.`,
		example: "  runner next",
		options: []option{{name: "stage", to: &stage, help: "name the stage that is due, whatever the tasks"}},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			next, err := intents.FindNext(ctx, w)
			return show(c, next, err, func(next *intents.Next) {
				if stage || next.Step == intents.StepStage {
					c.printStage(next)
				} else {
					c.printStep(next)
				}
			})
		}),
	}
}

func (c *cli) printStep(next *intents.Next) {
	switch next.Step {
	case intents.StepFixPlan:
		c.printf("The plan cannot be read.\nNext: do as the note says, and run `runner next` again.\n")
	case intents.StepSetup:
		c.printf("What the tests need has not been set up in this clone.\nNext: runner setup\n")
	case intents.StepTask:
		task := next.Tasks[slices.IndexFunc(next.Tasks, func(task facts.Task) bool { return task.Ready })]
		c.printf("Ready: %s  %s\n", task.ID, line(task.Title))
		c.printTaskDetail(task)
		c.printf("Then: runner verify\n")
	case intents.StepVerify:
		if len(next.Tasks) > 0 {
			c.printf("Stale: the sources have changed since %s passed.\n", next.Tasks[0].ID)
		}
		c.printObstacles(next.Findings)
		c.printf("Next: runner verify\n")
	case intents.StepFinish:
		c.printf("Every task is done.\nNext: runner finish\n")
	case intents.StepSkips:
		c.printf("No task is open, but a task was given up or the test was waived; `runner check --done` says which.\n")
		c.printf("Next: runner finish --allow-skips\n")
	default:
		c.printf("%s is completed.\n", line(next.Intent.Name))
	}
}

func (c *cli) printObstacles(findings []facts.Finding) {
	for _, finding := range findings {
		c.printf("Not done: %s\n", line(finding.Message))
	}
}

func (c *cli) printStage(next *intents.Next) {
	stage := next.Stage
	if stage == nil {
		c.printf("%s has no stage left.\n", line(next.Intent.Name))
		return
	}
	c.printf(
		"Stage: %s (%s), %d of %d done\n",
		line(stage.Stage),
		strings.ToUpper(stage.Phase),
		next.Intent.Completed,
		next.Intent.Stages,
	)
	if stage.Purpose != "" {
		c.printf("%s\n", line(stage.Purpose))
	}
	if stage.DoneWhen != "" {
		c.printf("It is done when %s.\n", line(strings.TrimSuffix(stage.DoneWhen, ".")))
	}
	if stage.Required {
		c.printf("`runner finish` waits for its approval.\n")
	}
	if stage.State != "current" {
		c.printf("It is %s. %s\n", stage.State, line(stage.Feedback))
	}
	c.printArtifacts("Reads", stage.Reads, false, " (missing)")
	c.printArtifacts("Produces", stage.Produces, true, " (written)")
	if next.ReadOnly {
		return
	}
	c.printf("Then: runner stage approve")
	if stage.Required {
		c.printf(" %s", line(stage.Stage))
	}
	if stage.Skippable {
		c.printf(`, or runner stage skip --reason "…"`)
	}
	c.printf("\n")
}

// printArtifacts names each folder once, and marks the files whose being there is the news.
func (c *cli) printArtifacts(verb string, artifacts []intents.Artifact, marked bool, mark string) {
	folder := ""
	for _, artifact := range artifacts {
		dir, name := path.Split(artifact.Path)
		if dir != folder {
			folder = dir
			c.printf("%s, in %s\n", verb, line(dir))
		}
		if artifact.Exists == marked {
			name += mark
		}
		c.printf("  %s\n", line(name))
	}
}
