package cli

import (
	"context"
	"fmt"

	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) finishCommand() *command {
	var opts intents.FinishOptions
	return &command{
		use:   "finish",
		short: "Close proved work, and print the text for its pull request",
		long: `Close the active intent's record, and print Markdown for its pull request. It exits 1, and
changes nothing, unless the change is proved and each stage that your policy requires is approved.
Other stages that nobody approved are marked as skipped.`,
		example: "  runner finish\n  runner finish | gh pr create --title \"Round a coupon's cent\" --body-file -",
		options: []option{
			{name: "allow-skips", to: &opts.AllowSkips, help: "accept the tasks that were given up; the text lists each"},
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			finished, err := intents.Finish(ctx, w, opts)
			if err := show(c, finished, err, c.printFinished); err != nil {
				return err
			}
			return failUnless(finished.OK)
		}),
	}
}

// printFinished keeps stdout for the Markdown, which may be piped.
func (c *cli) printFinished(finished *intents.Finished) {
	if !finished.OK {
		why := "is not proved"
		if finished.Proved {
			why = "is not approved"
		}
		fmt.Fprintf(c.errOut, "The work %s, so it stays open:\n", why)
		for _, finding := range finished.Findings {
			fmt.Fprintf(c.errOut, "  %s\n", line(finding.Message))
		}
		return
	}
	c.printf("%s", finished.Summary)
	closed := line(finished.Intent.Name) + " is completed"
	if skipped := len(finished.SkippedStages); skipped > 0 {
		closed += ", with " + count(skipped, "unused stage") + " marked as skipped"
	}
	c.note(closed)
	for _, trailer := range finished.Trailers {
		c.note("for `runner prove` to agree in CI, end a commit's message with this line: " + line(trailer))
	}
	c.note("if you learned something that the code does not show, keep it for later briefs: runner note \"…\" files=PATH")
}
