package cli

import (
	"context"

	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) proveCommand() *command {
	var opts prove.Options
	return &command{
		use:   "prove",
		short: "Show that a change's tests fail without it and pass with it",
		long: `Show that the tests which a change adds or alters fail without it and pass with it, and that
no test vanished. It is meant for CI: it needs no record, reads no stored evidence, and runs the
repository's code in a copy. It exits 1, and says which part is missing, unless the change is proved.`,
		example: "  runner prove\n  runner prove base=origin/main",
		options: []option{
			{
				name: "base",
				to:   &opts.Base,
				help: "the change is all since HEAD left this `REF`; by default the default branch",
			},
			{
				name: "scope",
				to:   &opts.Scope,
				help: "hold the change to the plan of this scope, by `NAME`: a bug's test must build on the base",
			},
			removedOption(&opts.Removed),
			timeoutOption(&opts.Timeout),
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			if opts.Base == "" {
				var err error
				if opts.Base, err = baseFromCI(); err != nil {
					return err
				}
			}
			r := c.newReport()
			opts.Running = r.announce
			proved, err := prove.Prove(ctx, w, opts)
			if err := show(c, proved, err, r.printProved); err != nil {
				return err
			}
			return failUnless(proved.OK)
		}),
	}
}

func (r *report) printProved(proved *prove.Proved) {
	switch base := proved.Proof.Base[:min(12, len(proved.Proof.Base))]; {
	case proved.Documents:
		r.heading("Only documents changed since %s, so there is nothing to prove.", base)
	case !proved.OK:
		r.heading("Not proved against %s: %s.", base, line(proved.Missing))
	case proved.Note != "":
		r.heading("Proved against %s; %s.", base, line(proved.Note))
	default:
		r.heading("Proved against %s.", base)
	}
	r.addProof(&proved.Proof, proved.Failures)
	r.print(proved.Log)
}
