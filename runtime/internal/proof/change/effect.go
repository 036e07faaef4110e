package change

import (
	"bytes"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

// Role is what a file is there for.
type Role string

// The roles.
const (
	RoleCode     Role = "code"
	RoleTest     Role = "test"
	RoleDocument Role = "document"
	RoleCI       Role = "ci"
	RoleBuild    Role = "build"
)

// Effect is the most that the change to a file can do.
type Effect int

// The effects, the least first.
const (
	// NoEffect is that of documents, CI files, comments and white space.
	NoEffect Effect = iota
	OnTests
	// OnBuild is that of dependencies, build files and version strings.
	OnBuild
	// DeletesCode means that product code is only taken away.
	DeletesCode
	OnCode
)

func (f *File) roleBy(rules *Rules, outline abi.FileOutline) Role {
	switch {
	case rules.ProductFiles.Match(f.Path):
		return RoleCode
	case outline.TestFile || rules.TestFiles.Match(f.Path):
		return RoleTest
	case rules.CI.Match(f.Path) && !f.IsCode:
		return RoleCI
	case f.IsSettings || rules.Installed.Files.Match(f.Path):
		return RoleBuild
	case rules.Documents.Match(f.Path) && !f.IsCode:
		return RoleDocument
	case rules.Build.Match(f.Path) || rules.CI.Match(f.Path):
		return RoleBuild
	}
	return RoleCode
}

// ReadBy makes a document that code reads a part of that code. With onlyTests, it is the tests' data.
func (f *File) ReadBy(onlyTests bool) {
	f.Role, f.Effect = RoleCode, OnCode
	if onlyTests {
		f.Role, f.Effect = RoleTest, OnTests
	}
}

func (f *File) effect() Effect {
	lexed := f.Old.lexed() && f.New.lexed()
	switch {
	case f.Role == RoleDocument || f.Role == RoleCI:
		return NoEffect
	case lexed && f.onlyComments():
		return NoEffect
	case f.Role == RoleTest:
		return OnTests
	case f.Role == RoleBuild || f.onlyLines(otherVersion):
		return OnBuild
	case f.New == nil:
		return DeletesCode
	case !f.New.lexed():
		return OnCode
	}
	before, after := f.Old.productCode(), f.New.productCode()
	switch {
	case before == after && lexed:
		return OnTests
	case before == after:
		return OnBuild // a new file with no code, such as __init__.py
	case isSubsequence(strings.Fields(after), strings.Fields(before)):
		return DeletesCode
	}
	return OnCode
}

func (v *Version) lexed() bool { return v != nil && v.Outline.Code != nil }

// onlyComments is false where the bytes are the same, since then the mode has changed.
func (f *File) onlyComments() bool {
	sameCode := strings.Join(f.Old.Outline.Code, "") == strings.Join(f.New.Outline.Code, "")
	return sameCode && f.Old.docs() == f.New.docs() && !bytes.Equal(f.Old.Data, f.New.Data)
}

func (v *Version) docs() string {
	var docs string
	for _, lines := range v.Outline.Docs {
		docs += v.Text(lines)
	}
	return docs
}

// productCode returns the tokens outside the inline tests.
func (v *Version) productCode() string {
	if v == nil {
		return ""
	}
	code := slices.Clone(v.Outline.Code)
	for _, tests := range v.inlineTests() {
		clear(window(code, tests))
	}
	return strings.Join(code, "")
}

func isSubsequence(part, whole []string) bool {
	for _, token := range whole {
		if len(part) > 0 && part[0] == token {
			part = part[1:]
		}
	}
	return len(part) == 0
}
