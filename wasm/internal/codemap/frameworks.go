package codemap

import (
	"slices"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
)

// frameworks gives each of the scan's frameworks the version that its first declaration asks for.
func (m *mapper) frameworks() []abi.FrameworkUse {
	uses := []abi.FrameworkUse{}
	for _, name := range m.project.Scan.Frameworks {
		use := abi.FrameworkUse{Name: name}
		at := slices.IndexFunc(m.project.Packages, func(p detect.Package) bool {
			return !p.Test && p.Declarations[name].Line > 0
		})
		if at >= 0 {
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

// versionIn returns the one version on a line, with its operator. With several, as in a range, it returns "".
func versionIn(line string) string {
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
