package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
)

// approver returns the way to ask about an estimate, or nil if nobody is there.
func (c *cli) approver(ctx context.Context) func(facts.Estimate) (job.Approval, error) {
	if !c.canAsk() {
		return nil
	}
	return func(estimate facts.Estimate) (job.Approval, error) {
		fmt.Fprint(c.errOut, describeEstimate(estimate))
		var approval job.Approval
		for _, sibling := range estimate.Siblings {
			if sibling.Evidence != "" {
				approval.Neighbors = append(approval.Neighbors, sibling.Name)
			}
		}
		choices := "[a]pprove, [n]arrow or [q]uit?"
		if len(estimate.Siblings) > 0 {
			choices = "[a]pprove the marked, [s]kip neighbours, [n]arrow or [q]uit?"
		}
		// The end of input gives empty answers for ever, and is no approval.
		for range 3 {
			answer, err := c.ask(ctx, choices)
			if err != nil {
				return approval, err
			}
			switch strings.ToLower(answer) {
			case "a", "approve", "y", "yes":
				return approval, nil
			case "s", "skip":
				return job.Approval{}, nil
			case "n", "narrow":
				return c.narrow(ctx, estimate, approval)
			case "q", "quit", "no":
				return approval, errNotApproved
			}
		}
		return approval, errNotApproved
	}
}

var errNotApproved = errors.New("not approved; nothing was written")

func describeEstimate(estimate facts.Estimate) string {
	var out strings.Builder
	fmt.Fprintf(
		&out,
		"Estimate: %s, %s, %s",
		count(
			len(estimate.Folders),
			"source folder",
		),
		count(len(estimate.Siblings), "sibling"),
		count(estimate.ModelCalls, "model call"),
	)
	if estimate.PromptTokens > 0 {
		fmt.Fprintf(&out, " with prompts of %d tokens or more", estimate.PromptTokens)
	}
	out.WriteString(".\n")
	for i, sibling := range estimate.Siblings {
		mark, why := " ", "no manifest names it"
		if sibling.Evidence != "" {
			mark, why = "*", "named in "+sibling.Evidence
		}
		fmt.Fprintf(&out, "  %2d %s ../%s (%s)\n", i+1, mark, line(sibling.Name), line(why))
	}
	return out.String()
}

func (c *cli) narrow(ctx context.Context, estimate facts.Estimate, approval job.Approval) (job.Approval, error) {
	if len(estimate.Siblings) > 0 {
		answer, err := c.ask(ctx, "Siblings to scan, by number or name (Enter for the marked, 0 for none):")
		if err != nil {
			return approval, err
		}
		if answer != "" {
			approval.Neighbors = slices.DeleteFunc(listOf(answer), func(word string) bool { return word == "0" })
		}
		for i, word := range approval.Neighbors {
			if number, err := strconv.Atoi(
				word,
			); err == nil && number >= 1 && number <= len(estimate.Siblings) &&
				answer != "" {
				approval.Neighbors[i] = estimate.Siblings[number-1].Name
			}
		}
	}
	answer, err := c.ask(
		ctx,
		"Folders to map, such as "+text.Shorten(60, line(strings.Join(estimate.Folders, ", ")))+" (Enter for all):",
	)
	approval.Only = listOf(answer)
	return approval, err
}

func listOf(answer string) []string {
	return strings.FieldsFunc(answer, func(r rune) bool { return r == ',' || r == ' ' })
}
