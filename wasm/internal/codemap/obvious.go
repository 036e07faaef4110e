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

// stem returns a file's name without its extensions.
func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// namesFile reports whether a function's file is named for it, or for a part of its name.
func (m *mapper) namesFile(c *component) bool {
	shown := stem(c.File)
	if glob.Any(m.rules.Unnamed, shown) {
		shown = path.Base(walk.Parent(c.File))
	}
	name, shown := prose.Letters(c.Name), prose.Letters(shown)
	// A file with a short name, such as request.py, does not say which functions it has.
	const longName = 10
	return name == shown || len(shown) >= longName && strings.Contains(name, strings.TrimSuffix(shown, "s"))
}

// addedWords counts the words of a sentence that say more than the name of what it describes.
func (m *mapper) addedWords(name, sentence string) int {
	const stemLength = 5
	if strings.Contains(sentence, "://") && !strings.Contains(sentence, " ") {
		return 0
	}
	added, name := 0, prose.Letters(name)
	for _, word := range wordsOf(sentence) {
		singular := strings.TrimSuffix(word, "s")
		switch {
		case strings.Contains(name, singular[:min(len(singular), stemLength)]):
		case []rune(word)[0] > unicode.MaxLatin1: // some scripts put no space between words
			added += (len([]rune(word)) + 1) / 2
		case len(word) > 2 && !slices.Contains(m.rules.PlainWords, word) && !slices.Contains(m.rules.PlainWords, singular):
			added++
		}
	}
	return added
}

// tellingDoc returns a component's doc comment if it is a sentence that says more than the name, or else "".
func (m *mapper) tellingDoc(c *component) string {
	const fewestHumps = 1
	doc, fewestWords := strings.TrimPrefix(c.Doc, "Class "+c.Name+" "), 6
	if slices.ContainsFunc(wordsOf(doc), func(word string) bool { return slices.Contains(m.rules.Cautions, word) }) {
		fewestWords = 4
	}
	isMarkup := strings.HasPrefix(doc, "<") || strings.HasPrefix(doc, "@") || strings.HasSuffix(doc, ":")
	// A function with a file of its own is easily found, and its comment often lags behind it.
	if c.Kind == "function" && m.namesFile(c) {
		return ""
	}
	if isMarkup || m.addedWords(c.Name+c.File, doc) < fewestWords || m.namesUnknown(doc, fewestHumps) {
		return ""
	}
	return doc
}

// manyModules is the number of modules from which a reader no longer takes in all of them at a glance.
const manyModules = 6

func isNamed(patterns []string, folder string) bool {
	return glob.Any(patterns, strings.ToLower(folder))
}
