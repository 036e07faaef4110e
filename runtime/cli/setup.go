package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/workspace"
)

func (c *cli) setupCommand() *command {
	var opts prove.SetupOptions
	var skip, run string
	return &command{
		use:   "setup",
		short: "Install what the tests need, and see that they run",
		long: `Install what the tests need, and see that they run. It runs the project's own install commands,
the steps that CI runs before the tests, and one small test file of each suite. It names what it cannot supply.

It never uses sudo, installs no system package, starts no service, and changes no lock file.
It puts back any file of yours that a step replaces. A step that touches a database runs only if
run= names it, or CI is set.`,
		example: "  runner setup\n  runner setup --dry-run",
		options: []option{
			{name: "dry-run", to: &opts.DryRun, help: "only show the steps and the needs"},
			{name: "all", to: &opts.All, help: "set up every package; by default those whose commands verify runs"},
			{name: "skip", to: &skip, help: "leave out the steps with these `NUMBERS`, such as 2,3"},
			{name: "run", to: &run, help: "also run the steps with these `NUMBERS`, which touch a database"},
			timeoutOption(&opts.Timeout),
		},
		run: c.inWorkspace(func(ctx context.Context, w *workspace.Workspace) error {
			var err error
			if opts.Skip, err = stepNumbers("skip", skip); err != nil {
				return err
			}
			if opts.Run, err = stepNumbers("run", run); err != nil {
				return err
			}
			r := c.newReport()
			opts.Running = r.announce
			done, err := prove.RunSetup(ctx, w, opts)
			if err := show(c, done, err, func(done *prove.Setup) { r.printSetup(done, opts) }); err != nil {
				return err
			}
			return failUnless(done.OK)
		}),
	}
}

func stepNumbers(option, value string) ([]int, error) {
	var numbers []int
	for word := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
		number, err := strconv.Atoi(word)
		if err != nil {
			return nil, usagef("%s= takes the numbers of steps, such as 2,3; `runner setup --dry-run` lists them", option)
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

func (r *report) addSetup(done *prove.Setup) {
	if len(done.Steps) == 0 {
		r.heading("No install command is known to be needed.")
	}
	for i, step := range done.Steps {
		rank, status := 1, strings.ReplaceAll(step.Status, "-", " ")
		switch {
		case step.Status == "not-run" && step.Held:
			status = fmt.Sprintf("not run, since %s; to run it on yours, add run=%d", text.Shorten(140, line(step.Reason)), i+1)
		case step.Status == "not-run":
			rank, status = 3, "not run, since "+line(step.Reason)
		case step.Status == "pending" && done.DryRun:
			status = "would run"
		case step.Status == "pending":
			status = "not reached"
		case step.Missing != "":
			status = "failed, since " + line(step.Missing) + " is not installed"
		}
		r.add(rank, "%d. %s  [%s]: %s", i+1, inFolder(text.Shorten(110, line(step.Run)), step.Dir), line(step.Evidence), status)
		r.addOutput(step.Output)
	}
	r.addList("created, and not counted as your change", done.Created)
	r.addList("created, and counted as your change unless git ignores them", done.NewSources)
	r.addList("changed by a step, and put back", done.PutBack)
	if done.Saved != "" {
		r.heading("  The changed versions are in %s/", done.Saved)
	}
	r.addList("changed by a step, and left so", done.Kept)
	if done.KeptIn != "" {
		r.heading("  What they held is in %s/", done.KeptIn)
	}
	r.addList("changed by a step, and too large or unreadable to have been saved", done.Lost)
	for _, warning := range done.Warnings {
		r.add(1, "Warning: %s:%d: %s", line(warning.Path), max(warning.Line, 1), line(warning.Message))
	}
	r.addNeeds(done.Needs)
}

// addNeeds gives each tool a line, and one to all of a kind that one file asks for.
func (r *report) addNeeds(needs []prove.Need) {
	const mostNames = 8
	labels := map[string]string{
		"system":   "System packages, not checked",
		"service":  "Services, not checked or started",
		"variable": "Variables not set",
	}
	var firsts []prove.Need
	names := map[string][]string{}
	key := func(need prove.Need) string {
		return need.Kind + need.Evidence[:strings.LastIndex(need.Evidence, ":")+1]
	}
	for _, need := range needs {
		tool, where := line(need.Name+" "+need.Version), line(need.Evidence)
		switch {
		case need.Status == "present":
		case need.Kind != "tool":
			if names[key(need)] == nil {
				firsts = append(firsts, need)
			}
			names[key(need)] = append(names[key(need)], line(need.Name))
		case need.Status == "missing":
			r.add(1, "Not on PATH: %s  [%s]", tool, where)
		case need.Status == "other-version":
			r.add(1, "Another version: %s is asked for, and %s is installed  [%s]", tool, need.Found, where)
		default:
			r.add(3, "Version not checked: %s  [%s]", tool, where)
		}
	}
	for _, first := range firsts {
		all := names[key(first)]
		if len(all) > mostNames {
			all = append(all[:mostNames], fmt.Sprintf("and %d more", len(all)-mostNames))
		}
		r.add(2, "%s: %s  [%s]", labels[first.Kind], strings.Join(all, ", "), line(first.Evidence))
	}
}

func (r *report) printSetup(done *prove.Setup, opts prove.SetupOptions) {
	r.addSetup(done)
	for _, trial := range done.Trials {
		r.heading("%s: %s.", inFolder(line(trial.Suite.Run), trial.Suite.Dir), trialResult(trial))
		r.addOutput(trial.Output)
	}
	failed := slices.IndexFunc(
		done.Steps,
		func(step prove.SetupStep) bool { return step.Status == "failed" || step.Status == "timed-out" },
	)
	again := setupLine(opts)
	var next string
	switch {
	case done.DryRun:
		next = "Nothing was run. Next: " + again
	case failed >= 0:
		remedy := "fix what step " + strconv.Itoa(failed+1) + " says"
		if step := done.Steps[failed]; step.Missing != "" {
			remedy = "install " + line(step.Missing)
		} else if step.Status == "timed-out" {
			remedy, again = "allow more time", again+" timeout=1h"
		}
		opts.Skip = append(opts.Skip, failed+1)
		next = fmt.Sprintf("Next: %s and run `%s`, or go on without that step: `%s`.", remedy, again, setupLine(opts))
	case !done.OK:
		next = "Next: install or fix what is named above and run `" + again + "`."
	case !done.Planned:
		next = `Next: runner apply "what the work is for", or in CI, runner prove`
	default:
		next = "Next: read `runner brief`, do the work, and run `runner verify`."
	}
	r.print(done.Log, next)
}

func trialResult(trial prove.Trial) string {
	switch {
	case trial.Problem != "":
		return "the tests do not run, since " + line(trial.Problem)
	case trial.File == "":
		return "not tried, since no test is known that it can run alone"
	case trial.Outcome == testrun.Empty:
		return "the command works, but ran no test of " + line(trial.File)
	case trial.Outcome == testrun.Passed:
		return "tests run, and those tried in " + line(trial.File) + " pass"
	}
	return "tests run, but the run of " + line(trial.File) + " fails"
}

func setupLine(opts prove.SetupOptions) string {
	command := "runner setup"
	if opts.All {
		command += " --all"
	}
	return command + numbersOption("skip", opts.Skip) + numbersOption("run", opts.Run)
}

func numbersOption(name string, numbers []int) string {
	option, separator := "", " "+name+"="
	for _, number := range numbers {
		option, separator = option+separator+strconv.Itoa(number), ","
	}
	return option
}
