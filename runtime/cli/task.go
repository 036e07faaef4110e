package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/runner/runtime/internal/commands/tasks"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) taskCommand() *command {
	return &command{
		use:     "task",
		short:   "Add, edit, drop, claim and release tasks",
		example: "  runner task claim",
		subcommands: []*command{
			c.taskAddCommand(),
			c.taskEditCommand(),
			c.taskDropCommand(),
			c.taskClaimCommand(),
			c.taskReleaseCommand(),
		},
	}
}

func planTool(help string, destructive bool) *tool {
	return &tool{
		help:    help,
		ifCut:   "`runner tasks` in a shell shows the plan.",
		effects: &mcp.ToolAnnotations{DestructiveHint: &destructive},
	}
}

func taskArgument(to *string) argument {
	return argument{name: "task", to: to, required: true, toolHelp: "The task's id, such as task-002."}
}

func reasonOption(to *string) option {
	return option{
		name:     "reason",
		to:       to,
		help:     "`TEXT` that says why, for the log",
		toolHelp: "Why. It is logged, and a reviewer reads it.",
	}
}

func fieldOptions(opts *tasks.TaskOptions) []option {
	return []option{
		{
			name:     "files",
			to:       &opts.Files,
			help:     "the `PATHS` that it changes, with commas between",
			toolHelp: "The files that it changes, from the workspace's root.",
		},
		{
			name:     "command",
			to:       &opts.Command,
			help:     "the shell `LINE` that checks it",
			toolHelp: "The shell line that checks it. It is only stored: `runner verify` runs it.",
		},
		{
			name:     "needs",
			to:       &opts.Needs,
			help:     "the `TASKS` that it waits for, with commas between",
			toolHelp: "The ids of the tasks that it waits for.",
		},
		reasonOption(&opts.Reason),
	}
}

func (c *cli) taskAddCommand() *command {
	var opts tasks.TaskOptions
	return &command{
		use:     "add TITLE",
		short:   "Add a task, which is held to the same proof as the others",
		example: `  runner task add "Refunds round the same way" files=cart/coupon.go`,
		argument: argument{
			name:     "title",
			to:       &opts.Title,
			text:     true,
			required: true,
			toolHelp: "What is to be done, in one line.",
		},
		options: append(fieldOptions(&opts), option{
			name:     "gate",
			to:       &opts.Gate,
			help:     "it edits nothing, and its command must pass after the work",
			toolHelp: "It edits nothing, and its command must pass after the work.",
		}),
		tool: planTool(
			"Use when the work needs a piece that the plan lacks. The new task needs the same proof as the others, and the gates wait for it.",
			false,
		),
		run: c.changePlan(func(ctx context.Context, w *workspace.Workspace) (*tasks.PlanChanged, error) {
			return tasks.Add(ctx, w, opts)
		}),
	}
}

func (c *cli) taskEditCommand() *command {
	var task string
	var opts tasks.TaskOptions
	return &command{
		use:      "edit TASK",
		short:    "Set a task's title, files, command or needs",
		example:  "  runner task edit task-001 files=cart/coupon.go",
		argument: taskArgument(&task),
		options: append(
			[]option{{name: "title", to: &opts.Title, help: "its new `TITLE`", toolHelp: "Its new title."}},
			fieldOptions(&opts)...),
		tool: planTool(
			"Use when a task's title, files, command or needs are wrong. What you leave out stays. The change is logged, and runs of another command no longer count.",
			true,
		),
		run: c.changePlan(func(ctx context.Context, w *workspace.Workspace) (*tasks.PlanChanged, error) {
			return tasks.Edit(ctx, w, task, opts)
		}),
	}
}

func (c *cli) taskDropCommand() *command {
	var task, reason string
	return &command{
		use:      "drop TASK",
		short:    "Take a task out of the plan, with a reason",
		example:  `  runner task drop task-002 reason="Done upstream"`,
		argument: taskArgument(&task),
		options:  []option{reasonOption(&reason)},
		tool: planTool(
			"Use when a task is not part of the work. It needs a reason. A gate, or the last piece of work, stays as skipped, and the work is then not done.",
			true,
		),
		run: c.changePlan(func(ctx context.Context, w *workspace.Workspace) (*tasks.PlanChanged, error) {
			return tasks.Drop(ctx, w, task, reason)
		}),
	}
}

