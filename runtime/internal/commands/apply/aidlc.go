package apply

import (
	"slices"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// noticeUnknownScope warns that the installed AI-DLC cannot resume a record, and names the most similar scope that it can.
func noticeUnknownScope(w *workspace.Workspace, p *policy.Policy, scope string) {
	files, err := w.View(w.FS)
	if err != nil {
		return
	}
	known := record.InstalledScopes(files)
	if slices.Contains(known, scope) {
		return
	}
	known = slices.DeleteFunc(known, func(name string) bool { return !slices.Contains(p.ScopeNames(), name) })
	if len(known) > 0 {
		nearest := slices.MinFunc(known, func(a, b string) int {
			return distance(p.Scopes[scope], p.Scopes[a]) - distance(p.Scopes[scope], p.Scopes[b])
		})
		w.Noticef("the AI-DLC installed here does not know the scope %s, so it cannot resume this record; "+
			"to take one that it knows, run `runner intent rescope %s`", scope, nearest)
	}
}

// distance counts the stages that only one of two scopes has. Another plan counts for more than all of them.
func distance(a, b policy.Scope) int {
	count := len(a.Stages) + len(b.Stages)
	for _, stage := range a.Stages {
		if slices.Contains(b.Stages, stage) {
			count -= 2
		}
	}
	if a.Plan != b.Plan {
		count += 1000
	}
	return count
}
