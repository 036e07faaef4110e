// Package change describes how the working tree differs from its base: the files, their hunks, and
// the tests that they declare. It reads nothing and runs nothing.
package change

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Change is how the working tree differs from the base.
type Change struct {
	Files []*File
	// Code identifies what changed apart from the tests, and Tests what changed in them. Each is
	// empty if nothing did.
	Code, Tests string
	// Gone are the base's tests that no file declares any more, under any name.
	Gone []*Test

	// Policies are the policy files that differ, and Others says that more of runner's own files do.
	Policies []string
	Others   bool
	// Submodules are those that a commit moves.
	Submodules []string
	// Commits lead from the base to HEAD, the oldest first. Uncommitted are the paths that differ from HEAD.
	Commits     []Commit
	Uncommitted []string

	byPath map[string]*File
}

// New describes the change to some files, which are sorted by path.
func New(files []*File) *Change {
	c := &Change{Files: files, byPath: map[string]*File{}}
	for _, f := range files {
		c.byPath[f.Path] = f
	}
	c.followRelease()
	c.pairTests()
	c.summarize()
	return c
}

func (c *Change) summarize() {
	var code, tests []string
	for _, f := range c.Files {
		before, after := f.Split(f.Old), f.Split(f.New)
		// A file that git calls changed and that reads the same has another mode or target.
		onlyProduct := f.Role != RoleTest && !f.HasInlineTests()
		if before.Code != after.Code || onlyProduct {
			code = append(code, f.Path, after.Code)
		}
		if before.Tests != after.Tests {
			tests = append(tests, f.Path, after.Tests)
		}
		for _, h := range f.exampleHunks() {
			tests = append(tests, f.Path, f.New.Text(h.New))
		}
	}
	if code != nil {
		c.Code = Digest(code...)
	}
	if tests != nil {
		c.Tests = Digest(tests...)
	}
}

// File returns nil for a file that did not change.
func (c *Change) File(path string) *File { return c.byPath[path] }

// Adds says whether the base lacks the file.
func (c *Change) Adds(path string) bool {
	f := c.File(path)
	return f != nil && f.Old == nil
}

// Deletes says whether the working tree lacks a file of the base.
func (c *Change) Deletes(path string) bool {
	f := c.File(path)
	return f != nil && f.New == nil
}

// Differs says whether anything differs from the base, be it only runner's own files.
func (c *Change) Differs() bool {
	return len(c.Files)+len(c.Policies)+len(c.Submodules) > 0 || c.Others
}

// ReachesProduct says whether the product can behave otherwise than on the base.
func (c *Change) ReachesProduct() bool {
	return c.Any(func(f *File) bool { return f.Effect >= OnBuild })
}

// Any says whether some changed file fits.
func (c *Change) Any(fits func(*File) bool) bool { return slices.ContainsFunc(c.Files, fits) }

// Paths lists the changed files that fit.
func (c *Change) Paths(fits func(*File) bool) []string {
	var paths []string
	for _, f := range c.Files {
		if fits(f) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Digest identifies some texts. Evidence stores it, so the way in which it is made is part of that format.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}
