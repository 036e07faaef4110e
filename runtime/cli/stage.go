package cli

import (
	"context"
	"strings"

	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) stageCommand() *command {
	return &command{
		use: "stage", short: "Approve, reject or skip the current stage", example: "  runner stage approve",
		subcommands: []*command{
			c.moveCommand(intents.Approve, "Approved", "Finish the current stage and start the next"),
			c.moveCommand(intents.Reject, "Rejected", "Send the current stage back for rework"),
			c.moveCommand(intents.Skip, "Skipped", "Pass over the current stage, if it is one that may be"),
		},
	}
}

func (c *cli) moveCommand(move, did, short string) *command {
	opts := intents.StageOptions{Move: move}
	cmd := &command{
		use: move + " [STAGE]", short: short, example: "  runner stage " + move,
		argument: argument{name: "stage", to: &opts.Stage},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			moved, err := intents.MoveStage(ctx, w, opts)
			return show(c, moved, err, func(moved *intents.Moved) {
				if moved.Stage != "" {
					c.printf("%s %s.\n", did, line(moved.Stage))
				}
				if intent := moved.Intent; intent.Status == "Completed" {
					c.printf("%s is completed.\n", line(intent.Name))
				} else {
					c.printf("Current stage: %s (%s)\n", line(intent.Stage), strings.ToUpper(intent.Phase))
				}
			})
		}),
	}
	why := "`TEXT` that says why"
	if move == intents.Approve {
		why += " an optional stage is approved without its files"
	} else {
		cmd.example += ` --reason "The totals are out of scope"`
	}
	cmd.options = []option{{name: "reason", to: &opts.Reason, help: why}}
	if move != intents.Reject {
		const help = "`TEXT` that says why the last stage may end though the work is not proved"
		cmd.options = append(cmd.options, option{name: "unproved", to: &opts.Unproved, help: help})
	}
	return cmd
}
