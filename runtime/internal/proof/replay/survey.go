package replay

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/files/git"
)

// A survey reads the user's tree, and decides what stands for each part of it in the copy.
type survey struct {
	rules  *Rules
	top    string // the checkout's root, with links resolved
	prefix string // from top to the workspace
	copy   string // top's counterpart

	givenTop string         // top as the user spells it, perhaps through a link
	mention  *regexp.Regexp // of either, in a text
	// copiesPackages says that installed packages are copied and not linked.
	copiesPackages bool

	inventory
}

// inventory is what a survey found.
type inventory struct {
	tracked  map[string]bool
	folders  map[string]bool // those that hold a tracked file
	entries  map[string]*entry
	ignored  []string          // the copied files that git does not track
	omitted  []string          // caches and build output
	linked   []string          // folders of installed packages
	venvs    []string          // Python environments
	names    map[string]bool   // of all files and folders that were seen
	packages map[string]string // the workspace's own folders that are linked as packages, by package name
	tooLarge []string
}

func newSurvey(root string, repo *git.Repo, rules *Rules) *survey {
	s := &survey{rules: rules, top: realPath(root), prefix: "."}
	s.reset()
	if repo != nil {
		top := realPath(repo.Top())
		if prefix, ok := paths.Within(top, s.top); ok {
			s.top, s.prefix = top, prefix
		}
	}
	s.givenTop = strings.TrimSuffix(filepath.ToSlash(root), "/"+s.prefix)
	if realPath(s.givenTop) != s.top {
		s.givenTop = s.top
	}
	s.mention = mention(s.top, s.givenTop)
	return s
}

func (s *survey) reset() {
	s.inventory = inventory{
		tracked:  map[string]bool{},
		folders:  map[string]bool{},
		entries:  map[string]*entry{},
		names:    map[string]bool{},
		packages: map[string]string{},
	}
}

func (s *survey) original(name string) string { return path.Join(s.top, name) }

// shown returns a path as the user knows it, from the workspace's root.
func (s *survey) shown(name string) string {
	name, _ = paths.Within(s.original(s.prefix), s.original(name))
	return name
}

func (s *survey) take(ctx context.Context, files []string) error {
	track := func(name string) {
		s.tracked[name] = true
		for dir := range parents(name) {
			s.folders[dir] = true
		}
	}
	for _, name := range files {
		track(path.Join(s.prefix, name))
	}
	s.folders[s.prefix] = true
	for dir := range parents(s.prefix) {
		s.folders[dir] = true
	}
	around, err := s.around(ctx)
	if err != nil {
		return err
	}
	for _, name := range around {
		track(name)
	}
	return s.walk(ctx, ".")
}

// around lists the checkout's files outside the workspace, where its configuration and its sibling
// packages may be. Of a very large checkout it lists only those in the folders above the workspace.
func (s *survey) around(ctx context.Context) ([]string, error) {
	if s.prefix == "." {
		return nil, nil
	}
	repo, err := git.Open(ctx, s.top)
	if repo == nil {
		return nil, err
	}
	files, err := repo.Tracked(ctx)
	files = slices.DeleteFunc(files, func(name string) bool { return strings.HasPrefix(name, s.prefix+"/") })
	if len(files) > s.rules.IgnoredFiles {
		s.tooLarge = append(s.tooLarge, s.shown("."))
		files = slices.DeleteFunc(files, func(name string) bool { return !s.folders[path.Dir(name)] })
	}
	return files, err
}

// walk surveys a folder that holds tracked files.
func (s *survey) walk(ctx context.Context, dir string) error {
	children, err := os.ReadDir(s.original(dir))
	if err != nil {
		return err
	}
	_, inWorkspace := paths.Within(s.prefix, dir)
	for _, child := range children {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		name := path.Join(dir, child.Name())
		s.names[child.Name()] = true
		switch {
		case child.Name() == ".git":
		case child.IsDir() && s.folders[name]:
			if err := s.walk(ctx, name); err != nil {
				return err
			}
		case !child.IsDir() && s.tracked[name] && !selects(s.rules.Linked, s.original(name)):
			if e := s.file(name, child); e != nil {
				s.entries[name] = e
			}
		case s.installed(name, child):
		case inWorkspace || s.tracked[name] || paths.Match(s.builtOutputs(), child.Name()):
			s.takeIgnored(name, child)
		}
	}
	return nil
}

