package job

import (
	"fmt"
	"slices"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// placeRecords keeps the records out of the top level where a folder there would break the build.
func placeRecords(w *workspace.Workspace, j *Job, files *store.Overlay) error {
	say := func(format string, args ...any) {
		if !j.quiet {
			noticeOnce(w, j, fmt.Sprintf(format, args...))
		}
	}
	atTop := files.HasSpaces(store.Records)
	if files.RecordsDir() == store.NestedRecords {
		if atTop {
			say("both %s/ and %s/ hold records, and only the second is read; move them into one",
				store.Records, store.NestedRecords)
		}
		return nil
	}
	why := j.Policy.Records.Needs(policy.NestRecords, files)
	switch {
	case why == "" || record.Installed(files):
	case !atTop:
		files.NestRecords()
		say("the records are in %s/, and not in %s/: %s", store.NestedRecords, store.Records, why)
	case files.Tracks(store.Records):
		say("%[1]s/ is in the build's way: %[2]s; to move the records, run: git mv %[1]s %[3]s",
			store.Records, why, store.NestedRecords)
	case holdsOnlyRecords(files) && !j.DryRun:
		if err := files.MoveRecords(); err != nil {
			return fmt.Errorf("cannot move %s/ to %s/: %w; %s", store.Records, store.NestedRecords, err, store.Remedy)
		}
		w.Noticef("moved the records from %s/ to %s/: %s", store.Records, store.NestedRecords, why)
	}
	return nil
}

// holdsOnlyRecords is false where the project has a folder of that name itself.
func holdsOnlyRecords(files *store.Overlay) bool {
	ours := []string{"spaces", "active-space", ".aidlc-clone-id", ".gitignore", ".gitattributes", ".npmignore"}
	names, err := files.List(store.Records)
	return err == nil && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(ours, name) })
}
