package record

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/runner/runtime/internal/base/text"
)

const logTitle = "# AI-DLC Audit Log\n"

// headings are those that are not the event's own name in title case.
var headings = map[string]string{
	"WORKFLOW_STARTED": "Workflow Start", "WORKFLOW_COMPLETED": "Workflow Completion",
	"PHASE_STARTED": "Phase Start", "PHASE_COMPLETED": "Phase Completion",
	"PHASE_VERIFIED": "Phase Verification", "PHASE_SKIPPED": "Phase Skip",
	"STAGE_STARTED": "Stage Start", "STAGE_COMPLETED": "Stage Completion", "STAGE_SKIPPED": "Stage Skip",
	"SCOPE_CHANGED": "Scope Change", "DEPTH_CHANGED": "Depth Change", "TEST_STRATEGY_CHANGED": "Test Strategy Change",
}

func heading(event string) string {
	words := strings.Split(event, "_")
	for i, word := range words {
		words[i] = title(strings.ToLower(word))
	}
	return cmp.Or(headings[event], strings.Join(words, " "))
}

func title(word string) string {
	if word == "" {
		return ""
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

// log adds an event, with its fields as key and value in turn. A field with no value is left out.
func (r *Record) log(event string, fields ...string) {
	fmt.Fprintf(&r.unsaved, "\n## %s\n**Timestamp**: %s\n**Event**: %s\n", heading(event), r.space.timestamp(), event)
	for field := range slices.Chunk(fields, 2) {
		if field[1] != "" {
			fmt.Fprintf(&r.unsaved, "**%s**: %s\n", field[0], auditValue(field[1]))
		}
	}
	r.unsaved.WriteString("\n---\n")
}

func auditValue(value string) string {
	value = strings.NewReplacer("\r\n", `\n`, "\r", `\n`, "\n", `\n`, "\u2028", `\n`, "\u2029", `\n`).Replace(value)
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, value)
}

func (r *Record) saveEvents() error {
	if r.unsaved.Len() == 0 {
		return nil
	}
	shard, err := r.shard()
	if err != nil {
		return err
	}
	old, err := r.space.Files.Read(shard)
	if err != nil {
		return err
	}
	log, events := cmp.Or(text.Decode(old), logTitle), r.unsaved.String()
	if !strings.HasSuffix(log, "\n") {
		events = "\n" + events
	}
	if bytes.Contains(old, []byte("\r\n")) {
		events = strings.ReplaceAll(events, "\n", "\r\n")
	}
	r.space.Files.Write(shard, []byte(log+events))
	r.unsaved.Reset()
	return nil
}

// shard is the one audit file that this clone appends to, so that clones never conflict.
// Where AI-DLC would put the host's name we put our own, since records may be committed.
func (r *Record) shard() (string, error) {
	cloneFile := r.space.root + "/.aidlc-clone-id"
	data, err := r.space.Files.Read(cloneFile)
	if err != nil {
		return "", err
	}
	id := strings.Fields(text.Decode(data))
	if len(id) == 0 || !isSlug(id[0]) {
		id = []string{hex.EncodeToString(randomBytes(6)), "runner"}
		r.space.Files.Write(cloneFile, []byte(strings.Join(id, "\n")+"\n"))
	}
	suffix := "-" + id[0] + ".md"
	if len(id) > 1 && isSlug(id[1]) {
		return r.Path("audit", id[1]+suffix), nil
	}
	shards, err := r.space.Files.List(r.Path("audit"))
	if i := slices.IndexFunc(shards, func(name string) bool { return strings.HasSuffix(name, suffix) }); i >= 0 {
		return r.Path("audit", shards[i]), nil
	}
	return r.Path("audit", "runner"+suffix), err
}

func randomBytes(n int) []byte {
	random := make([]byte, n)
	_, _ = rand.Read(random) // documented never to fail
	return random
}

// Event is a block of the audit log.
type Event struct {
	Name      string
	Timestamp string
	Fields    map[string]string
}

// Events reads every shard, and orders the events by time, then shard, then position.
func (r *Record) Events() ([]Event, error) {
	shards, err := r.space.Files.List(r.Path("audit"))
	if err != nil {
		return nil, err
	}
	var events []Event
	for _, shard := range shards {
		if strings.HasSuffix(shard, ".md") {
			data, err := r.space.Files.Read(r.Path("audit", shard))
			if err != nil {
				return nil, err
			}
			events = append(events, parseEvents(data)...)
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return strings.Compare(a.Timestamp, b.Timestamp) })
	return events, nil
}

func parseEvents(data []byte) []Event {
	var events []Event
	for block := range strings.SplitSeq(text.LF(text.Decode(data)), "\n---\n") {
		fields := map[string]string{}
		for line := range strings.Lines(block) {
			rest, bold := strings.CutPrefix(strings.TrimPrefix(line, "- "), "**")
			key, value, found := strings.Cut(rest, "**:")
			if _, repeated := fields[key]; bold && found && !repeated {
				fields[key] = strings.TrimSpace(value)
			}
		}
		if fields["Event"] != "" && fields["Timestamp"] != "" {
			events = append(events, Event{Name: fields["Event"], Timestamp: fields["Timestamp"], Fields: fields})
		}
	}
	return events
}