func (s *survey) builtOutputs() (patterns []string) {
	for _, rule := range s.rules.Built {
		patterns = append(patterns, rule.Outputs...)
	}
	return patterns
}

// file returns nil for what cannot be copied, such as a socket.
func (s *survey) file(name string, child fs.DirEntry) *entry {
	if target, err := s.readLink(name, child); err == nil {
		return s.link(name, target)
	}
	info, err := child.Info()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	settings := info.Size() <= largestSettings && paths.Match(s.rules.Settings, child.Name())
	return &entry{from: s.original(name), mode: info.Mode(), settings: settings}
}

// datedFile keeps the file's time. That is older than the copy's sources, so that make builds it again.
func (s *survey) datedFile(name string, child fs.DirEntry) *entry {
	e := s.file(name, child)
	info, err := child.Info()
	if err != nil || e == nil {
		return nil
	}
	e.modTime, e.size = info.ModTime(), info.Size()
	return e
}

// readLink also reads a Windows junction, which is an irregular file.
func (s *survey) readLink(name string, child fs.DirEntry) (string, error) {
	if child.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return "", fs.ErrInvalid
	}
	return os.Readlink(s.original(name))
}

// destination returns where a link at name leads in the end, in the user's tree.
func (s *survey) destination(name, target string) string {
	if !filepath.IsAbs(target) {
		target = s.original(path.Dir(name)) + "/" + target
	}
	return realPath(target)
}

// link returns a link that leads into the copy where the original leads into the checkout. It returns
// nil for one to a folder above the checkout, through which all of the original could be reached.
func (s *survey) link(name, target string) *entry {
	destination := s.destination(name, target)
	inside, ok := paths.Within(s.top, destination)
	if _, above := paths.Within(destination, s.top); above && !ok {
		return nil
	}
	if !ok {
		return &entry{mode: fs.ModeSymlink, from: destination}
	}
	// A relative link keeps its text if no other link is on its way.
	next := path.Join(path.Dir(name), target)
	way := s.original(path.Dir(next))
	if !filepath.IsAbs(target) && path.Clean(target) == strings.TrimPrefix(target, "./") &&
		filepath.IsLocal(next) && realPath(way) == way {
		return &entry{mode: fs.ModeSymlink, from: target}
	}
	return &entry{mode: fs.ModeSymlink, from: path.Join(s.copy, inside)}
}

// takeIgnored copies an ignored file or folder, or a submodule, whole or not at all.
func (s *survey) takeIgnored(name string, child fs.DirEntry) {
	unlimited := s.tracked[name] || selects(s.rules.Whole, s.original(name)) ||
		exists(s.original(name)+"/.git") && s.isSubmodule(name)
	found := map[string]*entry{}
	var size int64
	var visit func(name string, child fs.DirEntry) (fits bool)
	visit = func(name string, child fs.DirEntry) bool {
		if child.Name() == ".git" {
			return true
		}
		if selects(s.rules.Omitted, s.original(name)) {
			s.omitted = append(s.omitted, name)
			return true
		}
		if !child.IsDir() {
			if e := s.datedFile(name, child); e != nil {
				// What git ignores belongs to this machine, whatever its name.
				e.settings = e.settings || !unlimited && e.size <= largestSettings
				found[name] = e
				size += e.size
			}
			return unlimited || len(found) <= s.rules.IgnoredFiles && size <= s.rules.IgnoredBytes
		}
		children, _ := os.ReadDir(s.original(name)) // what the user cannot read, their tests cannot
		if len(children) == 0 {
			found[name] = &entry{mode: fs.ModeDir}
		}
		for _, child := range children {
			if name := path.Join(name, child.Name()); !s.installed(name, child) && !visit(name, child) {
				return false
			}
		}
		return true
	}
	if !visit(name, child) {
		s.tooLarge = append(s.tooLarge, s.shown(name))
		return
	}
	maps.Copy(s.entries, found)
	if !unlimited {
		s.ignored = append(s.ignored, slices.Sorted(maps.Keys(found))...)
	}
}

func (s *survey) isSubmodule(name string) bool {
	listed, _ := os.ReadFile(s.original(".gitmodules")) // most checkouts have none
	return slices.Contains(strings.Fields(string(listed)), name)
}
