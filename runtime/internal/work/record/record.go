package record

import (
	"cmp"
	"path"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
)

const (
	stateFile       = "aidlc-state.md"
	descriptionFile = "project-description.json"
	noDescription   = "[Project description]"
	stateVersion    = "8"
	byUser          = "you"
	byScan          = "workspace scan"
)

// The values of a record's status.
const (
	Running   = "Running"
	Completed = "Completed"
	Archived  = "Archived"
)

// Record is one intent's folder.
type Record struct {
	Name  string
	State *State

	space   *Space
	unsaved strings.Builder
	// slug and repos are known only to the run that creates the record.
	slug  string
	repos []string
}

// Path returns a path within the record's folder.
func (r *Record) Path(parts ...string) string {
	return path.Join(r.space.IntentsDir(), r.Name, path.Join(parts...))
}

// Files returns the files that the record was read from.
func (r *Record) Files() *store.Overlay { return r.space.Files }

// StatePath returns the path of the state file.
func (r *Record) StatePath() string { return r.Path(stateFile) }

// Reserves says whether a path within a record's folder is one that only this package may write.
func Reserves(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), "/")
	return first == stateFile || first == descriptionFile || first == "audit"
}

// Status is Running, Completed or Archived, unless the file is damaged.
func (r *Record) Status() string { return title(strings.ToLower(r.State.Get("Status"))) }

// Request returns the description in full, or "" if there is none. An old or damaged record has
// only the state's one-line form.
func (r *Record) Request() string {
	var request string
	data, err := r.space.Files.Read(r.Path(descriptionFile))
	if err != nil || text.ReadJSON(data, &request) != nil {
		request = r.State.Get("Project")
	}
	if request == noDescription {
		return ""
	}
	return request
}

// Facts describes the record.
func (r *Record) Facts() facts.Intent {
	_, total := r.State.Count()
	return facts.Intent{
		Name: r.Name, Space: r.space.Name, Dir: r.Path(),
		Scope: r.State.Get("Scope"), Stages: total,
		Depth: r.State.Get("Depth"), TestStrategy: r.State.Get("Test Strategy"),
		ProjectType:  strings.ToLower(r.State.Get("Project Type")),
		TypeFromUser: r.State.Get("Project Type Source") == byUser,
		Stage:        r.State.Get("Current Stage"), Phase: strings.ToLower(r.State.Get("Lifecycle Phase")),
		Started: r.State.Get("Start Date"),
	}
}

// SetLevels changes the depth and the test strategy. An empty one stays as it is.
func (r *Record) SetLevels(depth, testStrategy string) {
	if old := r.State.Get("Depth"); cmp.Or(depth, old) != old {
		r.State.set("Depth", depth)
		r.log("DEPTH_CHANGED", "Old Depth", old, "New Depth", depth)
	}
	if old := r.State.Get("Test Strategy"); cmp.Or(testStrategy, old) != old {
		r.State.set("Test Strategy", testStrategy)
		r.log("TEST_STRATEGY_CHANGED", "Old Strategy", old, "New Strategy", testStrategy)
	}
}

// Save stages what changed: the events, the state and the registry.
func (r *Record) Save() error {
	if r.unsaved.Len() > 0 {
		r.State.set("Last Updated", r.space.timestamp())
		r.space.Files.Write(r.Path(stateFile), r.State.bytes())
	}
	if err := r.saveEvents(); err != nil {
		return err
	}
	return r.space.SyncRegistry()
}
