package change

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/wasm/abi"
)

var (
	// expected fits what a test expects, as opposed to what it calls: values, comparisons and assertions.
	expected = lazy.MustCompile(`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w.]*|[=!<>]==?|` +
		`\b(?:true|True|false|False|nil|None|null|assert\w*|expect|to[A-Z]\w*)\b`)
	// dottedName is a string that names code, as a mock's target does.
	dottedName = lazy.MustCompile(`^.[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)+.$`)
)

// dropsExpectation says whether the text after lacks a value, a comparison or an assertion of the text before.
func dropsExpectation(before, after string) bool {
	normal := func(token string) string { return strings.ReplaceAll(token, "'", `"`) }
	left := map[string]int{}
	for _, token := range expected().FindAllString(after, -1) {
		left[normal(token)]++
	}
	return slices.ContainsFunc(expected().FindAllString(before, -1), func(token string) bool {
		left[normal(token)]--
		return left[normal(token)] < 0 && !dottedName().MatchString(token)
	})
}

// DropsExpectation says of one of the base's tests that its new version expects less, or something else.
// A test that only follows a rename does not.
func (t *Test) DropsExpectation() bool { return t.Altered() && dropsExpectation(t.Text, t.Other.Text) }

// Diff shows how one of the base's tests was altered.
func (t *Test) Diff() string {
	_, hunks, _ := strings.Cut(udiff.Unified("a", "b", t.Text+"\n", t.Other.Text+"\n"), "@@\n")
	return hunks
}

// support returns the test code that lies outside any test, less its imports and comments.
func (f *File) support(v *Version, imports Expressions) string {
	if v == nil {
		return ""
	}
	ranges := v.inlineTests()
	if f.Role == RoleTest {
		ranges = []abi.Lines{{First: 1, Last: len(v.Lines)}}
	}
	lines := slices.Clone(v.Lines)
	for _, test := range v.testLines() {
		clear(window(lines, test))
	}
	var kept []string
	for _, r := range ranges {
		for i, line := range window(lines, r) {
			if !v.isComment(r.First+i) && !imports.Match(line) {
				kept = append(kept, line)
			}
		}
	}
	return squeeze(strings.Join(kept, "\n"))
}

// isComment is also true of a blank line. It is false where no lexer reads the file.
func (v *Version) isComment(line int) bool {
	return line <= len(v.Outline.Code) && v.Outline.Code[line-1] == ""
}

// examples returns the documentation that holds a doctest.
func (v *Version) examples() []abi.Lines {
	if v == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Outline.Docs), func(docs abi.Lines) bool {
		return !strings.Contains(v.Text(docs), ">>>") && !strings.Contains(v.Text(docs), "```")
	})
}

// exampleHunks are those that change a doctest and no code.
func (f *File) exampleHunks() []Hunk {
	examples := f.New.examples()
	if f.Old == nil || len(examples) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.Hunks), func(h Hunk) bool {
		overlaps := func(docs abi.Lines) bool { return h.New.First <= docs.Last && h.New.Last >= docs.First }
		code := slices.Concat(window(f.Old.Outline.Code, h.Old), window(f.New.Outline.Code, h.New))
		return strings.Join(code, "") != "" || !slices.ContainsFunc(examples, overlaps)
	})
}

// ChangesDoctest says that a file of the product has a new or altered example in its documentation.
func (f *File) ChangesDoctest() bool { return f.Role == RoleCode && len(f.exampleHunks()) > 0 }
