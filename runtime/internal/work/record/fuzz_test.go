package record

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
)

const shortState = `## Project Information
- **Scope**: bugfix
- **Project Type**: Brownfield
- **State Version**: 8
- **Status**: Running
- **Current Stage**: reverse-engineering
### INCEPTION PHASE
- [-] reverse-engineering — EXECUTE
- [ ] user-stories - SKIP: why
### CONSTRUCTION PHASE
- [ ] code-generation — EXECUTE
`

func recordOf(t *testing.T, state []byte) *Record {
	files, err := store.View(afero.NewMemMapFs())
	if err != nil {
		t.Fatal(err)
	}
	space := &Space{Name: "default", Files: files, Now: time.Unix(0, 0).UTC(), Notice: t.Logf}
	return &Record{Name: "a", State: parseState(state), space: space}
}

// No move damages a sound state file, or changes a damaged one.
func FuzzStateMoves(f *testing.F) {
	f.Add([]byte(shortState), []byte{1, 0, 2, 3, 0, 0})
	f.Add([]byte(strings.ReplaceAll(shortState, "\n", "\r\n")), []byte{4, 5, 6, 7, 2, 0})
	f.Add([]byte("<<<<<<< HEAD\n"+shortState), []byte{0, 1, 2, 3, 4, 5, 6, 7})
	p := policy.Builtin()
	moves := []func(*Record) error{
		func(r *Record) error { _, err := r.Approve(p, "", ""); return err },
		func(r *Record) error { _, err := r.Reject(p, "", "why"); return err },
		func(r *Record) error { _, err := r.Skip(p, "", "why"); return err },
		func(r *Record) error { _, err := r.Skip(p, r.State.Get("Current Stage"), "why"); return err },
		func(r *Record) error { return r.Archive("why") },
		(*Record).Unarchive,
		func(r *Record) error { return r.Rescope(p, facts.Facts{Scope: "feature", ProjectType: "brownfield"}) },
		func(r *Record) error { return r.Reclassify(p, facts.Facts{Scope: "bugfix", ProjectType: "greenfield"}) },
	}
	f.Fuzz(func(t *testing.T, state, order []byte) {
		r := recordOf(t, state)
		before, sound := r.State.bytes(), r.Writable() == nil
		for _, move := range order[:min(len(order), 8)] {
			refusal := moves[int(move)%len(moves)](r)
			if !sound && !bytes.Equal(r.State.bytes(), before) {
				t.Fatalf("move %d changed a damaged file", move)
			}
			if err := r.Writable(); sound && refusal == nil && err != nil {
				t.Fatalf("move %d damaged the file: %v\n%s", move, err, r.State.bytes())
			}
		}
	})
}

// Whatever a log holds, and whatever a value says, a new event adds one event.
func FuzzAuditLog(f *testing.F) {
	f.Add("# Log\r\n\r\n## A\r\n- **Timestamp**: 1\r\n**Event**: A\r\n", "a\n---\n**Event**: FORGED\n**Timestamp**: 2")
	f.Fuzz(func(t *testing.T, log, value string) {
		log = strings.ToValidUTF8(log, "") + "\n\n---\n"
		r := recordOf(t, nil)
		r.log("GATE_REJECTED", "Feedback", value, "Stage", "last")
		before, after := parseEvents([]byte(log)), parseEvents([]byte(log+r.unsaved.String()))
		if len(after) != len(before)+1 || after[len(before)].Name != "GATE_REJECTED" || after[len(before)].Fields["Stage"] != "last" {
			t.Errorf("%d events became %+v", len(before), after)
		}
	})
}

// A registry that reads is written so that it reads the same.
func FuzzRegistry(f *testing.F) {
	f.Add([]byte("\ufeff// ours\r\n[{\"uuid\": \"1\", \"mine\": {\"z\": [1]}},]"))
	f.Add([]byte("[{\n<<<<<<< HEAD\n\"uuid\": \"2\"\n||||||| base\n=======\n\"uuid\": 3\n>>>>>>> b\n}]\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, err := parseRegistry(data)
		if err != nil {
			return
		}
		written, err := json.Marshal(rows)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parseRegistry(written); err != nil || len(again) != len(rows) {
			t.Errorf("%d rows were written as %s, which reads as %d: %v", len(rows), written, len(again), err)
		}
	})
}
