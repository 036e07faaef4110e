package tasks

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/pipeline/verbs"
	"example.com/runner/runtime/internal/proof/secret"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/work/request"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// maxFieldBytes bounds each thing that a user sets on a task.
const maxFieldBytes = 16 << 10

// TaskOptions are what to set on a task. An empty string and a nil list are not set; an empty list is.
type TaskOptions struct {
	Title string
	// Command is the shell line that checks the task. Only Verify runs it.
	Command string
	// Files are paths from the workspace's root, and Needs are the tasks that it waits for.
	Files, Needs []string
	// Gate adds a task that edits nothing, and whose Command must pass after the work.
	Gate bool
	// Reason is logged with the change.
	Reason string
}

// PlanChanged is a plan after a call that may have changed it.
type PlanChanged struct {
	// Changes are those that the call made.
	Changes []facts.Change `json:"changes"`
	Plan    *facts.Plan    `json:"plan"`
}

// Add adds a task to the active intent's plan.
func Add(ctx context.Context, w *workspace.Workspace, opts TaskOptions) (*PlanChanged, error) {
	fields, err := opts.fields()
	switch {
	case err != nil:
		return nil, err
	case fields.Title == "":
		return nil, fault.Usage(`a task needs a title: runner task add "what is to be done"`)
	case opts.Gate && fields.Command == "":
		return nil, fault.Usage("a gate needs command=")
	}
	return editPlan(ctx, w, opts.Reason, func(p *policy.Policy, editor *plan.Editor) error {
		if opts.Gate {
			return editor.AddGate(fields)
		}
		scan, err := w.ScanFiles(ctx, p)
		if err != nil {
			return err
		}
		return editor.Add(p, scan, fields)
	})
}

// Edit sets a task's fields. It runs nothing.
func Edit(ctx context.Context, w *workspace.Workspace, task string, opts TaskOptions) (*PlanChanged, error) {
	fields, err := opts.fields()
	switch {
	case err != nil:
		return nil, err
	case opts.Gate:
		return nil, fault.Usage("a task cannot become a gate; add one")
	case fields.Title == "" && fields.Command == "" && fields.Files == nil && fields.Needs == nil:
		return nil, fault.Usage("say what to change: title=, files=, command= or needs=")
	}
	return editPlan(
		ctx,
		w,
		opts.Reason,
		func(_ *policy.Policy, editor *plan.Editor) error { return editor.Set(task, fields) },
	)
}

// Drop takes a task out of the plan.
func Drop(ctx context.Context, w *workspace.Workspace, task, reason string) (*PlanChanged, error) {
	if text.OneLine(reason) == "" {
		return nil, fault.Usage(`to drop a task, say why: reason="…"`)
	}
	return editPlan(ctx, w, reason, func(_ *policy.Policy, editor *plan.Editor) error { return editor.Drop(task) })
}

func (opts TaskOptions) fields() (plan.Fields, error) {
	fields := plan.Fields{
		Title:   text.OneLine(opts.Title),
		Command: strings.TrimSpace(opts.Command),
		Files:   entries(opts.Files),
		Needs:   entries(opts.Needs),
	}
	if max(
		len(fields.Title),
		len(fields.Command),
		len(strings.Join(fields.Files, ",")),
		len(strings.Join(fields.Needs, ",")),
	) > maxFieldBytes {
		return fields, fault.Usage(
			"a task's title, files, command and needs may each take %d KiB; shorten the one that is longer",
			maxFieldBytes>>10,
		)
	}
	if strings.ContainsAny(fields.Command, "\r\n") {
		return fields, fault.Usage("command= has several lines; join them with &&, or name a script")
	}
	for i, given := range fields.Files {
		fields.Files[i] = path.Clean(filepath.ToSlash(given))
		if !filepath.IsLocal(fields.Files[i]) {
			return fields, fault.Usage("files= has %q, which is not in the workspace; give each path from its root", given)
		}
	}
	return fields, nil
}

// entries trims a list's entries, and leaves out the blank and the repeated. A nil list stays nil.
func entries(given []string) []string {
	if given == nil {
		return nil
	}
	kept, seen := []string{}, map[string]bool{"": true}
	for _, entry := range given {
		entry = strings.TrimSpace(entry)
		if !seen[entry] {
			kept, seen[entry] = append(kept, entry), true
		}
	}
	return kept
}

