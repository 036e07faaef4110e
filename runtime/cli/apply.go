package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/commands/policies"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) applyCommand() *command {
	opts := apply.Options{DefaultScope: os.Getenv("AWS_AIDLC_DEFAULT_SCOPE")}
	return &command{
		use:   "apply [REQUEST]",
		short: "Get the repository ready for a piece of work",
		long: `Detect the stack, open a record for a piece of work, map the code, and write a brief and a plan.

The same request and scope resume their intent, and a bare apply resumes the active one.
A request of - is read from stdin.`,
		example: `  runner apply scope=NAME "The cart total is a cent short when a coupon applies"
  runner apply scope=NAME label=tags --dry-run - < request.md`,
		argument: argument{
			name:     "request",
			to:       &opts.Request,
			text:     true,
			toolHelp: "What the work is for, in the user's words, with any error text. Give no arguments at all to refresh the active intent.",
		},
		options: append([]option{
			{
				name:     "scope",
				to:       &opts.Scope,
				help:     "the kind of work, by `NAME`; runner policy show scopes lists them",
				complete: c.scopes,
				toolHelp: "The kind of work, as one of the policy's scopes; by default the policy's own. An unknown name gets a list or the nearest match.",
			},
			{
				name:     "label",
				to:       &opts.Label,
				help:     "`TEXT` to name the record after; by default the request's telling words",
				toolHelp: "A few words to name the record after; by default the request's.",
			},
			{name: "depth", to: &opts.Depth, help: "`LEVEL`: minimal, standard or comprehensive; by default the scope's"},
			{
				name: "test-strategy",
				to:   &opts.TestStrategy,
				help: "`LEVEL`: minimal, standard or comprehensive; by default the depth",
			},
			{
				name: "project-type",
				to:   &opts.ProjectType,
				help: "`TYPE`: greenfield or brownfield; by default the scan decides",
			},
			{
				name: "local",
				to:   &opts.Local,
				help: "hide a policy and installed files from git too, in this clone from now on",
			},
		}, c.mapOptions(&opts.MapOptions)...),
		tool: &tool{
			help: "Call once at the start of a piece of work, then call brief. Opens a work record (an intent), maps the code, and writes a brief and a task plan, " +
				"under aidlc/, .runner/ and .claude/. It changes no source file, and saves a copy of any edited text that it replaces. " +
				"The same request and scope resume their intent; any other opens a new one and makes it the active one. For a question about the code, use locate instead.",
			ifCut:   "`runner apply --dry-run` in a shell shows every diff.",
			effects: &mcp.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true},
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error { return c.apply(ctx, w, opts) }),
	}
}

func (c *cli) apply(ctx context.Context, w *workspace.Workspace, opts apply.Options) error {
	opts.Approve = c.approver(ctx)
	if c.canAsk() && !opts.Yes {
		opts.AskRequest = func() (string, error) { return c.ask(ctx, "What is the work for? (Enter to leave it open)") }
		opts.AskScope = func(suggested, standing string, words []string) (bool, error) {
			return c.confirm(
				ctx,
				fmt.Sprintf(
					"This reads like %s work (%s). Use that scope, and not %s?",
					suggested,
					line(strings.Join(words, ", ")),
					standing,
				),
			)
		}
	}
	result, err := apply.Apply(ctx, w, opts)
	if errors.Is(err, workspace.ErrNoIntent) {
		if c.served != nil {
			return errors.New("there is no active intent to refresh; give a request that says what the work is for")
		}
		status, err := intents.ReadStatus(ctx, w)
		return show(c, status, err, c.printNoIntent)
	}
	failed := err != nil && result != nil && !errors.Is(err, job.ErrWaiting)
	// With nothing written, the error says all that an MCP client, or someone who mistyped, needs.
	if failed && !c.json && (len(result.Changes) > 0 || c.served == nil && !errors.Is(err, fault.ErrUsage)) {
		c.printFailure(result, err)
	}
	return c.showRun(result, err, c.printApplied)
}

func (c *cli) scopes() []string {
	w, err := c.workspace()
	if err != nil {
		return nil
	}
	table, err := policies.Scopes(w)
	if err != nil {
		return nil // a policy that does not load has nothing to offer
	}
	return table.Scopes
}

func (c *cli) printApplied(result *job.Result) {
	if result.Intent != nil && result.Scan != nil {
		c.printIntent(result.Intent, record.StackOf(result.Scan))
	}
	if result.DryRun {
		c.printModel(result)
		c.printDryRun(result)
		return
	}
	c.printf("\n")
	if result.Intent != nil {
		c.printf("Record: %s/\n", line(result.Intent.Dir))
	}
	c.printMap(result)
	c.printTopology(result)
	c.printModel(result)
	c.printWork(result)
	c.printProposal(result)
	c.printHandoff(result)
}

// printIntent gives a new record the seven lines that AI-DLC prints.
func (c *cli) printIntent(intent *facts.Intent, stack record.Stack) {
	did, state, stage := "resumed", "State", "Current stage"
	if intent.Created {
		did, state, stage = "created", "State initialized", "First post-init stage"
	}
	source := ""
	if intent.TypeFromUser {
		source = " (you said so)"
	}
	c.printf("Intent %s: %s (space: %s)\n", did, line(intent.Name), intent.Space)
	c.printf("%s: %s scope, %d stages, %s depth\n", state, intent.Scope, intent.Stages, intent.Depth)
	c.printf("Project type: %s%s\n", capital(intent.ProjectType), source)
	c.printStack(stack)
	c.printf("%s: %s (%s)\n", stage, intent.Stage, strings.ToUpper(intent.Phase))
}

func (c *cli) printDryRun(result *job.Result) {
	c.printf("\nDry run: nothing was written. %s would change.\n", capital(count(len(result.Changes), "file")))
	for _, change := range result.Changes {
		c.printf("  %s %s\n", change.Action, change.Path)
	}
	for _, change := range result.Changes {
		c.printf("\n%s", change.Diff)
	}
}
