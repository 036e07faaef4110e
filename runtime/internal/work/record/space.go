// Package record reads and writes intent records in AI-DLC's format.
package record

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
)

// Space is a set of records.
type Space struct {
	Name   string
	Files  *store.Overlay
	Now    time.Time
	Notice func(format string, args ...any)

	// root is the folder of every space.
	root    string
	records []*Record
}

// CheckSpace refuses a name that cannot be a space's folder.
func CheckSpace(name string) error {
	if name != "" && !isSlug(name) {
		return fault.Usage("space %q: a space's name is lower-case letters, digits and hyphens, such as %s",
			name, slugOf(words(name)))
	}
	return nil
}

// OpenSpace returns the named space or, with no name, the active one. It need not exist yet.
func OpenSpace(files *store.Overlay, name string, now time.Time, notice func(string, ...any)) (*Space, error) {
	root := files.RecordsDir()
	if name == "" {
		cursor, err := files.Read(spaceCursor(root))
		if err != nil {
			return nil, err
		}
		name = cmp.Or(strings.ToLower(strings.TrimSpace(text.Decode(cursor))), "default")
		if !isSlug(name) {
			return nil, fmt.Errorf("%s:1: %q is not a space's name; delete the file or give space=NAME",
				spaceCursor(root), text.Shorten(40, name))
		}
	}
	return &Space{Name: name, Files: files, Now: now.UTC(), Notice: notice, root: root}, CheckSpace(name)
}

func spaceCursor(root string) string { return root + "/active-space" }

func (s *Space) dir() string        { return path.Join(s.root, "spaces", s.Name) }
func (s *Space) cursorPath() string { return s.IntentsDir() + "/active-intent" }
func (s *Space) timestamp() string  { return s.Now.Format(time.RFC3339) }

// IntentsDir is the folder of the records and their registry.
func (s *Space) IntentsDir() string { return s.dir() + "/intents" }

// Records lists the folders that hold a state file, oldest first. The registry is not asked,
// since it conflicts in every merge.
func (s *Space) Records() ([]*Record, error) {
	if s.records != nil {
		return s.records, nil
	}
	names, err := s.Files.List(s.IntentsDir())
	if err != nil {
		return nil, err
	}
	records := []*Record{}
	for _, name := range names {
		r := &Record{Name: name, space: s}
		data, err := s.Files.Read(r.Path(stateFile))
		if err != nil {
			return nil, err
		}
		if data != nil {
			r.State = parseState(data)
			records = append(records, r)
		}
	}
	slices.SortStableFunc(records, func(a, b *Record) int {
		return strings.Compare(a.State.Get("Start Date"), b.State.Get("Start Date"))
	})
	s.records = records
	return records, nil
}

// Active returns the record that the cursor names, else the only one that is not archived, else nil.
func (s *Space) Active() (*Record, error) {
	records, err := s.Records()
	if err != nil {
		return nil, err
	}
	cursor, err := s.Files.Read(s.cursorPath())
	if err != nil {
		return nil, err
	}
	var live []*Record
	for _, r := range records {
		if r.Name == strings.TrimSpace(text.Decode(cursor)) {
			return r, nil
		}
		if r.Status() != Archived {
			live = append(live, r)
		}
	}
	if len(live) == 1 {
		return live[0], nil
	}
	return nil, nil
}

// Resumable returns the newest running record with this scope and request, or nil. Work with no
// request can be told apart only by its slug.
func (s *Space) Resumable(scope, request, slug string) (*Record, error) {
	records, err := s.Records()
	if err != nil {
		return nil, err
	}
	for _, r := range slices.Backward(records) {
		if r.State.Get("Scope") != scope || r.Status() != Running || r.Writable() != nil {
			continue
		}
		_, ownSlug, _ := strings.Cut(r.Name, "-")
		numbered := strings.TrimRight(ownSlug, "0123456789") == slug+"-"
		if text.OneLine(r.Request()) == text.OneLine(request) && (request != "" || ownSlug == slug || numbered) {
			return r, nil
		}
	}
	return nil, nil
}

// Activate points both cursors at the record.
func (s *Space) Activate(r *Record) {
	s.Files.Write(spaceCursor(s.root), []byte(s.Name+"\n"))
	s.Files.Write(s.cursorPath(), []byte(r.Name+"\n"))
}
