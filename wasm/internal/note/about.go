package note

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// How a note is tied to a likely file, the closest first.
const (
	byFile = iota
	bySymbol
	byTest
	byModule
	byProject
	unrelated
)

// wholeProject is how a note names the workspace's root.
const wholeProject = "./"

// mostNamesakes is how many files may have a name, or define one, before it points at none of them.
const mostNamesakes = 3

// Tree is what the names in a note can refer to.
type Tree struct {
	Paths   []string
	Sources []source.File
	Modules []abi.Module
}

// About returns the notes on the pages that name a likely file, one of its symbols or its module, the closest first.
// It also returns the other notes on foreign pages.
func About(tree Tree, likely []abi.Hint, pages []abi.NotePage) (about, foreign []abi.PageNote) {
	type tied struct {
		abi.PageNote
		by, file int
	}
	var found []tied
	var m *matcher
	for i := range pages {
		page := &pages[i]
		for _, note := range read(page) {
			if m == nil {
				m = newMatcher(tree, likely)
			}
			by, file := m.closest(namesIn(note.Heading+"\n"+note.Text), page)
			repeated := slices.ContainsFunc(found, func(other tied) bool { return other.Text == note.Text })
			if by != unrelated && !repeated {
				found = append(found, tied{note, by, file})
			} else if page.Foreign {
				foreign = append(foreign, note)
			}
		}
	}
	sort.SliceStable(found, func(i, j int) bool {
		a, b := found[i], found[j]
		return a.by < b.by || a.by == b.by && a.file < b.file
	})
	for _, note := range found {
		about = append(about, note.PageNote)
	}
	return about, foreign
}

// A name is a word of a note, or a whole code span.
type name struct {
	text string
	// isCode tells it from a word of prose.
	isCode bool
}

func namesIn(text string) []name {
	var names []name
	for i, part := range strings.Split(text, "`") {
		inSpan := i%2 == 1
		if inSpan {
			names = append(names, name{part, true})
		}
		words := strings.FieldsFunc(strings.ReplaceAll(part, "](", " "), func(r rune) bool {
			return unicode.IsSpace(r) || strings.ContainsRune(",;:#\"'“”‘’，。、：（）", r)
		})
		for at, word := range words {
			word = strings.TrimRight(strings.TrimLeft(word, "([*"), ".!?*])")
			isCall := strings.HasSuffix(word, "(")
			isCompound := len(word) > 1 && strings.ContainsFunc(word[1:], func(r rune) bool {
				return unicode.IsUpper(r) || strings.ContainsRune("_./", r)
			})
			isModule := at+1 < len(words) && slices.Contains([]string{"module", "package", "folder"}, strings.TrimRight(words[at+1], "."))
			names = append(names, name{strings.TrimSuffix(word, "("), inSpan || isCall || isCompound || isModule})
		}
	}
	return names
}

// subject is a likely file, with the names that point at it.
type subject struct {
	abi.Hint
	symbols map[string]bool
	module  abi.Module
}

type matcher struct {
	subjects []subject
	// byBase lists the tree's files by their last part.
	byBase map[string][]string
}

func newMatcher(tree Tree, likely []abi.Hint) *matcher {
	m := &matcher{byBase: map[string][]string{}}
	for _, file := range tree.Paths {
		m.byBase[path.Base(file)] = append(m.byBase[path.Base(file)], file)
	}
	definers := map[string][]string{}
	for i := range tree.Sources {
		file := &tree.Sources[i]
		for _, symbol := range file.Outline.AllSymbols() {
			if known := definers[symbol.Name]; len(known) <= mostNamesakes && !slices.Contains(known, file.Path) {
				definers[symbol.Name] = append(known, file.Path)
			}
		}
	}
	for _, hint := range likely {
		s := subject{Hint: hint, symbols: map[string]bool{}}
		for symbol, files := range definers {
			if len(files) <= mostNamesakes && slices.Contains(files, hint.Path) {
				s.symbols[symbol] = true
			}
		}
		for _, module := range tree.Modules {
			if walk.Within(hint.Path, module.Path) && (s.module.Path == "" || walk.Within(module.Path, s.module.Path)) {
				s.module = module
			}
		}
		m.subjects = append(m.subjects, s)
	}
	return m
}

// closest returns a note's closest tie to a likely file, and that file's rank.
func (m *matcher) closest(names []name, page *abi.NotePage) (by, file int) {
	by = unrelated
	if !page.Foreign && slices.Contains(names, name{wholeProject, true}) {
		by = byProject
	}
	for i := range m.subjects {
		if tie := m.tie(names, page, &m.subjects[i]); tie < by {
			by, file = tie, i
		}
	}
	return by, file
}

func (m *matcher) tie(names []name, page *abi.NotePage, s *subject) int {
	has := func(fits func(name) bool) bool { return slices.ContainsFunc(names, fits) }
	onItsPage := page.Module != "" && page.Module == s.module.Page
	switch {
	case page.Foreign && has(func(n name) bool { return n.text == s.Path }):
		return byFile
	case page.Foreign: // a shorter name may be the other repository's
		return unrelated
	case has(func(n name) bool { return m.namesFile(n, s.Path, onItsPage) }):
		return byFile
	case has(s.hasSymbol):
		return bySymbol
	case len(s.Tests) > 0 && has(func(n name) bool { return m.namesFile(n, s.Tests[0], onItsPage) }):
		return byTest
	case has(s.liesIn):
		return byModule
	case onItsPage && !has(func(n name) bool { return n.isCode && m.byBase[path.Base(n.text)] != nil }):
		return byModule
	}
	return unrelated
}

// namesFile takes a file's path, or an end of it that few other files share.
func (m *matcher) namesFile(n name, file string, onItsPage bool) bool {
	end := "/" + strings.TrimPrefix(n.text, "./")
	if end == "/"+file {
		return true
	}
	if !n.isCode || !strings.HasSuffix(file, end) {
		return false
	}
	namesakes := 0
	for _, other := range m.byBase[path.Base(file)] {
		if "/"+other == end {
			return false // it is that file's whole path
		}
		if strings.HasSuffix(other, end) {
			namesakes++
		}
	}
	return onItsPage || namesakes <= mostNamesakes
}

// hasSymbol takes a symbol alone, called or qualified. In a path, a word is a folder or a file.
func (s *subject) hasSymbol(n name) bool {
	if !n.isCode || strings.ContainsAny(n.text, "/ ") || path.Ext(n.text) == path.Ext(s.Path) && path.Ext(n.text) != "" {
		return false
	}
	parts := strings.FieldsFunc(n.text, func(r rune) bool { return strings.ContainsRune(".(:", r) })
	return slices.ContainsFunc(parts, func(part string) bool { return s.symbols[part] })
}

// liesIn takes the name of the file's module, or any folder above the file but the root.
func (s *subject) liesIn(n name) bool {
	folder := strings.TrimRight(strings.TrimPrefix(n.text, "./"), "/*")
	if !n.isCode || folder == "" {
		return false
	}
	return strings.HasPrefix(s.Path, folder+"/") || folder == s.module.Name && s.module.Path != "."
}
