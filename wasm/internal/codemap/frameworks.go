package codemap

import (
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/walk"
)

// frameworks gives each of the scan's frameworks the version that is asked for by the first package with a fair share of the code.
func (m *mapper) frameworks() []abi.FrameworkUse {
	uses := []abi.FrameworkUse{}
	for _, name := range m.project.Scan.Frameworks {
		use := abi.FrameworkUse{Name: name}
		if at := m.declarer(name); at >= 0 {
			declared := m.project.Packages[at].Declarations[name]
			text, _ := m.tree.Borrow(declared.File, 0) // it was read before
			for range declared.Line - 1 {
				_, text, _ = strings.Cut(text, "\n")
			}
			text, _, _ = strings.Cut(text, "\n")
			use.Version, use.Evidence = versionIn(text), declared.File+":"+strconv.Itoa(declared.Line)
		}
		uses = append(uses, use)
	}
	return uses
}

func (m *mapper) declarer(framework string) int {
	for i := range m.project.Packages {
		if pkg := &m.project.Packages[i]; pkg.Test || pkg.Declarations[framework].Line == 0 {
			continue
		}
		inside := 0
		for j := range m.project.Sources {
			if walk.Within(m.project.Sources[j].Path, m.project.Scan.Packages[i].Path) {
				inside++
			}
		}
		if inside*10 >= len(m.project.Sources) {
			return i
		}
	}
	return -1
}

// versionIn returns the one version on a line, with its operator. With several, as in a range, it returns "".
func versionIn(line string) string {
	if strings.Contains(line, "<Project ") { // its version is the build tool's
		return ""
	}
	line, _, _ = strings.Cut(line, "#")
	line = strings.NewReplacer("~> ", " ~>", ">= ", " >=", ">=", " >=", "~=", " ~=", "==", " ", "<", " ").Replace(line)
	var found []string
	for _, word := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\"',:;()|", r) }) {
		if number := strings.TrimLeft(word, "^~>=v"); number != "" && number[0] >= '0' && number[0] <= '9' {
			found = append(found, word)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return strings.Clone(found[0])
}
