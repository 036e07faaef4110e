package cli

import (
	"errors"
	"fmt"

	"example.com/runner/runtime/internal/job"
)

func (c *cli) modelOptions(opts *job.ModelOptions) []option {
	opts.Progress = func(message string) { fmt.Fprintln(c.errOut, line(message)) }
	return []option{
		{
			name: "llm",
			to:   &opts.LLM,
			env:  "RUNNER_LLM",
			help: "the model's `BACKEND`: none, harness, claude, anthropic, openai or command",
		},
		{name: "model", to: &opts.Model, env: "RUNNER_MODEL", help: "the model's `NAME`"},
		{
			name: "llm-command",
			to:   &opts.Command,
			env:  "RUNNER_LLM_COMMAND",
			help: "the `PROGRAM` of llm=command, with its arguments",
		},
		{name: "jobs", to: &opts.Jobs, help: "make `N` model calls at once; by default the policy's number"},
		{name: "max-calls", to: &opts.MaxCalls, help: "make at most `N` model calls"},
		{name: "max-tokens", to: &opts.MaxTokens, help: "use at most `N` tokens"},
		{name: "llm-timeout", to: &opts.Timeout, help: "the `TIME` that one model call may take, such as 90s"},
	}
}

// showRun prints the result of apply or map, or what the run waits for.
func (c *cli) showRun(result *job.Result, err error, text func(*job.Result)) error {
	if !errors.Is(err, job.ErrWaiting) {
		if err != nil && result != nil && !c.json {
			c.printModel(result)
		}
		return show(c, result, err, text)
	}
	if err := show(c, result, nil, c.printWaiting); err != nil {
		return err
	}
	return reported(exitWaiting)
}

func (c *cli) printWaiting(result *job.Result) {
	if result.Model == nil || len(result.Model.Open) == 0 {
		c.printf(
			"%sNothing was sent or written. To go on, run this again with --yes.\n",
			describeEstimate(*result.Estimate),
		)
		return
	}
	c.printf("The scan's results are written. %s for you to answer.\n", count(len(result.Model.Open), "request"))
	if len(result.Model.Open) > 1 {
		c.printf("Each stands alone, so subagents can take them side by side.\n")
	}
	c.printf(
		"Read a request, and write the JSON that it asks for to its reply file (paths are from the workspace's root):\n\n",
	)
	for _, open := range result.Model.Open {
		c.printf("%s: %s\n  read  %s\n  write %s\n", open.Role, line(open.Name), open.Request, open.Reply)
	}
	c.printf(
		"\nThen run the same command again. It may ask for more; it is done when it exits 0.\nTo go on without a model, leave llm= out.\n",
	)
}

func (c *cli) printModel(result *job.Result) {
	use := result.Model
	if result.Estimate != nil && result.DryRun {
		c.printf("%s", describeEstimate(*result.Estimate))
	} else if use != nil {
		cost := "" // a harness's replies and stored ones cost this run nothing
		if use.Calls > 0 {
			cost = fmt.Sprintf("%s, %d tokens in and %d out; ", count(use.Calls, "call"), use.InputTokens, use.OutputTokens)
		}
		c.printf(
			"Model: %s%s kept, %d dropped for citing what does not exist\n",
			cost,
			count(use.Kept, "claim"),
			use.Dropped,
		)
	}
}
