// Package intents has the commands that read and change records: status, next, stage, finish, intent and reclassify.
package intents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
	"example.com/runner/wasm/abi"
)

// Intents are the records of a space, the oldest first.
type Intents struct {
	Space   string         `json:"space"`
	Intents []ListedIntent `json:"intents"`
	// Spaces names every space.
	Spaces []string `json:"spaces"`
}

// ListedIntent is a record as it stands.
type ListedIntent struct {
	facts.Intent
	// Status is Running, Completed or Archived.
	Status    string `json:"status"`
	Active    bool   `json:"active"`
	Completed int    `json:"completed"`
	Request   string `json:"request"`
}

func describe(r *record.Record, active bool) ListedIntent {
	completed, _ := r.State.Count()
	return ListedIntent{Intent: r.Facts(), Status: r.Status(), Active: active, Completed: completed, Request: r.Request()}
}

// List lists the space's records; with all, the archived ones too.
func List(w *workspace.Workspace, all bool) (*Intents, error) {
	files, err := w.View(w.FS)
	if err != nil {
		return nil, err
	}
	space, err := w.Space(files)
	if err != nil {
		return nil, err
	}
	records, err := space.Records()
	active, activeErr := space.Active()
	spaces, spacesErr := record.Spaces(files)
	list := &Intents{Space: space.Name, Intents: []ListedIntent{}, Spaces: append([]string{}, spaces...)}
	for _, r := range records {
		if all || r.Status() != record.Archived {
			list.Intents = append(list.Intents, describe(r, r == active))
		}
	}
	return list, cmp.Or(err, activeErr, spacesErr)
}

// update changes one record: the named one, or else the active one. It returns it as it then stands.
func update(
	ctx context.Context,
	w *workspace.Workspace,
	name string,
	do func(*policy.Policy, *record.Space, *record.Record) error,
) (*ListedIntent, error) {
	find := func(files *store.Overlay) (*record.Space, *record.Record, error) {
		space, err := w.Space(files)
		if err != nil {
			return nil, nil, err
		}
		r, err := space.Find(name)
		if r == nil && err == nil {
			err = workspace.ErrNoIntent
		}
		return space, r, err
	}
	// Asked before the lock too, so that a folder with no work is left without a trace.
	files, err := w.View(w.FS)
	var found *record.Record
	if err == nil {
		_, found, err = find(files)
	}
	if err != nil {
		return nil, err
	}
	p, err := w.RecordPolicy(found.Path(), nil)
	if err != nil {
		return nil, err
	}
	var after *ListedIntent
	err = job.Update(ctx, w, p, func(files *store.Overlay) error {
		space, r, err := find(files)
		if err == nil {
			err = do(p, space, r)
		}
		if err != nil {
			return err
		}
		active, err := space.Active()
		after = new(describe(r, r == active))
		return cmp.Or(err, r.Save())
	})
	return after, err
}

// Switch makes an intent the active one, with its space. A name may be a record's label alone.
func Switch(ctx context.Context, w *workspace.Workspace, name string) (*ListedIntent, error) {
	return update(ctx, w, name, func(_ *policy.Policy, space *record.Space, r *record.Record) error {
		if r.Status() == record.Archived {
			return fmt.Errorf("%s is archived; bring it back with `runner intent unarchive %s`", r.Name, r.Name)
		}
		space.Activate(r)
		return nil
	})
}

// Archive puts an intent out of sight, and keeps all its files. With no name, it is the active one.
func Archive(ctx context.Context, w *workspace.Workspace, name, reason string) (*ListedIntent, error) {
	return update(
		ctx,
		w,
		name,
		func(_ *policy.Policy, _ *record.Space, r *record.Record) error { return r.Archive(reason) },
	)
}

// Unarchive brings an intent back, without switching to it.
func Unarchive(ctx context.Context, w *workspace.Workspace, name string) (*ListedIntent, error) {
	return update(ctx, w, name, func(_ *policy.Policy, _ *record.Space, r *record.Record) error { return r.Unarchive() })
}

// Rescope gives the active intent another scope's stages. What is done stays done, and so do its tasks.
func Rescope(ctx context.Context, w *workspace.Workspace, scope string) (*ListedIntent, error) {
	return updateWithFacts(ctx, w, func(p *policy.Policy, r *record.Record, known facts.Facts) (err error) {
		if known.Scope, err = fault.Choose("scope", cmp.Or(scope, " "), p.ScopeNames()); err != nil {
			return err
		}
		if err := r.Rescope(p, known); err != nil {
			return err
		}
		due, found := r.Due(p)
		rows := r.State.Rows()
		behind := slices.DeleteFunc(
			rows[:max(0, slices.Index(rows, due))],
			func(row record.Row) bool { return !row.Open() },
		)
		if found && len(behind) > 0 {
			w.Noticef(
				"the work goes on from %s; earlier stages of this scope that were never done (%d) are not gone back to",
				due.Slug,
				len(behind),
			)
		}
		return nil
	})
}

// Reclassify scans again, and records the user's word on the active intent's project type, which
// then wins over any scan.
func Reclassify(ctx context.Context, w *workspace.Workspace, projectType string) (*ListedIntent, error) {
	projectType, err := fault.Choose("project type", cmp.Or(projectType, " "), []string{abi.Greenfield, abi.Brownfield})
	if err != nil {
		return nil, err
	}
	return updateWithFacts(ctx, w, func(p *policy.Policy, r *record.Record, known facts.Facts) error {
		if known.ProjectType = projectType; known.Scan.ProjectType != projectType {
			w.Noticef("the scan says %s; the record says %s because you did", known.Scan.ProjectType, projectType)
		}
		return r.Reclassify(p, known)
	})
}

// updateWithFacts gives a change the facts that stages' conditions are asked with.
func updateWithFacts(
	ctx context.Context,
	w *workspace.Workspace,
	do func(*policy.Policy, *record.Record, facts.Facts) error,
) (*ListedIntent, error) {
	after, err := updateStages(ctx, w, "", func(p *policy.Policy, r *record.Record) error {
		scanner, err := w.Scanner()
		if err != nil {
			return err
		}
		scan, err := scanner.Scan(ctx, w.FS, abi.ScanRequest{Tree: w.Tree(p)})
		if err != nil {
			return err
		}
		intent := r.Facts()
		return do(p, r, facts.Facts{
			Command: "update", Project: w.Options.Name, Team: w.Options.Team, Request: r.Request(),
			Scope: intent.Scope, ProjectType: intent.ProjectType, Scan: *scan, Intent: intent,
		})
	})
	if errors.Is(err, errUnproved) {
		err = fmt.Errorf("no stage would be left, and %w; prove it first, or give it up with `runner intent archive`", err)
	}
	return after, err
}
