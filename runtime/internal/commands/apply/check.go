package apply

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/verbs"
	"example.com/runner/runtime/internal/workspace"
)

// CheckOptions configure [Check].
type CheckOptions struct {
	// Memory says where the map is, as in [MapOptions].
	Memory string
	// Done finds instead whatever keeps the active intent's work from being proved on the working tree.
	// With AllowSkips, a task that was given up is no finding.
	Done, AllowSkips bool
}

// Check runs the policy's checks. It writes nothing, and draws the map as it was last drawn.
func Check(ctx context.Context, w *workspace.Workspace, opts CheckOptions) (*prove.Checked, error) {
	if opts.AllowSkips && !opts.Done {
		return nil, fault.Usage("--allow-skips goes with --done")
	}
	if opts.Done {
		return prove.CheckDone(ctx, w, opts.AllowSkips)
	}
	j, err := job.New(w, "check", job.MapOptions{Memory: opts.Memory, DryRun: true})
	if err != nil {
		return nil, err
	}
	w.Warm()
	files, err := w.View(j.Disk)
	if err != nil {
		return nil, err
	}
	// The map's inputs may name a team, without which the policy may not load.
	p, policyErr := w.LoadPolicy(w.Options.Team)
	if policyErr != nil {
		p = nil
	}
	known := w.PathFacts(p)
	known.Memory = j.Facts.Memory
	inputs, err := verbs.ReadMapInputs(files, known)
	if err != nil {
		return nil, err
	}
	var teams []string
	if inputs != nil {
		teams = w.ExistingTeams(append(inputs.Teams, inputs.Team))
		// A folder or a team that is gone shows as a map that is out of date.
		j.Choices.Only = slices.DeleteFunc(inputs.Only, func(folder string) bool {
			exists, _ := afero.IsDir(w.FS, folder)
			return !exists
		})
		if _, err := w.TeamFile(inputs.Team); err == nil {
			j.Facts.Team = inputs.Team
		}
	}
	if w.Options.Team == "" && len(teams) > 0 {
		p, policyErr = w.LoadTeams(teams, nil)
	}
	if policyErr != nil {
		return nil, policyErr
	}
	j.Policy = p
	result, err := job.Run(ctx, w, j)
	if err != nil {
		return nil, err
	}
	checked := &prove.Checked{Findings: append([]facts.Finding{}, result.Findings...)}
	for i := range checked.Findings {
		checked.Findings[i].Path = w.DisplayPath(checked.Findings[i].Path)
	}
	slices.SortStableFunc(
		checked.Findings,
		func(a, b facts.Finding) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) },
	)
	return checked, nil
}
