package record

import (
	"fmt"
	"slices"
	"strings"
)

// Problem is a fault in a record's file, with the way to fix it.
type Problem struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (p Problem) Error() string { return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message) }

// Damage lists what keeps the state file from being changed safely. A damaged record still reads.
func (r *Record) Damage() []Problem {
	var problems []Problem
	add := func(line int, format string, args ...any) {
		problems = append(problems, Problem{r.Path(stateFile), max(line, 0) + 1, fmt.Sprintf(format, args...)})
	}
	state, rows := r.State, r.State.Rows()
	if line := slices.IndexFunc(state.lines, func(l string) bool { return strings.HasPrefix(l, "<<<<<<<") }); line >= 0 {
		add(line, "a merge conflict starts here; if `runner apply` leaves it, keep one side and delete the three marker lines")
		return problems
	}
	if version := state.Get("State Version"); version != stateVersion && version != "" {
		return nil // another version has rules of its own, and is never changed
	}
	if len(rows) == 0 {
		add(len(state.lines)-1, "the file has no stage rows; "+
			"restore it from version control, or run the same `runner apply` again for a new record")
		return problems
	}
	for i, line := range state.lines {
		if strings.HasPrefix(line, "- [") && state.inStageProgress(i) && !rowPattern().MatchString(line) {
			add(i, "this is not a stage row; "+
				"write it as `- [ ] STAGE — EXECUTE` or `— SKIP`, with a space or one of x - ? R S in the brackets")
		}
	}

	current := rows[max(0, slices.IndexFunc(rows, Row.Open))].Slug
	_, hasRow := state.Row(state.Get("Current Stage"))
	for _, field := range []struct {
		name, likely string
		valid        bool
	}{
		{"State Version", stateVersion, state.Get("State Version") != ""},
		{"Scope", r.loggedScope(), state.Get("Scope") != ""},
		{"Current Stage", current, hasRow || len(problems) > 0},
		{"Status", Running, slices.Contains([]string{Running, Completed, Archived}, r.Status())},
	} {
		if line := state.fieldLine(field.name); !field.valid && line < 0 {
			add(len(state.lines)-1, "the field %s is missing; add the line `%s %s`",
				field.name, fieldPrefix(field.name), field.likely)
		} else if !field.valid {
			add(line, "%q is no value for %s; change the line to `%s %s`",
				state.Get(field.name), field.name, fieldPrefix(field.name), field.likely)
		}
	}
	return problems
}

func (s *State) inStageProgress(line int) bool {
	for _, earlier := range slices.Backward(s.lines[:line]) {
		if strings.HasPrefix(earlier, "#") {
			return strings.HasSuffix(strings.TrimSpace(earlier), " PHASE")
		}
	}
	return false
}

// loggedScope is the scope as the audit log last knew it. The log is read only for a state without.
func (r *Record) loggedScope() string {
	scope := r.State.Get("Scope")
	if scope != "" {
		return scope
	}
	scope = "SCOPE"
	events, _ := r.Events() // without a log, the placeholder stands
	for _, event := range events {
		for _, key := range []string{"Scope", "New Scope"} {
			if value := event.Fields[key]; value != "" {
				scope = value
			}
		}
	}
	return scope
}

// Writable refuses a record that is damaged, or of a version that we would corrupt.
func (r *Record) Writable() error {
	if problems := r.Damage(); len(problems) > 0 {
		return problems[0]
	}
	if version := r.State.Get("State Version"); version != stateVersion {
		return Problem{r.Path(stateFile), r.State.fieldLine("State Version") + 1, fmt.Sprintf(
			"state version %s is read-only, since runner writes version %s; "+
				"go on in a new record with `runner apply scope=SCOPE \"REQUEST\"`", version, stateVersion)}
	}
	return nil
}
