package record

import (
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/facts"
)

// LogPlanChanges logs what was done to the tasks. The event is our own, and AI-DLC passes over those that it does not know.
func (r *Record) LogPlanChanges(changes []facts.Change) error {
	if len(changes) == 0 {
		return nil
	}
	for _, change := range changes {
		r.log("TASK_PLAN_CHANGED", "Action", change.Action, "Task", change.Task,
			"Details", change.Detail, "Reason", change.Reason)
	}
	return r.changeable()
}

// Reword gives the record another request. The log keeps the old one whole.
func (r *Record) Reword(request string) {
	r.log("REQUEST_REWORDED", "Old Request", r.Request(), "New Request", request)
	r.State.set("Project", text.OneLine(request))
	r.space.Files.Write(r.Path(descriptionFile), append(rawJSON(request), '\n'))
}
