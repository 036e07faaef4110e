package proof

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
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
	s.differs = len(paths) > 0
	paths = slices.DeleteFunc(paths, func(name string) bool { return !s.Filter.IsSource(name) })
	committed, err := s.Base.read(ctx, paths)
	if err != nil {
		return nil, err
	}
	before, err := s.outlined(ctx, committed)
	if err != nil {
		return nil, err
	}
	after, err := s.outlined(ctx, s.readWorking(paths))
	if err != nil {
		return nil, err
	}
	var files []*change.File
	for _, name := range paths {
		if before[name] != nil || after[name] != nil {
			files = append(files, change.NewFile(name, before[name], after[name], &s.Filter.Rules.Rules))
		}
	}
	return change.New(files), nil
}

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

// outlined asks the scanner what the files declare.
func (s *Session) outlined(ctx context.Context, files map[string]git.File) (map[string]*change.Version, error) {
	versions := map[string]*change.Version{}
	if len(files) == 0 {
		return versions, nil
	}
	tree := afero.NewMemMapFs()
	var paths []string
	for name, file := range files {
		if err := afero.WriteFile(tree, name, file.Data, 0o600); err != nil {
			return nil, err
		}
		paths = append(paths, name)
	}
	outlines, err := s.Outline(ctx, tree, paths)
	for _, outline := range outlines {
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
	parts := change.NewFile(named.File, nil, named.Version, &s.Filter.Rules.Rules).Split(named.Version)
	code := []string{parts.Code}
	for _, name := range s.today.files {
		if name != named.File {
			code = append(code, name, s.today.hashes[name])
		}
	}
	named.Code, named.Tests = change.Digest(code...), change.Digest(parts.Tests)
	return err
}
