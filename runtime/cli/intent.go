package cli

import (
	"cmp"
	"context"
	"strings"

	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) intentCommand() *command {
	var name, reason, scope string
	return &command{
		use: "intent", short: "List, switch, archive and rescope intents", example: "  runner intent list",
		subcommands: []*command{
			c.listCommand(),
			{
				use:      "switch [INTENT]",
				short:    "Make an intent, and its space, the active one",
				example:  "  runner intent switch cart-total\n  runner intent switch space=payments",
				argument: argument{name: "intent", to: &name},
				run: c.changeIntent(
					"Active",
					func(ctx context.Context, w *workspace.Workspace) (*intents.ListedIntent, error) {
						if name == "" && c.space == "" {
							return nil, usagef("name an intent or a space=; `runner intent list` shows them")
						}
						return intents.Switch(ctx, w, name)
					},
				),
			},
			{
				use:      "archive [INTENT]",
				short:    "Put an intent out of sight, and keep its files",
				example:  `  runner intent archive --reason "Fixed upstream"`,
				argument: argument{name: "intent", to: &name},
				options:  []option{{name: "reason", to: &reason, help: "`TEXT` that says why, for the audit log"}},
				run: c.changeIntent(
					"Archived",
					func(ctx context.Context, w *workspace.Workspace) (*intents.ListedIntent, error) {
						return intents.Archive(ctx, w, name, reason)
					},
				),
			},
			{
				use:      "unarchive INTENT",
				short:    "Bring an archived intent back",
				example:  "  runner intent unarchive cart-total",
				argument: argument{name: "intent", to: &name, required: true},
				run: c.changeIntent(
					"Unarchived",
					func(ctx context.Context, w *workspace.Workspace) (*intents.ListedIntent, error) {
						return intents.Unarchive(ctx, w, name)
					},
				),
			},
			{
				use:      "rescope SCOPE",
				short:    "Give the active intent another scope's stages",
				example:  "  runner intent rescope NAME",
				argument: argument{name: "name", to: &name},
				options:  []option{{name: "scope", to: &scope, help: "the scope's `NAME`, in place of the argument"}},
				run: c.changeIntent(
					"Rescoped",
					func(ctx context.Context, w *workspace.Workspace) (*intents.ListedIntent, error) {
						return intents.Rescope(ctx, w, cmp.Or(name, scope))
					},
				),
			},
		},
	}
}

func (c *cli) reclassifyCommand() *command {
	var projectType string
	return &command{
		use:      "reclassify greenfield|brownfield",
		short:    "Scan again, and record your word on the project's type",
		example:  "  runner reclassify brownfield",
		argument: argument{name: "type", to: &projectType, required: true, choices: []string{"greenfield", "brownfield"}},
		run: c.changeIntent(
			"Reclassified",
			func(ctx context.Context, w *workspace.Workspace) (*intents.ListedIntent, error) {
				return intents.Reclassify(ctx, w, projectType)
			},
		),
	}
}

// changeIntent runs a change to one intent, and says what was done to it.
func (c *cli) changeIntent(
	did string,
	change func(context.Context, *workspace.Workspace) (*intents.ListedIntent, error),
) func(context.Context) error {
	return c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
		intent, err := change(ctx, w)
		return show(c, intent, err, func(intent *intents.ListedIntent) {
			end := "."
			if did == "Unarchived" {
				end = "; to work on it: runner intent switch " + line(intent.Name)
			}
			c.printf("%s intent → %s (space: %s)%s\n", did, line(intent.Name), intent.Space, end)
			if intent.Status == "Archived" {
				c.printf("Its files stay where they are. To bring it back: runner intent unarchive %s\n", line(intent.Name))
				return
			}
			c.printf(
				"%s scope, %s, %d of %d stages done.\n",
				line(intent.Scope),
				intent.ProjectType,
				intent.Completed,
				intent.Stages,
			)
		})
	})
}

// listedAs has AI-DLC's words for the statuses.
var listedAs = map[string]string{"Running": "in-flight", "Completed": "complete", "Archived": "archived"}

func (c *cli) listCommand() *command {
	var all bool
	return &command{
		use: "list", short: "List the space's intents", example: "  runner intent list --all",
		options: []option{{name: "all", to: &all, help: "list archived intents too"}},
		run: c.inWorkspace(func(_ context.Context, w *workspace.Workspace) error {
			list, err := intents.List(w, all)
			return show(c, list, err, c.printIntents)
		}),
	}
}

func (c *cli) printIntents(list *intents.Intents) {
	c.printf("Intents in space %q:\n", list.Space)
	anyActive := false
	for _, intent := range list.Intents {
		mark := " "
		if intent.Active {
			mark, anyActive = "*", true
		}
		c.printf("%s %s  [%s]\n", mark, line(intent.Name), cmp.Or(listedAs[intent.Status], "damaged"))
	}
	if len(list.Intents) == 0 {
		c.printf("\n(none - start one with runner apply)\n")
	} else if !anyActive {
		c.printf("\n(no active intent - switch with runner intent switch NAME)\n")
	}
	if len(list.Spaces) > 1 || len(list.Spaces) == 1 && list.Spaces[0] != list.Space {
		c.printf("\nSpaces: %s\n", strings.Join(list.Spaces, ", "))
	}
}
