package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
)

// Spaces names the spaces that have a folder.
func Spaces(files *store.Overlay) ([]string, error) {
	names, err := files.List(files.RecordsDir() + "/spaces")
	return slices.DeleteFunc(names, func(name string) bool { return !isSlug(name) }), err
}

// Inconsistencies lists where the state files, the audit logs and the registry disagree.
// The registry counts only where AI-DLC reads it: elsewhere, a pull leaves it behind.
func (s *Space) Inconsistencies() ([]Problem, error) {
	records, err := s.Records()
	if err != nil {
		return nil, err
	}
	registry, err := s.Files.Read(s.registryPath())
	if err != nil {
		return nil, err
	}
	var problems []Problem
	content := text.Decode(registry)
	inRegistry := func(near, format string, args ...any) {
		line := strings.Count(content[:max(0, strings.Index(content, near))], "\n") + 1
		message := fmt.Sprintf(format, args...) + "; the next `runner apply` fixes it"
		problems = append(problems, Problem{s.registryPath(), line, message})
	}
	rows, rowsErr := parseRegistry(registry)
	isRead := Installed(s.Files)
	if rowsErr != nil && isRead {
		inRegistry("", "this is not a JSON list of rows")
	}
	for _, r := range records {
		damage := r.Damage()
		if problems = append(problems, damage...); len(damage) > 0 || r.State.Get("State Version") != stateVersion {
			continue
		}
		own, err := r.inconsistencies()
		if problems = append(problems, own...); err != nil {
			return nil, err
		}
		switch i := slices.IndexFunc(rows, func(candidate row) bool { return candidate.describes(r.Name) }); {
		case rowsErr != nil || !isRead:
		case i < 0:
			inRegistry("", "%s has no row", r.Name)
		case rows[i].get("status") != registryStatus[r.Status()]:
			inRegistry(`"`+r.Name+`"`, "%s is %s here, but its state file says %s", r.Name, rows[i].get("status"), r.Status())
		case rows[i].get("scope") != "" && rows[i].get("scope") != r.State.Get("Scope"):
			inRegistry(`"`+r.Name+`"`, "%s has the scope %s here, but its state file says %s",
				r.Name, rows[i].get("scope"), r.State.Get("Scope"))
		}
	}
	return problems, nil
}

func (r *Record) inconsistencies() ([]Problem, error) {
	events, err := r.Events()
	if err != nil {
		return nil, err
	}
	var problems []Problem
	add := func(line int, format string, args ...any) {
		problems = append(problems, Problem{r.Path(stateFile), line + 1, fmt.Sprintf(format, args...)})
	}
	state, completed := r.State, map[string]bool{}
	for _, event := range events {
		if event.Name == "STAGE_COMPLETED" {
			completed[event.Fields["Stage"]] = true
		}
	}
	marked := 0
	current, _ := state.Row(state.Get("Current Stage"))
	for _, row := range state.Rows() {
		if row.Mark == Finished {
			marked++
		}
		switch {
		case row.Mark == Finished && row.Execute && len(events) > 0 && !completed[row.Slug]:
			add(row.line, "%s is marked done, but the audit log has no such event; "+
				"unmark it, and use `runner stage approve`", row.Slug)
		case row.Open() && r.Status() == Completed && row.line >= current.line:
			add(row.line, "%s is still open, but the status is Completed; fix one of the two", row.Slug)
		}
	}
	finished, _ := state.Count()
	if stated, err := strconv.Atoi(state.Get("Completed")); err == nil && stated != finished && stated != marked {
		add(state.fieldLine("Completed"), "this says %d, but %d stages are marked done; fix one of the two", stated, finished)
	}
	return problems, nil
}
