package manifest

import (
	"cmp"
	"strings"
)

// readCMake makes a document of the file's calls, each with its first argument as a key below it.
func readCMake(m *Manifest, text string) {
	list := tokenize(text, "#")
	m.Document = &Node{Line: 1}
	for i, t := range list {
		if t.quoted || list.word(i+1) != "(" || i+2 >= len(list) {
			continue
		}
		command, first := strings.ToLower(t.text), list[i+2].text
		m.Document.add(command, t.line).add(first, t.line)
		switch {
		case first == "$":
		case command == "project":
			m.Name = cmp.Or(m.Name, first)
		case (command == "option" || strings.HasSuffix(command, "_option")) &&
			!list.group(i+1).has("ON") && !list.group(i+1).has("$"):
			m.Switches = append(m.Switches, first)
		case command == "find_package":
			m.Dependencies = append(m.Dependencies, Dependency{Name: first, Line: t.line})
		case command == "add_subdirectory":
			m.Includes = append(m.Includes, Include{pathAt(list, i+2) + "/CMakeLists.txt", "cmake"})
		case command == "include":
			m.Includes = append(m.Includes, Include{pathAt(list, i+2), "cmake"})
		case command == "fetchcontent_declare":
			m.Dependencies = append(m.Dependencies, Dependency{Name: first, Line: t.line})
		case command == "add_executable":
			m.Executables = append(m.Executables, first)
		}
	}
}

// pathAt joins a path that was split at its slashes.
func pathAt(list tokens, i int) string {
	file := list[i].text
	for ; list.word(i+1) == "/"; i += 2 {
		file += "/" + list.word(i+2)
	}
	return file
}
