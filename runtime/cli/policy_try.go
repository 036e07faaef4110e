package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/policies"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) policyTryCommand() *command {
	var commits string
	return &command{
		use: "try", short: "List the recent commits that the rules would have blocked",
		long: "List the recent commits that the rules would have blocked, so that you can tune a rule before it binds.\n" +
			"A merged pull request counts as one commit. It runs no test.",
		example: "  runner policy try\n  runner policy try commits=200 policy=draft.cue",
		options: []option{{name: "commits", to: &commits, help: "try the last `N` commits; by default 50"}},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			number, err := strconv.Atoi(commits)
			if commits != "" && (err != nil || number < 1) {
				return usagef("commits= takes a number, such as 200")
			}
			tried, err := policies.Try(ctx, w, number)
			return show(c, tried, err, c.printTried)
		}),
	}
}

func (c *cli) printTried(tried *policies.Tried) {
	blocked := 0
	for _, commit := range tried.Breaking {
		c.printf("%.10s  %s\n", commit.Commit, text.Shorten(100, line(commit.Subject)))
		for _, breach := range commit.Breaches {
			word := "blocked"
			if breach.Reason != "" {
				word = "waived"
			} else if breach.Warning {
				word = "warned"
			}
			c.printf("  %s: %s\n", word, breach.Rule)
		}
		if slices.ContainsFunc(commit.Breaches, verdict.Breach.Blocks) {
			blocked++
		}
	}
	if len(tried.Rules) > 0 {
		c.printf("%d of %s would have been blocked.\n", blocked, count(tried.Commits, "commit"))
	} else {
		c.printf("The policy has no rule that can be tried on these commits.\n")
	}
	if len(tried.NotTried) > 0 {
		c.printf("Not tried, since they read the proof: %s.\n", strings.Join(tried.NotTried, ", "))
	}
}
