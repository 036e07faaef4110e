package change

import (
	"io/fs"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/wasm/abi"
)

// File is one file on the base and in the working tree. Either version may be nil.
type File struct {
	Path     string
	Old, New *Version
	Hunks    []Hunk
	// IsTest is set for a file that is there for the tests alone, and IsCode for one in a known language.
	IsTest, IsCode bool
	IsDocument     bool
	// IsSettings says that it decides which tests run.
	IsSettings bool
}

// NewFile sorts a file by the rules.
func NewFile(path string, before, after *Version, rules *Rules) *File {
	f := &File{Path: path, Old: before, New: after, Hunks: diff(before, after)}
	known := after
	if known == nil {
		known = before
	}
	f.IsCode = known.Outline.Language != ""
	f.IsTest = (known.Outline.TestFile || rules.TestFiles.Match(path)) && !rules.ProductFiles.Match(path)
	f.IsDocument = !f.IsTest && !f.IsCode && rules.Documents.Match(path)
	f.IsSettings = rules.Settings.Match(path)
	return f
}

// Content is a file as it is stored. A link has [fs.ModeSymlink], and its target as Data.
type Content struct {
	Data []byte
	Mode fs.FileMode
}

// Version is one content of a file, with what it declares.
type Version struct {
	Content
	Lines   []string
	Outline abi.FileOutline
	tests   []*Test
}

// NewVersion joins a file's content with the scanner's outline of it.
func NewVersion(content Content, outline abi.FileOutline) *Version {
	v := &Version{Content: content, Outline: outline}
	v.Lines = strings.Split(text.LF(text.Decode(content.Data)), "\n")
	for _, test := range outline.Tests {
		v.tests = append(v.tests, newTest(outline.Path, test, v.Text(test.Lines)))
	}
	return v
}

// Tests returns the tests that the version declares. A nil version has none.
func (v *Version) Tests() []*Test {
	if v == nil {
		return nil
	}
	return v.tests
}

// Text returns some of the lines.
func (v *Version) Text(lines abi.Lines) string {
	return strings.Join(window(v.Lines, lines), "\n")
}

func window(all []string, lines abi.Lines) []string {
	return all[min(lines.First-1, len(all)):min(lines.Last, len(all))]
}

// outside returns the text that lies in none of the ranges, without its layout.
func (v *Version) outside(ranges []abi.Lines) string {
	lines := slices.Clone(v.Lines)
	for _, r := range ranges {
		clear(window(lines, r))
	}
	return squeeze(strings.Join(lines, "\n"))
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func (v *Version) testLines() []abi.Lines {
	var ranges []abi.Lines
	for _, test := range v.Tests() {
		ranges = append(ranges, test.Lines)
	}
	return ranges
}

// Parts are a file's product code and its test code. Support is the test code outside any test.
type Parts struct{ Code, Tests, Support string }

// Split divides one of the file's versions.
func (f *File) Split(v *Version) Parts {
	switch {
	case v == nil:
		return Parts{}
	case f.IsTest:
		return Parts{Tests: strings.Join(v.Lines, "\n") + "\n", Support: v.outside(v.testLines()) + "\n"}
	case !f.HasInlineTests():
		return Parts{Code: string(v.Data) + "\n"}
	}
	var tests string
	for _, inline := range v.inlineTests() {
		tests += v.Text(inline)
	}
	support := tests
	for _, test := range v.tests {
		support = strings.Replace(support, v.Text(test.Lines), "", 1)
	}
	return Parts{Code: v.outside(v.inlineTests()) + "\n", Tests: tests, Support: squeeze(support)}
}
