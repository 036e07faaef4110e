package ruby

import (
	"strings"

	"example.com/runner/wasm/internal/outline"
)

const (
	groups = " describe context feature xdescribe xcontext fdescribe fcontext "
	// The examples of a shared group run under the names of the groups that include it.
	sharedGroups = " shared_examples shared_examples_for shared_context "
	examples     = " it specify example scenario its xit xspecify xexample xscenario fit "
)

// findTests reads RSpec's examples, and minitest's methods and test blocks.
func findTests(r *outline.Reader) {
	f := testFinder{Reader: r}
	for i := 0; i < len(r.Code); i++ {
		if !r.StartsLine(i) {
			continue
		}
		f.classes, f.described = f.classes.At(i), f.described.At(i)
		start := i
		if r.Word(i) == "RSpec" && r.Mark(i+1) == '.' {
			i += 2
		}
		if !r.MarkIn(i+1, "=.,") && len(f.classes)+len(f.described) < outline.MaxNesting {
			f.readMinitest(start, i)
			i = f.readSpec(start, i)
		}
	}
}

// testFinder holds the classes and the example groups that are open.
type testFinder struct {
	*outline.Reader
	classes, described outline.Suites
}

func (f *testFinder) inTestClass() bool {
	return len(f.classes) > 0 && (f.TestFile || strings.Contains(f.classes[len(f.classes)-1].Name, "Test"))
}

// readMinitest reads a class or a test, in the statement that begins at start and has its keyword at i.
func (f *testFinder) readMinitest(start, i int) {
	add := func(name string, dynamic bool) {
		f.Tests = append(f.Tests, f.classes.Test(name, dynamic, f.Lines(start, statementEnd(f.Reader, start))))
	}
	switch word := f.Word(i); {
	case opensClass(f.Reader, i):
		_, end := f.Name(i+1, "::")
		// A runner names Shop::CartTest as it does a CartTest inside module Shop.
		last := statementEnd(f.Reader, start)
		for part := range strings.SplitSeq(f.Source(i+1, end), "::") {
			f.classes = append(f.classes, outline.Suite{Name: part, End: last})
		}
	case word == "def" && f.inTestClass() && strings.HasPrefix(f.Word(i+1), "test_"):
		name := f.Word(i + 1)
		if f.MarkIn(i+2, "?!") {
			name = f.Source(i+1, i+3)
		}
		add(name, false)
	case word == "test" && f.inTestClass():
		title, constant := readTitle(f.Reader, i+1)
		add("test_"+strings.Join(strings.Fields(title), "_"), !constant)
	}
}

// readSpec does the same for a group or an example, and returns the last token that it took.
func (f *testFinder) readSpec(start, i int) int {
	word := f.Word(i)
	shared, inGroup := outline.Among(word, sharedGroups), len(f.described) > 0
	switch {
	case (shared || outline.Among(word, groups)) && (f.TestFile || i > start || inGroup):
		title, constant := readTitle(f.Reader, i+1)
		group := outline.Suite{Name: title, Dynamic: !constant || shared, End: statementEnd(f.Reader, start)}
		f.described = append(f.described, group)
	case outline.Among(word, examples) && (inGroup || f.inTestClass()):
		title, constant := readTitle(f.Reader, i+1)
		end := statementEnd(f.Reader, start)
		f.Tests = append(f.Tests, f.described.Test(title, !constant || word == "its", f.Lines(start, end)))
		return end - 1
	}
	return i
}

// readTitle reads a first argument. The name of a class is as constant as a string.
func readTitle(r *outline.Reader, i int) (title string, constant bool) {
	if r.Mark(i) == '(' {
		i++
	}
	end := i
	for end < len(r.Code) && !r.MarkIn(end, ",){") && r.Word(end) != "do" && !r.StartsLine(end) {
		end = r.Next(end)
	}
	if _, after := r.Name(i, "::"); after == end && outline.IsUpper(r.Word(i)) {
		return r.Source(i, end), true
	}
	if source := r.Source(i, end); end == i+1 && len(source) > 1 && source[0] == '\'' {
		return singleQuoted.Replace(source[1 : len(source)-1]), true
	}
	return r.Title(i, end)
}

var singleQuoted = strings.NewReplacer(`\'`, `'`, `\\`, `\`)
