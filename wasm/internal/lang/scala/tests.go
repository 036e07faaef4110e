package scala

import (
	"strings"

	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
)

const verbs = " should must can "

// specs gathers tests as ScalaTest and MUnit name them: under their class, with the titles around them before their own.
type specs struct {
	*outline.Reader
	classes, titles outline.Suites
	// subject is what "it" stands for in a FlatSpec.
	subject outline.Suite
	// otherNames is set for a framework that joins the titles in its own way.
	otherNames bool
}

func findTests(r *outline.Reader) {
	for i := range r.Symbols {
		if r.IsMarked(i, " Test ParameterizedTest ") {
			r.AddTest(i).Name = strings.Trim(r.Symbols[i].Name, "`")
		}
	}
	if !r.TestFile || len(r.Tests) > 0 {
		return
	}
	s := &specs{Reader: r}
	for _, imported := range r.Imports {
		s.otherNames = s.otherNames || strings.HasPrefix(imported.Path, "org.specs2") ||
			strings.HasPrefix(imported.Path, "zio.test") || strings.HasPrefix(imported.Path, "utest")
	}
	for i := 0; i < len(r.Code); {
		s.classes, s.titles = s.classes.At(i), s.titles.At(i)
		i = max(i+1, s.read(i))
	}
}

// read looks at one token. It returns the end of a test that starts there, or else 0.
func (s *specs) read(i int) int {
	word, next := s.Word(i), s.Word(i+1)
	switch {
	case len(s.classes)+len(s.titles) >= outline.MaxNesting:
	case outline.Among(word, " class object trait ") && next != "":
		// A trait's tests run under the classes that mix it in.
		s.classes = append(s.classes, outline.Suite{
			Name: next, Dynamic: word == "trait" || s.Word(i-1) == "abstract", End: s.end(i),
		})
	case len(s.classes) == 0:
	case word == "behavior" && next == "of":
		s.subject = s.title(i+2, i+3, "")
	case (word == "it" || word == "they" || word == "ignore") && outline.Among(next, verbs):
		return s.sentence(i)
	case s.Is(i, lex.String) && outline.Among(next, verbs) && s.Is(i+2, lex.String):
		s.subject = s.title(i, i+1, "")
		return s.sentence(i)
	case s.Is(i, lex.String):
		return s.phrase(i)
	case s.Mark(i+1) == '(' && s.Word(i-1) != "def" && (s.MarkIn(s.Next(i+1), "({:") || s.Word(s.Next(i+1)) == "in"):
		return s.call(i)
	}
	return 0
}

// call reads test("a") { and describe("a") {.
func (s *specs) call(i int) int {
	word, end := s.Word(i), s.ArgumentEnd(i+2, s.Next(i+1)-1)
	if s.Is(i+2, lex.String) && s.Mark(i+3) == '.' {
		end = i + 3 // MUnit's options, as in "a".ignore
	}
	switch word {
	case "describe", "suite":
		s.open(i, s.title(i+2, end, ""))
	case "Feature":
		s.open(i, s.title(i+2, end, "Feature: "))
	case "Scenario":
		return s.add(i, s.title(i+2, end, "Scenario: "))
	case "test", "it", "they", "ignore", "property":
		return s.add(i, s.title(i+2, end, ""))
	}
	return 0
}

// sentence reads a FlatSpec's: it should "add" in {.
func (s *specs) sentence(i int) int {
	if !s.Is(i+2, lex.String) {
		return 0
	}
	title := s.title(i+2, i+3, strings.TrimPrefix(s.subject.Name+" "+s.Word(i+1)+" ", " "))
	title.Dynamic = title.Dynamic || s.subject.Dynamic
	return s.add(i, title)
}

// phrase reads the strings of a WordSpec or a FreeSpec: "A cart" should {, "A cart" - { and "add" in {.
func (s *specs) phrase(i int) int {
	next := s.Word(i + 1)
	switch {
	case !s.StartsLine(i) && s.Mark(i-1) != '{':
	case outline.Among(next, " in ignore is taggedAs ") || s.otherNames && s.Separator(i+1, ">>"):
		return s.add(i, s.title(i, i+1, ""))
	case !s.MarkIn(i+2, "{:"):
	case s.Mark(i+1) == '-':
		s.open(i, s.title(i, i+1, ""))
	case outline.Among(next, verbs) || outline.Among(next, " when which that "):
		title := s.title(i, i+1, "")
		title.Name += " " + next
		s.open(i, title)
	}
	return 0
}

func (s *specs) title(start, end int, prefix string) outline.Suite {
	title, constant := s.Title(start, end)
	if source := s.Source(start, end); end == start+1 && (strings.HasPrefix(source, `s"`) || strings.HasPrefix(source, `"""`)) {
		title = strings.Trim(strings.TrimPrefix(source, "s"), `"`)
		constant = source[0] != 's' || !strings.Contains(title, "$")
	}
	return outline.Suite{Name: prefix + strings.TrimSpace(title), Dynamic: !constant}
}

func (s *specs) open(i int, title outline.Suite) {
	title.End = s.end(i)
	s.titles = append(s.titles, title)
}

func (s *specs) add(i int, title outline.Suite) (end int) {
	whole := s.titles.Test(title.Name, title.Dynamic || s.otherNames, s.Lines(i, s.end(i)))
	if !s.otherNames {
		whole.Name = strings.Join(append(whole.Suites, whole.Name), " ")
	}
	s.Tests = append(s.Tests, s.classes.Test(whole.Name, whole.Dynamic, whole.Lines))
	return s.end(i)
}

// end returns the end of the statement in whose first line a token lies.
func (s *specs) end(i int) int {
	const mostBefore = 16
	start := i
	for start > i-mostBefore && !s.StartsLine(start) {
		start--
	}
	end, body := extent(s.Reader, start, i, len(s.Code))
	if s.Mark(body) == '{' && !s.MarkIn(s.Next(body), ".(") {
		return s.Next(body)
	}
	return end
}
