package codemap

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/walk"
)

// quote is a sentence and the file that has it.
type quote struct{ words, file string }

// readGuides finds what the project's own documents say of each module's folder.
func (m *mapper) readGuides() {
	m.guided = map[*unit]quote{}
	documents := slices.DeleteFunc(slices.Clone(m.tree.Files), func(file string) bool {
		return !strings.EqualFold(path.Ext(file), ".md")
	})
	for _, pattern := range m.rules.Guides {
		for _, file := range documents {
			if !glob.Match(pattern, strings.ToLower(file)) {
				continue
			}
			text, _ := m.tree.Read(file) // with no text there is nothing to quote
			for _, entry := range folderEntries(text) {
				if u := m.unitCalled(entry.folder); u != nil && m.guided[u].words == "" {
					m.guided[u] = quote{entry.words, file}
				}
			}
		}
	}
}

// unitCalled returns the module at a folder or, if the root has no such folder, the only one whose path ends in it.
func (m *mapper) unitCalled(folder string) (found *unit) {
	if m.tree.HasFolder(folder) {
		return m.units[folder]
	}
	for _, u := range m.units {
		if strings.HasSuffix(u.Path, "/"+folder) {
			if found != nil {
				return nil
			}
			found = u
		}
	}
	return found
}

type folderEntry struct{ folder, words string }

// folderEntries reads the list items, table rows and lines of drawn trees that start with a folder and go on to describe it.
func folderEntries(text string) []folderEntry {
	type level struct {
		indent int
		folder string
	}
	var entries []folderEntry
	var above []level
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t\u00a0│├└─|-*+")
		indent, listed := len([]rune(line[:len(line)-len(rest)])), strings.TrimSpace(line[:len(line)-len(rest)]) != ""
		name, words, _ := strings.Cut(strings.TrimSpace(rest), " ")
		quoted, labelled := strings.HasPrefix(name, "`"), strings.HasSuffix(strings.TrimRight(name, "*"), ":")
		name = strings.Trim(name, "`*:")
		if !strings.HasSuffix(name, "/") && (!quoted || !strings.Contains(name, "/")) {
			if !listed {
				above = above[:0]
			}
			continue
		}
		folder := path.Clean(strings.TrimPrefix(name, "/"))
		for len(above) > 0 && above[len(above)-1].indent >= indent {
			above = above[:len(above)-1]
		}
		// A tree's first line may be the checkout's own name, so only its branches are joined.
		if len(above) > 0 && !walk.Within(folder, above[len(above)-1].folder) {
			folder = path.Join(above[len(above)-1].folder, folder)
		}
		if listed {
			above = append(above, level{indent, folder})
		}
		described := strings.TrimLeft(words, " \t#:|-–—←<")
		parted := labelled || described != strings.TrimLeft(words, " ")
		described, _, _ = strings.Cut(described, " |")
		sentence := []rune(prose.Sentence(prose.Plain(described)))
		if listed && parted && strings.Count(string(sentence), " ") >= 2 {
			sentence[0] = unicode.ToUpper(sentence[0])
			entries = append(entries, folderEntry{folder, string(sentence)})
		}
	}
	return entries
}
