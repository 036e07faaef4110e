package prove

import (
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/verdict"
)

// summarize gathers what the templates say of a verdict. tasks are the plan's, in the order of the first checks.
func summarize(p *policy.Policy, v *verdict.Verdict, tasks []facts.Task) facts.Summary {
	e, judged := &v.Evidence, judgementOf(p, v)
	summary := facts.Summary{
		Verdict: string(v.Outcome), OK: v.Outcome.OK(), Kind: v.Kind.Name, Reason: judged.Reason, Next: judged.Next,
		Review: v.Review, Proved: e.Proved(), Findings: facts.ProofOf(e).NewFindings,
		OldFailures: e.OldFailures, Flaky: e.Flaky, Vanished: e.Vanished, Altered: e.Altered,
		Strength: v.Strength, Untested: v.Strength.With(verdict.Untested), Tally: v.Strength.Tally(),
	}
	for i, check := range v.Checks {
		var task facts.Task
		task.Command = check.Command
		if i < len(tasks) {
			task = tasks[i]
		} else if check.Assess().OK() {
			task.Title, task.Note = "The proof", check.Evidence.Caveat()
		}
		if check.Skipped != "" && !check.Goal.RedFirst {
			summary.Skipped = append(summary.Skipped, task)
		}
		if check.Evidence == nil {
			continue
		}
		known := slices.ContainsFunc(summary.Caveats, func(other facts.Task) bool { return other.Note == task.Note })
		if check.Assess().OK() && task.Note != "" && !known {
			summary.Caveats = append(summary.Caveats, task)
		}
		if !repeatsSuite(check, v.Checks) {
			summary.Gates = append(summary.Gates, gateOf(task, check))
		}
	}
	return summary
}

// repeatsSuite says that a check ran some of the tests that another ran in full.
func repeatsSuite(check verdict.Checked, all []verdict.Checked) bool {
	partial := func(c verdict.Checked) bool {
		return c.Command.Run == "" || len(c.Command.Tests) > 0 || c.Evidence.Partial
	}
	isSuite := func(c verdict.Checked) bool { return c.Goal.Tests && c.Evidence != nil && !partial(c) }
	return check.Goal.Tests && partial(check) && (check.Command.Run == "" || slices.ContainsFunc(all, isSuite))
}

func gateOf(task facts.Task, check verdict.Checked) facts.Gate {
	e := check.Evidence
	gate := facts.Gate{Task: task, OldFindings: e.OldFindings}
	// Without names, the number of tests is not known.
	if !e.Weak {
		gate.Passed = e.Passed
	}
	var parts []string
	add := func(count int, format string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf(format, count))
		}
	}
	add(len(e.NewFailures)+len(e.Unloaded), "%d newly failing")
	add(len(e.Undecided), "%d failing for a reason that may be new")
	add(len(e.OldFailures), "%d failing already")
	if len(e.NewFindings) > 0 {
		parts = append(parts, text.Count(len(e.NewFindings), "new finding"))
	} else {
		add(e.OldFindings, "no new finding; the base has %d already")
	}
	if gate.Passed > 0 {
		parts = append(parts, text.Count(gate.Passed, "test")+" passed")
	}
	switch reason := check.Assess(); {
	case len(parts) > 0:
		gate.Result = strings.Join(parts, ", ")
	case reason.OK():
		gate.Result = strings.ReplaceAll(string(check.Outcome), "-", " ")
	default:
		gate.Result = e.Explain(reason).Why
	}
	return gate
}
