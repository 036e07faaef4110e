package cli

import (
	"context"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) statusCommand() *command {
	return &command{
		use:     "status",
		short:   "Show the active intent's progress",
		example: "  runner status",
		tool: &tool{
			help:  "Use to learn whether work is under way here. Gives the active intent's request, scope, current stage and progress.",
			ifCut: "`runner status` in a shell shows it all.",
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			status, err := intents.ReadStatus(ctx, w)
			return show(c, status, err, c.printStatus)
		}),
	}
}

var stageMarks = map[string]string{
	"pending": " ", "current": "-", "awaiting-approval": "?", "revising": "R", "done": "x", "skipped": "S",
}

func (c *cli) printStatus(status *intents.Status) {
	intent := status.Intent
	if intent == nil {
		c.printNoIntent(status)
		return
	}
	c.printf("Intent: %s (space: %s)\n", line(intent.Name), intent.Space)
	if status.Request != "" {
		c.printf("Request: %s\n", text.Shorten(200, line(status.Request)))
	}
	c.printf("Scope: %s, %s depth, %s\n", intent.Scope, intent.Depth, intent.ProjectType)
	c.printf("Status: %s, %d of %d stages done\n", status.State, status.Completed, intent.Stages)
	c.printf("Current stage: %s (%s)\n", intent.Stage, strings.ToUpper(intent.Phase))
	planned := slices.ContainsFunc(
		status.Stages,
		func(stage intents.StageStatus) bool { return stage.Stage == intent.Stage },
	)
	if !planned && status.State == "Running" && len(status.Problems) == 0 {
		c.printf("It has left the plan; `runner next` names the stage that is due.\n")
	}
	if status.Plan != nil {
		c.printf("Tasks: %s\n", progress(status.Plan))
	}
	c.printObstacles(status.Findings)
	phase := ""
	for _, stage := range status.Stages {
		if stage.Phase == "initialization" {
			continue
		}
		if phase == "" {
			c.printf("\n")
		}
		heading := ""
		if stage.Phase != phase {
			heading, phase = capital(stage.Phase), stage.Phase
		}
		c.printf("  %-13s [%s] %s\n", heading, stageMarks[stage.State], stage.Stage)
	}
	for _, problem := range status.Problems {
		c.note(problem.Error())
	}
}

func (c *cli) printNoIntent(status *intents.Status) {
	c.printf("No active intent in space %q. Start one with:\n\n", status.Space)
	c.printf("  runner apply scope=NAME \"what the work is for\"\n\n`runner apply --help` has examples.\n")
	if len(status.Others) > 0 {
		c.printf(
			"\nTo go on with one of these, run `runner intent switch NAME`: %s\n",
			line(strings.Join(status.Others, ", ")),
		)
	}
}
