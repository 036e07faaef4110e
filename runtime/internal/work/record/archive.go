package record

import (
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
)

// Find returns the record with this name or, if only one has it, this label. With no name, it is the active one.
func (s *Space) Find(name string) (*Record, error) {
	records, err := s.Records()
	if name == "" || err != nil {
		return s.Active()
	}
	name = strings.TrimSuffix(strings.TrimPrefix(name, s.IntentsDir()+"/"), "/")
	registry, err := s.Files.Read(s.registryPath())
	if err != nil {
		return nil, err
	}
	rows, _ := parseRegistry(registry) // without rows, the folders' names still serve
	var names, labelled []string
	var found *Record
	for _, r := range records {
		if strings.EqualFold(r.Name, name) {
			return r, nil
		}
		_, label, _ := strings.Cut(r.Name, "-")
		hasSlug := func(candidate row) bool {
			return strings.EqualFold(candidate.get("slug"), name) && candidate.describes(r.Name)
		}
		if strings.EqualFold(label, name) || slices.ContainsFunc(rows, hasSlug) {
			found, labelled = r, append(labelled, r.Name)
		}
		names = append(names, r.Name)
	}
	switch len(labelled) {
	case 0:
		return nil, fault.Usage("no intent of the space %s is named %q; %s", s.Name, name, fault.Hint(name, names))
	case 1:
		return found, nil
	}
	return nil, fault.Usage("%q could be %s; give the whole name", name, strings.Join(labelled, " or "))
}

// Archive puts the record out of sight. No file moves.
func (r *Record) Archive(reason string) error {
	const longest = 240
	if r.Status() == Archived {
		return fmt.Errorf("%s is archived already", r.Name)
	}
	if err := r.Writable(); err != nil {
		return err
	}
	if runes := []rune(text.OneLine(reason)); len(runes) > longest {
		r.log("WORKFLOW_ARCHIVED", "Stage", r.State.Get("Current Stage"),
			"Reason", string(runes[:longest-3])+"...", "Full Reason", reason)
	} else {
		r.log("WORKFLOW_ARCHIVED", "Stage", r.State.Get("Current Stage"), "Reason", string(runes))
	}
	r.State.add("Archived From", r.Status(), "Status")
	r.State.set("Status", Archived)
	cursor, err := r.space.Files.Read(r.space.cursorPath())
	if strings.TrimSpace(text.Decode(cursor)) == r.Name {
		r.space.Files.Remove(r.space.cursorPath())
	}
	return err
}

// Unarchive gives the record the status that it had.
func (r *Record) Unarchive() error {
	if r.Status() != Archived {
		return fmt.Errorf("%s is not archived", r.Name)
	}
	if err := r.Writable(); err != nil {
		return err
	}
	r.log("WORKFLOW_UNARCHIVED", "Stage", r.State.Get("Current Stage"))
	if r.State.set("Status", Running); strings.EqualFold(r.State.Get("Archived From"), Completed) {
		r.State.set("Status", Completed)
	}
	r.State.remove("Archived From")
	return nil
}
