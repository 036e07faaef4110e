package change

import (
	"fmt"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/runner/runtime/internal/base/text"
)

// touches says whether the change to a file concerns a subject.
func (f *File) touches(subject Subject) bool {
	if f.Effect == NoEffect {
		return false
	}
	if subject.Files.Match(f.Path) {
		return true
	}
	if !f.IsSettings {
		return false
	}
	before, after := f.Old.entries(), f.New.entries()
	differs := func(one, other map[string]bool) bool {
		for entry := range one {
			if !other[entry] && subject.Keys.Match(entry) {
				return true
			}
		}
		return false
	}
	return differs(before, after) || differs(after, before)
}

// entries flattens a settings file into lines such as "scripts/test/jest", each with the keys above it.
func (v *Version) entries() map[string]bool {
	entries := map[string]bool{}
	if v == nil {
		return entries
	}
	var parsed any
	switch path.Ext(v.Outline.Path) {
	case ".json":
		_ = text.ReadJSON(v.Data, &parsed) // its own tool will say what is wrong with it
	case ".toml":
		_ = toml.Unmarshal([]byte(text.Decode(v.Data)), &parsed) // likewise
	default:
		addByIndentation(entries, v.Lines)
	}
	addValues(entries, "", parsed)
	return entries
}

func addValues(entries map[string]bool, above string, value any) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for key, inner := range value {
			addValues(entries, above+key+"/", inner)
		}
	default:
		entries[above+fmt.Sprint(value)] = true
	}
}

// addByIndentation serves XML, INI, Gradle and Make alike: a line lies under its [section], and under
// the lines before it that are indented less.
func addByIndentation(entries map[string]bool, lines []string) {
	type parent struct {
		indent int
		path   string
	}
	parents := []parent{{indent: -2}}
	for _, line := range lines {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' {
			continue
		}
		indent := strings.Index(line, trimmed)
		if line[0] == '[' {
			indent = -1
		}
		for parents[len(parents)-1].indent >= indent {
			parents = parents[:len(parents)-1]
		}
		entry := parents[len(parents)-1].path + trimmed
		entries[entry] = true
		parents = append(parents, parent{indent, entry + "/"})
	}
}
