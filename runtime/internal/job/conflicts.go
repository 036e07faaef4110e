package job

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// resolveConflicts settles the conflicts that a merge has left in the records, where that takes no person's choice.
func resolveConflicts(w *workspace.Workspace, j *Job, files *store.Overlay) ([]store.Change, error) {
	notice := func(format string, args ...any) {
		if !j.quiet && !j.DryRun {
			w.Noticef(format, args...)
		}
	}
	names, err := record.Spaces(files)
	if err != nil {
		return nil, err
	}
	found := false
	for _, name := range names {
		space, err := record.OpenSpace(files, name, w.Options.Now(), notice)
		if err != nil {
			return nil, err
		}
		conflicts, err := files.Conflicts(space.IntentsDir())
		if err != nil {
			return nil, err
		}
		var joined []string
		for _, c := range conflicts {
			if data := resolveFile(w, j, space, c); data != nil {
				files.Save(c.Path, c.Data)
				files.Write(c.Path, data)
				joined = append(joined, c.Path)
			}
		}
		if len(joined) > 0 {
			notice(
				"fixed the merge conflict in %s; the old text is under %s/saved/",
				workspace.SomeFiles(joined),
				store.Local,
			)
		}
		if len(conflicts) > 0 {
			found = true
			if err := space.SyncRegistry(); err != nil {
				return nil, err
			}
		}
	}
	if !found || j.DryRun {
		return nil, nil
	}
	return files.Commit()
}

// resolveFile returns what a file of a record is to become, or nil to leave it.
func resolveFile(w *workspace.Workspace, j *Job, space *record.Space, c store.Conflict) []byte {
	versions := store.Versions(c.Data)
	name, within, _ := strings.Cut(strings.TrimPrefix(c.Path, space.IntentsDir()+"/"), "/")
	if len(versions) == 1 || within == "" {
		return nil
	}
	ours, theirs := versions[0], versions[1]
	known := w.PathFacts(j.Policy)
	known.Intent.Name, known.Intent.Dir = name, path.Join(space.IntentsDir(), name)
	switch {
	case plan.Reserves(within):
		return plan.Join(within, ours, theirs)
	case slices.ContainsFunc([]string{outputs.Brief, outputs.RecordPlan, outputs.RecordFeatures}, func(step string) bool { return known.Data().Output(step) == c.Path }):
		return ours // a view of the plan, like which it keeps our side
	case name == "audit" || record.Reserves(within):
		return record.Join(c.Path, ours, theirs)
	}
	return nil
}