func (c *cli) replanCommand() *command {
	var opts tasks.ReplanOptions
	return &command{
		use:     "replan [REQUEST]",
		short:   "Make the plan again, and keep the evidence that still holds",
		example: "  runner replan\n  runner replan \"A coupon's discount is rounded down\"",
		argument: argument{
			name:     "request",
			to:       &opts.Request,
			text:     true,
			toolHelp: "The whole request in new words. Leave it out to keep the old one.",
		},
		options: []option{reasonOption(&opts.Reason)},
		tool: planTool(
			"Use when the request was worded wrongly, or the project's commands have changed. Makes the brief and the plan again. Tasks whose work is the same keep their evidence.",
			true,
		),
		run: c.changePlan(func(ctx context.Context, w *workspace.Workspace) (*tasks.PlanChanged, error) {
			return tasks.Replan(ctx, w, opts)
		}),
	}
}

var changeWords = map[string]string{"add": "Added", "edit": "Edited", "drop": "Dropped", "replan": "Changed"}

func (c *cli) changePlan(
	change func(context.Context, *workspace.Workspace) (*tasks.PlanChanged, error),
) func(context.Context) error {
	return c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
		changed, err := change(ctx, w)
		return show(c, changed, err, func(changed *tasks.PlanChanged) {
			for _, made := range changed.Changes {
				c.printf("%s %s: %s\n", changeWords[made.Action], cmp.Or(made.Task, "the plan"), line(made.Detail))
				if made.Action == "drop" &&
					slices.ContainsFunc(changed.Plan.Tasks, func(task facts.Task) bool { return task.ID == made.Task }) {
					c.printf(
						"  It carries proof, so it stays as skipped: the work counts as done only with --allow-skips.\n",
					)
				}
			}
			if len(changed.Changes) == 0 {
				c.printf("The plan is the same.\n")
			}
			c.printf("\n")
			c.printTasks(changed.Plan)
		})
	})
}

func claimOptions(opts *tasks.ClaimOptions) []option {
	return []option{
		{
			name:     "as",
			to:       &opts.As,
			help:     "your `NAME`, for the others to see",
			toolHelp: "Your name, for the other agents to see.",
		},
		{
			name:     "take-over",
			to:       &opts.TakeOver,
			help:     "end another's claim",
			toolHelp: "End another's claim. Only if its holder has stopped.",
		},
	}
}

func (c *cli) taskClaimCommand() *command {
	var opts tasks.ClaimOptions
	return &command{
		use:     "claim [TASK]",
		short:   "Take a task, so that no other agent does; by default the first that is free",
		example: "  runner task claim as=first",
		argument: argument{
			name:     "task",
			to:       &opts.Task,
			toolHelp: "The task's id. Leave it out for the first that is ready and free.",
		},
		options: claimOptions(&opts),
		tool: planTool(
			"Use before starting a task when several agents share the plan. No two get the same task, in any worktree of the clone.",
			false,
		),
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			task, err := tasks.Claim(ctx, w, opts)
			return show(c, task, err, func(task *facts.Task) {
				c.printf("Claimed %s: %s\n", task.ID, line(task.Title))
				c.printTaskDetail(*task)
			})
		}),
	}
}

func (c *cli) taskReleaseCommand() *command {
	var opts tasks.ClaimOptions
	return &command{
		use: "release TASK", short: "Give a claimed task back", example: "  runner task release task-001",
		argument: taskArgument(&opts.Task),
		options:  claimOptions(&opts),
		tool:     planTool("Use when you stop work on a task that you claimed and that has not passed.", false),
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			task, err := tasks.Release(ctx, w, opts)
			return show(c, task, err, func(task *facts.Task) { c.printf("Nobody holds %s.\n", task.ID) })
		}),
	}
}

func holder(claim *facts.Claim) string {
	return line(fmt.Sprintf("by %s (in %s) since %s", cmp.Or(claim.By, "someone"), claim.Worktree, claim.At))
}
