package cli

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/runner/runtime/internal/commands/notes"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) noteCommand() *command {
	var opts notes.Options
	return &command{
		use:   "note TEXT",
		short: "Keep a lesson in the map, for later briefs",
		long: `Keep a lesson in the map. A later brief quotes it when its text or its files name one of that
work's likely files, a symbol in one, or a folder around one. With files=. every brief quotes it.

Each note is a file: edit or delete that to change it. A TEXT of - is read from stdin.`,
		example: `  runner note "Round halves up, or the till disagrees" files=cart/coupon.go`,
		argument: argument{name: "text", to: &opts.Text, text: true, required: true,
			toolHelp: "What you verified, and why it matters, in one or two sentences."},
		options: []option{
			{name: "files", to: &opts.Files, help: "the `PATHS` that it is about, with commas between",
				toolHelp: `The files or folders that it is about, from the workspace's root. "." is the whole project.`},
		},
		tool: &tool{
			help: "Use when you have verified something that the code does not show and that later work needs: a trap, a rule or a reason. " +
				"Keeps it in the map, and later briefs about the same files quote it.",
			effects: &mcp.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true},
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			added, err := notes.Add(ctx, w, opts)
			return show(c, added, err, c.printNote)
		}),
	}
}

func (c *cli) printNote(added *notes.Added) {
	if !added.Created {
		c.printf("The map has this note already, in %s\n", added.Path)
		return
	}
	c.printf("Noted in %s\n", added.Path)
	if len(added.Files) == 0 {
		c.note("without files=, a brief quotes it only if its text names a likely file, symbol or module")
	}
	if !added.Shared {
		c.note("git ignores the map, so the note stays in this checkout; to commit both, set share: map: true in .runner/policy.cue")
	}
}
