package cli

import (
	"context"
	"fmt"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/harness"
	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) briefCommand() *command {
	var hook bool
	printBrief := c.inWorkspace(func(_ context.Context, w *workspace.Workspace) error {
		brief, err := tasks.ReadBrief(w)
		return show(c, brief, err, func(brief *tasks.Brief) { c.printf("%s", brief.Text) })
	})
	return &command{
		use:     "brief",
		short:   "Print the active intent's brief",
		example: "  runner brief",
		options: []option{
			{
				name: "hook",
				to:   &hook,
				help: "for a start-up hook: exit 0, cut a long brief, and print nothing if no intent is active",
			},
		},
		tool: &tool{
			help:  "Read before the first edit, and again after losing context. Gives the active intent's brief, as apply last wrote it: the request, the likely files, their tests, the commands that check them, and the traps nearby.",
			ifCut: "`runner brief` in a shell shows it all.",
		},
		run: func(ctx context.Context) error {
			if !hook || c.json {
				return printBrief(ctx)
			}
			// Claude Code's form is plain text.
			if err := c.answerHook(ctx, harness.HookOptions{Harness: "claude", Event: "start"}); err != nil {
				c.printf("runner has no brief to show: %s\n", text.Shorten(300, line(err.Error())))
			}
			return nil
		},
	}
}

func (c *cli) tasksCommand() *command {
	return &command{
		use:     "tasks",
		short:   "Show the active intent's tasks, and which are ready",
		example: "  runner tasks",
		tool: &tool{
			help:  "Use to choose what to do next. Lists the active intent's tasks, with the files and the check command of each that is ready. A task passes only through `runner verify`, which you run in a shell.",
			ifCut: "`runner tasks` in a shell shows it all.",
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			plan, err := tasks.ActiveProgress(ctx, w)
			return show(c, plan, err, c.printTasks)
		}),
	}
}

func (c *cli) printTasks(plan *facts.Plan) {
	for _, group := range plan.Groups {
		c.printf("Group %d\n", group.Number)
		for _, task := range plan.Tasks {
			if task.Group != group.Number {
				continue
			}
			c.printf("  %s  %-7s  %s\n", task.ID, statusWord(task), line(task.Title))
			if task.Claim != nil {
				c.printf("      held:  %s\n", holder(task.Claim))
			}
			if task.Ready || task.Status == "skipped" {
				c.printTaskDetail(task)
			} else if task.Status == "passing" && task.Note != "" {
				c.printf("      note:  %s\n", line(task.Note))
			}
		}
	}
	c.printf("\n%s\n", progress(plan))
}

func (c *cli) printTaskDetail(task facts.Task) {
	if len(task.Files) > 0 {
		c.printf("      files: %s\n", line(strings.Join(task.Files, ", ")))
	}
	if task.Command.Run != "" {
		c.printf("      check: %s\n", inFolder(task.Command.Run, task.Command.Dir))
	}
	if task.Note != "" {
		c.printf("      note:  %s\n", line(task.Note))
	}
}

func inFolder(run, dir string) string {
	run = strings.ReplaceAll(run, "\n", `\n`)
	if dir == "." {
		return run
	}
	return run + "  (in " + line(dir) + ")"
}

func progress(plan *facts.Plan) string {
	if plan.Done {
		return fmt.Sprintf("Every task is done (%d).", len(plan.Tasks))
	}
	var ready, stale, skipped []string
	done := 0
	for _, task := range plan.Tasks {
		switch {
		case task.Ready:
			ready = append(ready, task.ID)
		case task.Stale:
			stale = append(stale, task.ID)
		case task.Status == "skipped":
			skipped = append(skipped, task.ID)
		case task.Status == "passing":
			done++
		}
	}
	summary := fmt.Sprintf("%d of %s done.", done, count(len(plan.Tasks), "task"))
	if len(skipped) > 0 {
		summary += fmt.Sprintf(" Skipped: %s.", strings.Join(skipped, ", "))
	}
	if len(stale) > 0 {
		summary += fmt.Sprintf(
			" Stale, since the sources have changed: %s; run `runner verify`.",
			strings.Join(stale, ", "),
		)
	}
	if len(ready) > 0 {
		summary += fmt.Sprintf(" Ready now: %s.", strings.Join(ready, ", "))
	}
	return summary
}

func statusWord(task facts.Task) string {
	if task.Stale {
		return "stale"
	}
	return task.Status
}
