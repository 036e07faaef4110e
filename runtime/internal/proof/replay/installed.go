package replay

import (
	"io/fs"
	"os"
	"path"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
)

// installed takes a folder of installed packages, and says whether name is one. The copy gets a real
// folder with a link for each package, so what a tool adds to the folder stays in the copy.
func (s *survey) installed(name string, child fs.DirEntry) bool {
	if child.Type().IsRegular() {
		return false
	}
	switch file := s.original(name); {
	case selects(s.rules.Linked, file):
		s.linked = append(s.linked, name)
		s.linkPackages(name, "")
	case exists(file+"/pyvenv.cfg") && !selects(s.rules.Omitted, file):
		s.venvs = append(s.venvs, name)
		s.linkVenv(name)
	default:
		return false
	}
	return true
}

func (s *survey) linkPackages(dir, scope string) {
	s.entries[dir] = &entry{mode: fs.ModeDir}
	children, _ := os.ReadDir(s.original(dir)) // what the user cannot read, their tests cannot
	for _, child := range children {
		name := path.Join(dir, child.Name())
		hidden := child.Name()[0] == '.'
		s.names[child.Name()] = s.names[child.Name()] || hidden
		switch {
		case s.linkOwnPackage(name, scope, child):
		case child.Name() == ".bin":
			s.copyScripts(name)
		case child.IsDir() && child.Name()[0] == '@' && path.Base(dir) != ".pnpm":
			s.linkPackages(name, child.Name())
		case child.IsDir() && (child.Name() == ".pnpm" || selects(s.rules.Linked, s.original(name))):
			s.linkPackages(name, "")
		case hidden && child.Type().IsRegular():
			s.copySettings(name, child)
		case hidden && selects(s.rules.Omitted, s.original(name)):
		default:
			s.share(name, child)
		}
	}
}

// share links to the user's own file or folder, unless the copy is to have packages of its own.
func (s *survey) share(name string, child fs.DirEntry) {
	switch {
	case !s.copiesPackages:
		s.entries[name] = &entry{mode: fs.ModeSymlink, from: s.original(name)}
	case child.IsDir():
		s.entries[name] = &entry{mode: fs.ModeDir}
		children, _ := os.ReadDir(s.original(name)) // as above
		for _, child := range children {
			s.share(path.Join(name, child.Name()), child)
		}
	default:
		if e := s.datedFile(name, child); e != nil {
			s.entries[name] = e
		}
	}
}

// linkOwnPackage aims at the copy a link that a package manager made to one of the checkout's folders.
func (s *survey) linkOwnPackage(name, scope string, child fs.DirEntry) bool {
	target, err := s.readLink(name, child)
	if err != nil {
		return false
	}
	dir, ok := paths.Within(s.top, s.destination(name, target))
	if !ok || strings.Contains("/"+dir, "/node_modules/") && !s.folders[dir] {
		return false
	}
	s.packages[path.Join(scope, child.Name())] = dir
	s.entries[name] = &entry{mode: fs.ModeSymlink, from: path.Join(s.copy, dir)}
	return true
}

// copyScripts takes a folder of launchers, which name their interpreter and packages by absolute path.
func (s *survey) copyScripts(dir string) {
	children, _ := os.ReadDir(s.original(dir)) // as above
	for _, child := range children {
		name := path.Join(dir, child.Name())
		e := s.file(name, child)
		switch {
		case child.IsDir() && !selects(s.rules.Omitted, s.original(name)):
			s.share(name, child)
		case child.Type().IsRegular():
			s.copySettings(name, child)
		case e != nil:
			s.entries[name] = e
		}
	}
}

// copySettings copies a small file, with its paths pointed at the copy. A large file is shared.
func (s *survey) copySettings(name string, child fs.DirEntry) {
	if info, err := child.Info(); err != nil || info.Size() > largestSettings {
		s.share(name, child)
	} else {
		s.entries[name] = &entry{from: s.original(name), mode: info.Mode(), modTime: info.ModTime(), settings: true}
	}
}

// linkVenv makes a Python environment of the copy's own, which shares the original's packages. What
// records an editable install is rewritten, so the environment leads to the copy's sources.
func (s *survey) linkVenv(dir string) {
	children, _ := os.ReadDir(s.original(dir)) // as above
	for _, child := range children {
		name := path.Join(dir, child.Name())
		onTheWay := paths.Match([]string{"lib", "lib64", "Lib", "python*", "pypy*", "site-packages"}, child.Name()) &&
			!strings.Contains(dir, "site-packages")
		switch {
		case child.Name() == "__pycache__":
		case paths.Match([]string{"bin", "Scripts"}, child.Name()) && exists(s.original(dir)+"/pyvenv.cfg"):
			s.copyScripts(name)
		case child.IsDir() && (onTheWay || exists(s.original(name)+"/direct_url.json")):
			s.linkVenv(name)
		case child.Type().IsRegular() && !paths.Match([]string{"*.so", "*.pyd"}, child.Name()):
			s.copySettings(name, child)
		case onTheWay && !child.IsDir() && s.file(name, child) != nil:
			s.entries[name] = s.file(name, child)
		default:
			s.share(name, child)
		}
	}
}
