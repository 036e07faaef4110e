package change

import (
	"cmp"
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
	Role     Role
	Effect   Effect
	// IsCode is set for a file in a known language, and IsSettings for a manifest or a tool's settings.
	IsCode, IsSettings bool

	// These say that the change concerns how tests run, how code is checked, or which packages are installed.
	ChangesTestSetup, ChangesLintSetup, ChangesInstalled bool
	// ChangesSupport says that test code changed outside any test: a helper, a table or data.
	// With SupportDropsExpectation, that code lost a value or an assertion.
	ChangesSupport, SupportDropsExpectation bool
}

// NewFile sorts a file by the rules.
func NewFile(path string, before, after *Version, rules *Rules) *File {
	f := &File{Path: path, Old: before, New: after, Hunks: diff(before, after)}
	outline := cmp.Or(after, before).Outline
	f.IsCode = outline.Language != ""
	f.IsSettings = rules.Settings.Match(path)
	f.Role = f.roleBy(rules, outline)
	f.Effect = f.effect()
	f.ChangesTestSetup = f.touches(rules.TestSetup)
	f.ChangesLintSetup = f.touches(rules.LintSetup)
	f.ChangesInstalled = f.touches(rules.Installed)
	oldSupport, newSupport := f.support(before, rules.Signs.Imports), f.support(after, rules.Signs.Imports)
	f.ChangesSupport = oldSupport != newSupport
	f.SupportDropsExpectation = f.ChangesSupport && dropsExpectation(oldSupport, newSupport)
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

func (v *Version) window(lines abi.Lines) []string {
	if v == nil {
		return nil
	}
	return window(v.Lines, lines)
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

// Parts are a file's product code and its test code.
type Parts struct{ Code, Tests string }

// Split divides one of the file's versions.
func (f *File) Split(v *Version) Parts {
	switch {
	case v == nil:
		return Parts{}
	case f.Role == RoleTest:
		return Parts{Tests: strings.Join(v.Lines, "\n") + "\n"}
	case !f.HasInlineTests():
		return Parts{Code: string(v.Data) + "\n"}
	}
	var tests string
	for _, inline := range v.inlineTests() {
		tests += v.Text(inline)
	}
	return Parts{Code: v.outside(v.inlineTests()) + "\n", Tests: tests}
}
