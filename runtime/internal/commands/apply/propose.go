package apply

import (
	"context"
	"errors"
	"slices"

	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/workspace"
)

// ProposeOptions configure [Propose].
type ProposeOptions struct {
	// Accept names the sections to write, or is "all". With none, nothing is written.
	Accept []string
	// DryRun writes nothing, whatever is accepted.
	DryRun bool
}

// Proposed is a proposal, narrowed to the accepted sections if there are any.
type Proposed struct {
	proposal.Proposal
	// Diff is the change to the file, and Written says that it was made.
	Diff    string `json:"diff"`
	Written bool   `json:"written"`
}

// Propose finds what the agent instruction file lacks, and adds the sections that are accepted.
func Propose(ctx context.Context, w *workspace.Workspace, opts ProposeOptions) (*Proposed, error) {
	const all = "all"
	var accepted []string
	for _, word := range opts.Accept {
		name, err := fault.Choose("section", word, append([]string{all}, proposal.SectionNames...))
		if err != nil {
			return nil, err
		}
		accepted = append(accepted, name)
	}
	j, err := job.New(w, "propose", job.MapOptions{DryRun: true})
	if err != nil {
		return nil, err
	}
	w.Warm()
	if j.Policy, err = w.LoadPolicy(w.Options.Team); err != nil {
		return nil, err
	}
	writes := len(accepted) > 0 && !opts.DryRun
	if writes {
		// The lock covers the reading too, or two runs would add the same lines.
		_, release, err := w.BeginWriting(ctx, j.Policy, w.FS)
		if err != nil {
			return nil, err
		}
		defer release()
	}
	result, err := job.Run(ctx, w, j)
	if err != nil {
		return nil, err
	}
	if result.Proposal == nil {
		return nil, errors.New("no proposal was made; turn on the policy's step with the verb propose")
	}

	proposed := &Proposed{Proposal: *result.Proposal}
	if len(accepted) > 0 && !slices.Contains(accepted, all) {
		proposed.Sections = slices.DeleteFunc(
			proposed.Sections,
			func(s proposal.Section) bool { return !slices.Contains(accepted, s.Name) },
		)
	}
	if proposed.Refusal != "" && len(accepted) == 0 {
		return proposed, nil
	}
	data, diff, err := proposal.Edit(w.FS, proposed.Proposal)
	if err == nil && writes && data != nil {
		if err := w.StayLocal(ctx, proposed.File); err != nil {
			return nil, err
		}
		proposed.Written, err = true, store.Replace(w.FS, proposed.File, data)
	}
	if err != nil {
		return nil, err
	}
	proposed.Diff = diff
	return proposed, nil
}