// loggedReason is a reason as the record may hold it.
func loggedReason(p *policy.Policy, reason string) (string, error) {
	if len(reason) > maxFieldBytes {
		return "", fault.Usage("the reason is longer than %d KiB; shorten it", maxFieldBytes>>10)
	}
	return secret.New(os.Environ(), nil, &p.Secrets).Text(text.OneLine(reason)), nil
}

func editPlan(
	ctx context.Context,
	w *workspace.Workspace,
	reason string,
	change func(*policy.Policy, *plan.Editor) error,
) (*PlanChanged, error) {
	dir, _, _, err := ActivePlan(w)
	if err != nil {
		return nil, err
	}
	p, err := w.RecordPolicy(dir, nil)
	if err != nil {
		return nil, err
	}
	if reason, err = loggedReason(p, reason); err != nil {
		return nil, err
	}
	changed := new(PlanChanged)
	err = job.Update(ctx, w, p, func(files *store.Overlay) error {
		editor, err := PlanEditor(w, files, dir)
		if err != nil {
			return err
		}
		editor.Reason = reason
		if err := change(p, editor); err != nil {
			return err
		}
		changed.Changes = editor.Made
		return editor.Finish()
	})
	if err != nil {
		return nil, err
	}
	changed.Plan, err = CurrentPlan(ctx, w, p, dir)
	return changed, err
}

// PlanEditor opens the plan in a record's folder for changes.
func PlanEditor(w *workspace.Workspace, files *store.Overlay, dir string) (*plan.Editor, error) {
	stored, err := plan.Load(files, dir)
	if stored == nil {
		return nil, cmp.Or(err, ErrNoPlan)
	}
	space, err := w.Space(files)
	if err != nil {
		return nil, err
	}
	r, err := space.Find(path.Base(dir))
	if err != nil {
		return nil, err
	}
	return stored.Edit(files, r, w.Options.Now())
}

// ReplanOptions configure [Replan].
type ReplanOptions struct {
	// Request, if set, takes the place of the record's. Reason is logged with each change.
	Request, Reason string
}

// Replan applies the active intent again, and makes its plan anew. It calls no model.
func Replan(ctx context.Context, w *workspace.Workspace, opts ReplanOptions) (*PlanChanged, error) {
	request, err := request.Clean(opts.Request)
	if err != nil {
		return nil, err
	}
	dir, _, _, err := ActivePlan(w)
	if err != nil {
		return nil, err
	}
	j, err := job.New(w, "apply", job.MapOptions{})
	if err != nil {
		return nil, err
	}
	w.Warm()
	if j.Policy, err = job.PolicyForRequest(ctx, w, w.ActiveTeams(), request); err != nil {
		return nil, err
	}
	asked := new(verbs.Replan)
	if asked.Reason, err = loggedReason(j.Policy, opts.Reason); err != nil {
		return nil, err
	}
	j.Choices.Space, j.Choices.ResumeActive, j.Choices.Replan = w.Options.Space, true, asked
	j.Locked = func(files *store.Overlay) error {
		err := job.TakeActive(w, files, j)
		j.Facts.Request = cmp.Or(request, j.Facts.Request)
		return err
	}
	result, err := job.RunApproved(ctx, w, j, job.MapOptions{})
	if err != nil {
		return nil, err
	}
	current, err := CurrentPlan(ctx, w, j.Policy, dir)
	return &PlanChanged{Changes: result.Replanned, Plan: current}, err
}

// NoticeDrift offers a replan if the project's commands are no longer the plan's.
func NoticeDrift(w *workspace.Workspace, p *policy.Policy, scan *abi.Scan, progress *facts.Plan) {
	var tasks []facts.PlannedTask
	for _, task := range progress.Tasks {
		tasks = append(tasks, task.PlannedTask)
	}
	drifts := slices.DeleteFunc(plan.Outdated(p, scan, tasks), func(drift plan.Drift) bool {
		return slices.ContainsFunc(
			progress.Tasks,
			func(task facts.Task) bool { return task.ID == drift.Task && task.Status == facts.Skipped },
		)
	})
	if len(drifts) == 1 {
		w.Noticef("%s; to take it, run `runner replan`", drifts[0])
	} else if len(drifts) > 1 {
		w.Noticef(
			"%s, and the same goes for %s; to take the new commands, run `runner replan`",
			drifts[0],
			text.Count(len(drifts)-1, "other task"),
		)
	}
}
