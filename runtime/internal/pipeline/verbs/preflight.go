package verbs

import (
	"context"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/wasm/abi"
)

// The words of neighbors= that are not names.
const (
	NoNeighbors         = "none"
	ReferencedNeighbors = "referenced"
)

// Question stops a run, before anything is written, for the user's word. The run is then made again.
type Question struct{ Estimate facts.Estimate }

func (q *Question) Error() string { return "the run needs the user's approval" }

// preflight settles which siblings may be opened.
func (e *Env) preflight(ctx context.Context, call *engine.Call) (engine.AddFacts, error) {
	found, err := e.survey(ctx, call)
	if err != nil {
		return nil, err
	}
	var references []abi.Reference
	if found.Outlook != nil {
		references = found.Outlook.References
	}
	choices := e.Choices
	var siblings []neighbor.Sibling
	wanted := len(references) > 0 || len(choices.Neighbors) > 0 || len(choices.Remembered.Scan) > 0
	listed := wanted && e.Parent != nil && !slices.Equal(choices.Neighbors, []string{NoNeighbors})
	if listed {
		if siblings, err = e.Parent.List(); err != nil {
			call.Notice("neighbours are skipped, since the parent folder cannot be read: %v", err)
			listed = false
		}
	}
	candidates, referenced := candidatesOf(siblings, references)
	fresh := slices.DeleteFunc(slices.Clone(referenced), func(name string) bool { return slices.Contains(choices.Remembered.Offered, name) })

	estimate := facts.Estimate{Folders: []string{}, Siblings: []facts.Candidate{}}
	for _, report := range call.Facts.Map.Reports {
		if report.Files > 0 {
			estimate.Folders = append(estimate.Folders, report.Partition)
		}
	}
	consent := choices.Remembered
	var decided *facts.Consent
	switch {
	case slices.Equal(choices.Neighbors, []string{NoNeighbors}):
		consent = facts.Consent{Offered: siblingsNamed(references)}
		decided = &consent
	case !listed:
		consent = facts.Consent{}
	case len(choices.Neighbors) > 0:
		if consent, err = choose(choices.Neighbors, siblings, referenced); err != nil {
			return nil, err
		}
		decided = &consent
	case len(fresh) == 0:
	case choices.Yes:
		consent = facts.Consent{Scan: slices.Concat(consent.Scan, fresh), Offered: referenced}
		decided = &consent
	case choices.CanAsk:
		estimate.Siblings = candidates
		if !choices.Trial {
			return nil, &Question{estimate}
		}
	default:
		call.Notice("a manifest names %s beside this repository; to scan such neighbours, add neighbors=referenced", text.OneLine(strings.Join(fresh, ", ")))
	}
	confirmed := slices.DeleteFunc(append([]string{}, consent.Scan...), func(name string) bool {
		return !slices.ContainsFunc(siblings, func(s neighbor.Sibling) bool { return s.Name == name })
	})
	return func(f *facts.Facts) {
		// A neighbour that was confirmed and is gone still needs a look, to be marked stale.
		f.Neighbors = facts.Neighbors{Look: len(consent.Scan) > 0, Confirmed: confirmed}
		f.Estimate, f.Consent = estimate, decided
	}, nil
}

func siblingsNamed(references []abi.Reference) []string {
	var names []string
	for _, reference := range references {
		names = append(names, reference.Sibling)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// candidatesOf returns the siblings that a manifest names, then the other checkouts.
func candidatesOf(siblings []neighbor.Sibling, references []abi.Reference) (candidates []facts.Candidate, referenced []string) {
	var others []facts.Candidate
	for _, sibling := range siblings {
		if i := slices.IndexFunc(references, func(r abi.Reference) bool { return r.Sibling == sibling.Name }); i >= 0 {
			candidates, referenced = append(candidates, facts.Candidate{Name: sibling.Name, Evidence: references[i].Evidence}), append(referenced, sibling.Name)
		} else if sibling.Checkout {
			others = append(others, facts.Candidate{Name: sibling.Name})
		}
	}
	return append(candidates, others...), referenced
}

func choose(words []string, siblings []neighbor.Sibling, referenced []string) (facts.Consent, error) {
	consent := facts.Consent{Offered: referenced}
	var names []string
	for _, sibling := range siblings {
		names = append(names, sibling.Name)
	}
	for _, word := range words {
		switch {
		case slices.Contains(names, word):
			consent.Scan = append(consent.Scan, word)
		case word == ReferencedNeighbors:
			consent.Scan = append(consent.Scan, referenced...)
		default:
			hint := fault.Hint(word, append(names, NoNeighbors, ReferencedNeighbors))
			return consent, fault.Usage("neighbors=%s: no such folder is beside the workspace, worktrees aside; %s", word, hint)
		}
	}
	slices.Sort(consent.Scan)
	consent.Scan = slices.Compact(consent.Scan)
	return consent, nil
}
