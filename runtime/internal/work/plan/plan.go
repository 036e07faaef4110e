// Package plan makes an intent's tasks, and keeps them and their evidence in its record.
//
// A task's status is never stored. It is worked out from the evidence, so no edit can pass a task.
package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
)

const (
	planFile    = "initialization/plan.json"
	planVersion = 1
)

// Stored is a plan as its record holds it.
type Stored struct {
	Version int `json:"version"`
	facts.Origin
	// Base is the commit or snapshot at which the work began, if that is known.
	Base string `json:"base,omitempty"`
	// BaseByHand says that the user has moved it since.
	BaseByHand bool `json:"baseByHand,omitempty"`
	// Teams are those whose policy files the plan was made with.
	Teams []string `json:"teams,omitempty"`
	// Removed is the user's reason for the code and the tests that the work removes.
	Removed string `json:"removed,omitempty"`
	// Byproducts are the files and folders that its commands have created, which are not sources.
	Byproducts []string            `json:"byproducts,omitempty"`
	Tasks      []facts.PlannedTask `json:"tasks"`
	// Dropped are the tasks that have left the plan. Their ids are not used again.
	Dropped []facts.PlannedTask `json:"dropped,omitempty"`
	Changes []Change            `json:"changes,omitempty"`
}

// Change is one change to a plan.
type Change = facts.Change

// Path is where a record's folder keeps its plan.
func Path(dir string) string { return dir + "/" + planFile }

// AddByproducts adds those that the plan does not list yet.
func (s *Stored) AddByproducts(made []string) {
	s.Byproducts = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Byproducts, made))))
}

// Reserves says whether a path within a record's folder is one that only this package may write.
func Reserves(name string) bool {
	name = strings.ToLower(name)
	return name == planFile || strings.HasPrefix(name, "verification/") && strings.HasSuffix(name, ".json")
}

// A replan is no way out: it starts from the stored plan.
const planRemedy = "fix it or restore it from git; failing that, move it away and run `runner apply`, " +
	"which plans afresh from today's commit, without your changes to the tasks"

// Load returns the plan in a record's folder, or nil if it has none.
func Load(files *store.Overlay, dir string) (*Stored, error) {
	stored := new(Stored)
	found, err := read(files, dir+"/"+planFile, stored, &stored.Version, planVersion, planRemedy)
	if !found || err != nil {
		return nil, err
	}
	if _, err := Groups(stored.Tasks); err != nil {
		return nil, fmt.Errorf("%s/%s: %w; %s", dir, planFile, err, planRemedy)
	}
	if !sessionPattern.MatchString(stored.Session) {
		return nil, fmt.Errorf("%s/%s: the session is not YYYYMMDD-HHMMSS; %s", dir, planFile, planRemedy)
	}
	return stored, nil
}

func read(files *store.Overlay, name string, into any, version *int, newest int, remedy string) (found bool, err error) {
	data, err := files.Read(name)
	if data == nil {
		return false, err
	}
	if err := text.ReadJSON(data, into); err != nil {
		return true, fmt.Errorf("%s is damaged (%w); %s", name, err, remedy)
	}
	if *version > newest {
		return true, fmt.Errorf("%s was written by a newer runner; upgrade to read it", name)
	}
	return true, nil
}

// deepBreak matches the line breaks within a task or a run, in indented JSON.
var deepBreak = regexp.MustCompile(`\n {6,}|\n {4}([}\]])`)

// write gives each task and each run one line, since a record may be part of a diff.
func write(files *store.Overlay, name string, value any) error {
	data, err := text.JSON(value)
	files.Write(name, deepBreak.ReplaceAll(data, []byte(" $1")))
	return err
}

// Save stages the plan in a record's folder.
func (s *Stored) Save(files *store.Overlay, dir string) error {
	s.Version = planVersion
	return write(files, dir+"/"+planFile, s)
}

// Progress returns the plan with what its evidence says.
func (s *Stored) Progress(files *store.Overlay, dir string) (facts.Plan, error) {
	plan := facts.Plan{Origin: s.Origin, Updated: s.Created, Done: true, Changes: s.Changes}
	groups, err := Groups(s.Tasks)
	if err != nil {
		return plan, err
	}
	plan.Groups = make([]facts.Group, slices.Max(groups))
	for i := range plan.Groups {
		plan.Groups[i] = facts.Group{Number: i + 1, Done: true}
	}
	for i, planned := range s.Tasks {
		runs, err := Runs(files, dir, planned.ID)
		if err != nil {
			return plan, err
		}
		task, group := judge(planned, runs, s.Sources), &plan.Groups[groups[i]-1]
		task.Group, group.Tasks = group.Number, append(group.Tasks, planned.ID)
		group.Done = group.Done && task.Status != facts.Failing
		if len(runs) > 0 {
			group.Finished = max(group.Finished, runs[len(runs)-1].At)
		}
		plan.Tasks, plan.Updated = append(plan.Tasks, task), max(plan.Updated, group.Finished)
	}
	for _, group := range plan.Groups {
		if plan.Done {
			plan.Current, plan.Done = group.Number, group.Done
		}
	}
	for i := range plan.Tasks {
		task := &plan.Tasks[i]
		task.Ready = task.Status == facts.Failing && task.Group == plan.Current
		plan.Done = plan.Done && task.Status == facts.Passing
	}
	return plan, nil
}

// Replaceable says whether a model's plan may go in a record's folder: it has none, or only a
// template's that nobody has changed or verified work against.
func Replaceable(files *store.Overlay, dir string) (bool, error) {
	stored, err := Load(files, dir)
	if stored == nil || stored.Model || len(stored.Changes) > 0 {
		return stored == nil && err == nil, err
	}
	for _, task := range stored.Tasks {
		if runs, err := Runs(files, dir, task.ID); err != nil || len(runs) > 0 {
			return false, err
		}
	}
	return true, nil
}

// Read returns the progress of the plan in a record's folder, or nil if it has none.
func Read(files *store.Overlay, dir string) (*facts.Plan, error) {
	stored, err := Load(files, dir)
	if stored == nil {
		return nil, err
	}
	plan, err := stored.Progress(files, dir)
	return &plan, err
}
