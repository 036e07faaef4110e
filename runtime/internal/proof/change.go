package proof

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/wasm/abi"
)

// readChange compares the working tree with the base.
func (s *Session) readChange(ctx context.Context) (*change.Change, error) {
	if s.Base == nil {
		return change.New(nil), nil
	}
	paths, err := s.Base.changed(ctx, s.today)
	if err != nil {
		return nil, err
	}
	commits, uncommitted, err := s.Base.history(ctx)
	if err != nil {
		return nil, err
	}
	committed := map[string]bool{}
	for _, commit := range commits {
		for _, name := range commit.Paths {
			committed[name] = true
		}
	}
	// What a commit holds is no by-product, whatever its name.
	sources := keep(paths, func(name string) bool { return s.Filter.IsSource(name) || committed[name] && !isOurs(name) })
	before, err := s.Base.read(ctx, sources)
	if err != nil {
		return nil, err
	}
	files, err := s.compare(ctx, sources, before, s.readWorking(sources))
	if err == nil {
		err = s.readAffected(ctx, files)
	}
	if err != nil {
		return nil, err
	}
	c := change.New(files)
	c.Commits, c.Uncommitted = commits, uncommitted
	c.Others = len(paths) > len(files)
	c.Policies = s.changedPolicies(ctx, paths)
	c.Submodules = keep(slices.Sorted(maps.Keys(committed)), func(name string) bool {
		isFolder, _ := afero.DirExists(s.Disk, name) // what cannot be seen is not checked out
		return isFolder && c.File(name) == nil
	})
	return c, nil
}

// compare pairs the two versions of each file.
func (s *Session) compare(ctx context.Context, paths []string, old, current map[string]git.File) ([]*change.File, error) {
	before, err := s.outlined(ctx, old)
	if err != nil {
		return nil, err
	}
	after, err := s.outlined(ctx, current)
	if err != nil {
		return nil, err
	}
	var files []*change.File
	for _, name := range paths {
		if before[name] != nil || after[name] != nil {
			files = append(files, change.NewFile(name, before[name], after[name], &s.Filter.Rules.Rules.Rules))
		}
	}
	return files, nil
}

// changedPolicies finds the policy's files among the changed paths, and in the submodules, which those leave out.
func (s *Session) changedPolicies(ctx context.Context, changed []string) []string {
	policies := keep(changed, IsPolicy)
	for _, name := range s.Policies {
		if !IsPolicy(name) && (slices.Contains(changed, name) || s.differsFromPinned(ctx, name)) {
			policies = append(policies, name)
		}
	}
	return policies
}

func (s *Session) differsFromPinned(ctx context.Context, name string) bool {
	base, ok := s.Base.(commit)
	if !ok {
		return false
	}
	// A file that cannot be read on one side differs.
	before, _ := base.repo.ReadPinned(ctx, base.id, name)
	after, _ := afero.ReadFile(s.Disk, name)
	return text.LF(string(before)) != text.LF(string(after))
}

// readAffected asks which tests the files can reach, and which of the documents among them code reads.
func (s *Session) readAffected(ctx context.Context, files []*change.File) (err error) {
	byPath := map[string]*change.File{}
	for _, f := range files {
		byPath[f.Path] = f
	}
	if len(files) == 0 {
		return nil
	}
	if s.affected, err = s.Affected(ctx, slices.Sorted(maps.Keys(byPath))); err != nil {
		return err
	}
	rules := &s.Filter.Rules.Rules
	isProduct := func(reader string) bool {
		isTest := slices.ContainsFunc(s.affected.Tests, func(test abi.AffectedTest) bool { return test.Path == reader })
		return !isTest && !rules.Build.Match(reader)
	}
	for _, document := range s.affected.Documents {
		if f := byPath[document.Path]; f != nil && f.Effect == change.NoEffect {
			f.ReadBy(document.Examples || !slices.ContainsFunc(document.Readers, isProduct))
		}
	}
	return nil
}

// readUnchanged lists the tests of the files that did not change, and that the change can reach.
func (s *Session) readUnchanged(ctx context.Context) error {
	if s.judge.Unchanged != nil {
		return nil
	}
	s.judge.Unchanged, s.judge.Reached = change.NewIndex(), s.NearestTests()
	paths := slices.DeleteFunc(s.NearestTests(), func(name string) bool { return s.change.File(name) != nil })
	versions, err := s.outline(ctx, s.readWorking(paths), abi.OutlineRequest{})
	for _, name := range paths {
		versions[name].MarkUnchanged()
		s.judge.Unchanged.Add(versions[name])
	}
	return err
}

// NearestTests lists the test files that the change can reach, the nearest first.
func (s *Session) NearestTests() []string { return testPaths(s.affected) }

func testPaths(affected *abi.Affected) []string {
	var paths []string
	for _, test := range affected.Tests {
		paths = append(paths, test.Path)
	}
	return paths
}

// TestFiles is how many the tree has in all, or 0 if nothing changed.
func (s *Session) TestFiles() int { return s.affected.TestFiles }

// readWorking gives no content for a link or an unreadable file, and leaves out one that is absent.
func (s *Session) readWorking(paths []string) map[string]git.File {
	files := map[string]git.File{}
	for _, name := range paths {
		_, listed := s.today.hashes[name]
		if data, err := afero.ReadFile(s.Disk, name); err == nil || listed {
			files[name] = git.File{Data: data}
		}
	}
	return files
}

// outlined asks the scanner what the files declare, and which of their text is code.
func (s *Session) outlined(ctx context.Context, files map[string]git.File) (map[string]*change.Version, error) {
	return s.outline(ctx, files, abi.OutlineRequest{Code: true})
}

func (s *Session) outline(ctx context.Context, files map[string]git.File, request abi.OutlineRequest) (map[string]*change.Version, error) {
	versions := map[string]*change.Version{}
	if len(files) == 0 {
		return versions, nil
	}
	tree := afero.NewMemMapFs()
	for name, file := range files {
		if err := afero.WriteFile(tree, name, file.Data, 0o600); err != nil {
			return nil, err
		}
		request.Paths = append(request.Paths, name)
	}
	outlines, err := s.Outline(ctx, tree, request)
	if err != nil {
		return nil, err
	}
	for _, outline := range outlines.Files {
		versions[outline.Path] = change.NewVersion(change.Content(files[outline.Path]), outline)
	}
	return versions, err
}

// SplitNamed splits PATH::NAME. The name may be empty.
func SplitNamed(named string) (file, name string) {
	file, name, _ = strings.Cut(named, "::")
	return file, name
}

// readNamed fills in the file of the tests that the user named.
func (s *Session) readNamed(ctx context.Context, named *verdict.NamedTests) error {
	if f := s.change.File(named.File); f != nil && f.New != nil {
		named.Version = f.New
		return nil
	}
	versions, err := s.outlined(ctx, s.readWorking([]string{named.File}))
	named.Version = versions[named.File]
	named.Version.MarkUnchanged()
	if named.Version == nil || s.Base != nil {
		return err
	}
	// With no base, all else counts as the code, so that a fix shows as a change to it.
	parts := change.NewFile(named.File, nil, named.Version, &s.Filter.Rules.Rules.Rules).Split(named.Version)
	code := []string{parts.Code}
	for _, name := range s.today.files {
		if name != named.File {
			code = append(code, name, s.today.hashes[name])
		}
	}
	named.Code, named.Tests = change.Digest(code...), change.Digest(parts.Tests)
	return err
}
