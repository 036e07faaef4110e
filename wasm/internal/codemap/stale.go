package codemap

import (
	"slices"
	"strings"
	"unicode"
)

// namesUnknown reports whether a text has an identifier that the code does not, which shows that it is out of date.
// An identifier is a word with that many capitals after small letters, since brands such as GitHub have one too.
func (m *mapper) namesUnknown(text string, fewestHumps int) bool {
	return slices.ContainsFunc(identifiers(text), func(word string) bool {
		return humps(word) >= fewestHumps && !m.isKnown(word)
	})
}

func identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

func humps(word string) int {
	count := 0
	for i := 1; i < len(word); i++ {
		if 'a' <= word[i-1] && word[i-1] <= 'z' && 'A' <= word[i] && word[i] <= 'Z' {
			count++
		}
	}
	return count
}

// isKnown reports whether the code defines, imports or uses a name, or its singular.
func (m *mapper) isKnown(word string) bool {
	if m.identifiers == nil {
		m.identifiers = map[string]bool{}
		for i := range m.files {
			m.addIdentifiers(i)
		}
	}
	return m.identifiers[word] || m.identifiers[strings.TrimSuffix(word, "s")]
}

func (m *mapper) addIdentifiers(file int) {
	outline := m.files[file].Outline.Whole()
	for i := range outline.Symbols {
		m.identifiers[outline.Symbols[i].Name] = true
	}
	for _, imported := range outline.Imports {
		for _, binding := range imported.Names {
			m.identifiers[binding.Name] = true
		}
	}
	for _, ref := range outline.Refs {
		for part := range strings.FieldsFuncSeq(ref.Name, func(r rune) bool { return r == '.' || r == ':' }) {
			m.identifiers[part] = true
		}
	}
}
