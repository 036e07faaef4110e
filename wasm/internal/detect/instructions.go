package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
)

// readInstructions gathers the commands that files such as AGENTS.md state, at the root and beside each package.
func (s *scanner) readInstructions() {
	s.stated = calls{}
	if s.tables.Instructions == nil {
		return
	}
	folders, read := []string{"."}, map[string]bool{}
	for _, p := range s.packages {
		folders = append(folders, p.folder.path)
	}
	for _, at := range folders {
		for _, name := range s.tree.Names(at) {
			if file := path.Join(at, name); !read[file] && glob.Any(s.tables.Instructions.Files, strings.ToLower(name)) {
				read[file] = true
				s.readStated(file)
			}
		}
	}
}

// readStated takes the lines of code blocks, and the spans of code on lines that warn of nothing.
func (s *scanner) readStated(file string) {
	text, _ := s.tree.Read(file) // an unreadable file is listed as skipped
	home := path.Dir(file)
	fenced, at := false, home
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		warns := slices.ContainsFunc(s.tables.Instructions.Warnings, func(word string) bool {
			return strings.Contains(strings.ToLower(line), word)
		})
		named := s.folderNamed(home, line)
		switch {
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			fenced, at = !fenced, home
		case warns:
		case fenced:
			command, _, _ := strings.Cut(strings.TrimPrefix(line, "$ "), " #")
			// A folder that is entered within a line is seldom meant for the next.
			if ends := s.addScript(s.stated, file, &manifest.Node{Value: command, Line: i + 1},
				cmp.Or(named, at)); !strings.Contains(command, "&&") && named == "" {
				at = ends
			}
		default:
			for n, span := range strings.Split(line, "`") {
				// One word alone is a tool's name, and no command.
				if n%2 == 1 && strings.Contains(span, " ") {
					s.addScript(s.stated, file, &manifest.Node{Value: span, Line: i + 1}, cmp.Or(named, home))
				}
			}
		}
	}
}

// folderNamed returns the folder in which a line says to run its command, as "# in web/" does, or "".
func (s *scanner) folderNamed(home, line string) string {
	all := strings.Fields(line)
	for i := 1; i < len(all); i++ {
		folder := path.Join(home, strings.Trim(all[i], "`,.:;()"))
		if slices.Contains([]string{"in", "from", "inside"}, strings.ToLower(strings.Trim(all[i-1], "("))) &&
			s.tree.HasFolder(folder) {
			return folder
		}
	}
	return ""
}
