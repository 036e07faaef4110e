package job

import (
	"slices"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/workspace"
)

func noticeReport(w *workspace.Workspace, j *Job, report *engine.Report, viewsErr error) {
	for _, notice := range report.Notices {
		noticeOnce(w, j, w.DisplayPath(notice))
	}
	saved := report.Saved
	if viewsErr != nil {
		noticeOnce(w, j, viewsErr.Error())
		saved = slices.DeleteFunc(saved, func(file engine.Saved) bool { return store.InViews(file.Path) })
	}
	noticeSaved(w, saved, j.DryRun)
}

// noticeOnce gives a notice once in a job.
func noticeOnce(w *workspace.Workspace, j *Job, notice string) {
	if !slices.Contains(j.said, notice) {
		j.said = append(j.said, notice)
		w.Options.Notice(notice)
	}
}

// noticeSaved names each file that was removed, and says in one line which were copied before they were replaced.
func noticeSaved(w *workspace.Workspace, all []engine.Saved, dryRun bool) {
	var saved []engine.Saved
	for _, file := range all {
		switch name := text.OneLine(w.DisplayPath(file.Path)); {
		case !file.Removed:
			saved = append(saved, file)
		case dryRun: // its list of changes has them
		case file.Copy == "" && store.InViews(file.Path):
			w.Noticef("removed %s, a view of the previous plan; nothing is lost", name)
		case file.Copy == "":
			w.Noticef("removed %s, which an earlier run wrote", name)
		default:
			w.Noticef("removed %s, which is out of date; a copy is in %s", name, file.Copy)
		}
	}
	if len(saved) == 0 {
		return
	}
	files, where := w.DisplayPath(saved[0].Path), "a copy is in "+saved[0].Copy
	if len(saved) > 1 {
		files, where = files+" and "+text.Count(len(saved)-1, "other file"), "copies are under "+store.Local+"/saved/"
	}
	if dryRun {
		where = "a real run saves it first"
	}
	w.Noticef("%s held text that runner had not written here; %s", files, where)
}
