package cli

import (
	"context"
	"os"

	"golang.org/x/term"

	"example.com/runner/runtime/internal/commands/harness"
)

const hookName = "hook"

func (c *cli) hookCommand() *command {
	var opts harness.HookOptions
	return &command{
		use:   hookName + " start|stop",
		short: "Answer a harness's hook; install sets this up",
		long: `Print the brief at start. At stop, send the agent back if sources have changed and the work is unproved.
The reply is in the harness's own format, and the exit code is always 0.`,
		example:  "  runner hook start harness=codex",
		argument: argument{name: "event", to: &opts.Event, choices: []string{"start", "stop"}},
		options: []option{
			{
				name:     "harness",
				to:       &opts.Harness,
				help:     "the `NAME` of the harness that calls",
				complete: oneOf(harnessNames...),
			},
		},
		run: func(ctx context.Context) error {
			c.json = false // the harness's format is the only one
			return c.answerHook(ctx, opts)
		},
	}
}

func (c *cli) answerHook(ctx context.Context, opts harness.HookOptions) error {
	w, err := c.workspace()
	if err != nil {
		return err
	}
	if opts.Stay = c.dir != ""; !term.IsTerminal(int(os.Stdin.Fd())) {
		opts.Input = os.Stdin
	}
	reply, err := harness.Hook(ctx, w, c.workspaceAt, opts)
	c.printf("%s", reply)
	return err
}

// exitCode spares a hook any failure, since most harnesses read 2 as an order to keep the agent working.
func (c *cli) exitCode(code int) int {
	if c.inHook {
		return exitDone
	}
	return code
}
