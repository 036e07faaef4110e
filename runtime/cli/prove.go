package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) proveCommand() *command {
	var opts prove.Options
	var format, strength string
	return &command{
		use:   "prove",
		short: "Judge a change without stored evidence, as a required check in CI",
		long: `Judge a change, uncommitted files included, by the policy of its base. A fix or a feature needs a test
that fails without it and passes with it. Any change that can break a test must pass the suite and the gates.
It needs no record, reads no stored evidence, and runs the repository's code in a copy.

It exits 0 if the change may be merged, 1 if it is refused, and 4 if that could not be found out.`,
		example: "  runner prove\n  runner prove base=origin/main format=markdown",
		options: []option{
			{name: "base", to: &opts.Base, help: "the change is all since HEAD left this `REF`; by default the default branch"},
			{name: "scope", to: &opts.Scope, help: "declare the kind of change that this scope is for, by `NAME`"},
			removedOption(&opts.Removed),
			waiveOption(&opts.Waive),
			{name: "format", to: &format, help: "the `FORMAT`: text, markdown for a pull request, github for GitHub Actions, or html"},
			strengthOption(&strength),
			timeoutOption(&opts.Timeout),
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			format, err := fault.Choose("format", format, []string{"text", "markdown", "github", "html"})
			if err == nil {
				opts.NoStrength, err = isOff(strength)
			}
			if err != nil {
				return err
			}
			if format != "" && c.json {
				return usagef("format= and --json each choose the output; give one of them")
			}
			if opts.Base == "" {
				if opts.Base, err = baseFromCI(); err != nil {
					return err
				}
			}
			proved, err := c.prove(ctx, w, opts, format)
			if err != nil {
				return err
			}
			if proved.Verdict == verdict.Inconclusive {
				return reported(exitInconclusive)
			}
			return failUnless(proved.OK)
		}),
	}
}

func (c *cli) prove(ctx context.Context, w *workspace.Workspace, opts prove.Options, format string) (*prove.Proved, error) {
	// GitHub reads commands from any line of a log, and these lines quote the repository.
	token := rand.Text()
	if format == "github" {
		c.errOut = c.out
		c.printf("::stop-commands::%s\n", token)
	}
	r := c.newReport()
	opts.Running = r.announce
	proved, err := prove.Prove(ctx, w, opts)
	if err == nil && format == "markdown" {
		return proved, c.printTemplate(proved, policy.SummaryTemplate)
	}
	if err == nil && format == "html" {
		page, err := prove.Page(proved)
		c.printf("%s", page)
		return proved, err
	}
	if err := show(c, proved, err, r.printProved); err != nil || format != "github" {
		return proved, err
	}
	c.printf("::%s::\n", token)
	return proved, errors.Join(c.printTemplate(proved, policy.AnnotationsTemplate), writeStepSummary(proved))
}

func (c *cli) printTemplate(proved *prove.Proved, template string) error {
	rendered, err := prove.Render(proved, template)
	c.printf("%s", rendered)
	return err
}

func writeStepSummary(proved *prove.Proved) error {
	name := os.Getenv("GITHUB_STEP_SUMMARY")
	summary, err := prove.Render(proved, policy.SummaryTemplate)
	if name == "" || err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("write the step summary that GITHUB_STEP_SUMMARY names: %w", err)
	}
	_, err = file.WriteString(summary)
	return errors.Join(err, file.Close())
}

func (r *report) printProved(proved *prove.Proved) {
	r.heading("%s against %.12s: %s.", text.Capital(string(proved.Verdict)), proved.Proof.Base, line(proved.Reason))
	if proved.Note != "" {
		r.add(1, "  note: %s", line(proved.Note))
	}
	proof := proved.Proof
	proof.Vanished, proof.Flaky, proof.Altered = nil, nil, nil // the review has them
	r.addProof(&proof, proved.Failures)
	r.addReview(proved.Review)
	r.addStrength(proved.Strength)
	r.print(proved.Log, nextLine(proved.Next)...)
}

func nextLine(next string) []string {
	if next == "" {
		return nil
	}
	return []string{"Next: " + line(next) + "."}
}

func (r *report) addReview(review []verdict.Entry) {
	var entries []string
	for _, entry := range review {
		place := ""
		if entry.Line > 0 {
			place = fmt.Sprintf("%s:%d: ", entry.Path, entry.Line)
		} else if entry.Path != "" {
			place = entry.Path + ": "
		}
		entries = append(entries, place+entry.Message)
	}
	r.addList("review", entries)
}

// addStrength is silent where the tests hold every hunk.
func (r *report) addStrength(strength verdict.Strength) {
	if len(strength.With(verdict.Tested)) == len(strength.Hunks) {
		return
	}
	r.heading("Strength: %s.", strength.Tally())
	var untested []string
	for _, h := range strength.With(verdict.Untested) {
		untested = append(untested, inFile(fmt.Sprintf("%s:%d", h.Path, h.Line), h.Function)+". "+h.Trial)
	}
	r.addList("wants a test", untested)
}
