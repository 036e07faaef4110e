package record

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
)

// row is an entry of intents.json. It keeps its keys in order, those that we don't know included.
type row []member

type member struct {
	key   string
	value json.RawMessage
}

func (r *row) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return errors.New("a row is not an object")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		m := member{key: fmt.Sprint(key)}
		if err := decoder.Decode(&m.value); err != nil {
			return err
		}
		*r = append(*r, m)
	}
	return nil
}

func (r row) MarshalJSON() ([]byte, error) {
	members := make([]string, len(r))
	for i, m := range r {
		members[i] = string(rawJSON(m.key)) + ":" + string(m.value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func rawJSON[T string | []string](value T) json.RawMessage {
	data, _ := text.JSON(value) // strings always encode
	return bytes.TrimSpace(data)
}

func (r row) get(key string) string {
	var value string
	if i := slices.IndexFunc(r, func(m member) bool { return m.key == key }); i >= 0 {
		_ = json.Unmarshal(r[i].value, &value) // a value of another type reads as none
	}
	return value
}

func (r *row) set(key, value string) {
	if i := slices.IndexFunc(*r, func(m member) bool { return m.key == key }); i >= 0 {
		(*r)[i].value = rawJSON(value)
	} else {
		*r = append(*r, member{key, rawJSON(value)})
	}
}

// describes says whether the row is that of a record. An old row has no dirName: its folder is the
// slug and the end of the uuid.
func (r row) describes(name string) bool {
	if dir := r.get("dirName"); dir != "" {
		return dir == name
	}
	tail, ok := strings.CutPrefix(name, r.get("slug")+"-")
	return ok && tail != "" && strings.HasSuffix(strings.ReplaceAll(r.get("uuid"), "-", ""), tail)
}

// parseRegistry reads through a merge conflict: it takes the rows of both sides, once for each uuid and folder.
func parseRegistry(data []byte) ([]row, error) {
	var rows []row
	for _, side := range store.Versions(data) {
		if strings.TrimSpace(text.Decode(side)) == "" {
			continue
		}
		var found []row
		if err := text.ReadJSON(side, &found); err != nil {
			return nil, err
		}
		seen := map[string]bool{}
		for _, r := range rows {
			seen[r.get("uuid")], seen["/"+r.get("dirName")] = true, r.get("dirName") != ""
		}
		rows = append(rows, slices.DeleteFunc(found, func(r row) bool {
			return seen[r.get("uuid")] || seen["/"+r.get("dirName")]
		})...)
	}
	return rows, nil
}

var registryStatus = map[string]string{Running: "in-flight", Completed: "complete", Archived: "archived"}

func (s *Space) registryPath() string { return s.IntentsDir() + "/intents.json" }

// SyncRegistry gives every record a row that agrees with its state. No row is ever dropped.
// A committed registry gains no row unless AI-DLC needs it, since two branches that each add one conflict.
func (s *Space) SyncRegistry() error {
	old, err := s.Files.Read(s.registryPath())
	if err != nil {
		return err
	}
	rows, err := parseRegistry(old)
	if err != nil {
		s.Notice("%s is not a JSON list of rows, so it was rebuilt from the record folders; the old one is %s",
			s.registryPath(), s.Files.Save(s.registryPath(), old))
	} else if content := text.Decode(old); !json.Valid([]byte(content)) && strings.TrimSpace(content) != "" {
		s.Notice("%s had comments, stray commas or conflict markers; every row is kept, and the old file is %s",
			s.registryPath(), s.Files.Save(s.registryPath(), old))
	}

	records, err := s.Records()
	if err != nil {
		return err
	}
	closed := rows != nil && s.Files.Tracks(s.registryPath()) && !Installed(s.Files)
	for _, r := range records {
		i := slices.IndexFunc(rows, func(candidate row) bool { return candidate.describes(r.Name) })
		fresh := i < 0
		if fresh && closed {
			continue
		}
		if fresh {
			i, rows = len(rows), append(rows, r.newRow())
		}
		// The row of a read-only record is read-only too.
		if r.Writable() == nil || fresh && len(r.Damage()) == 0 {
			rows[i].set("scope", r.State.Get("Scope"))
			rows[i].set("status", registryStatus[r.Status()])
		}
	}
	data, err := text.JSON(rows)
	if text.LF(text.Decode(old)) != string(data) {
		if bytes.Contains(old, []byte("\r\n")) {
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		}
		s.Files.Write(s.registryPath(), data)
	}
	return err
}

func (r *Record) newRow() row {
	started, err := time.Parse(time.RFC3339, r.State.Get("Start Date"))
	if err != nil {
		started = r.space.Now
	}
	slug := r.slug
	if slug == "" {
		slug = strings.TrimLeft(r.Name, "0123456789-")
	}
	var fresh row
	fresh.set("uuid", uuidV7(started))
	fresh.set("slug", slug)
	fresh.set("dirName", r.Name)
	fresh.set("scope", r.State.Get("Scope"))
	if len(r.repos) > 0 {
		fresh = append(fresh, member{"repos", rawJSON(r.repos)})
	}
	fresh.set("status", registryStatus[Running])
	return fresh
}

// uuidV7 follows RFC 9562. The libraries read the system's clock, and we must use the caller's.
func uuidV7(at time.Time) string {
	id := slices.Concat(binary.BigEndian.AppendUint64(nil, uint64(at.UnixMilli()))[2:], randomBytes(10))
	id[6], id[8] = id[6]&0x0f|0x70, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}
