package replay

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
)

// upwardPath is a path that starts with "..", in quotes or as a word.
var upwardPath = regexp.MustCompile(`["':]((?:\./)?\.\./[^"'\r\n]*)["']|\s((?:\./)?\.\./\S*)`)

// outside finds the path dependencies that lie outside the checkout, and theirs in turn.
type outside struct {
	top       string
	manifests []string
	read      map[string]bool
	// found holds absolute paths. Each lies in a folder above the checkout, and holds a dependency.
	found map[string]bool
}

// findOutside reads the manifests among the workspace's files, and those in the folders above it.
func (s *survey) findOutside(files []string) *outside {
	o := &outside{top: s.top, manifests: s.rules.Manifests, read: map[string]bool{}, found: map[string]bool{}}
	for dir := range parents(path.Join(s.prefix, "file")) {
		o.readFolder(s.original(dir))
	}
	for _, name := range files {
		if slices.Contains(o.manifests, path.Base(name)) {
			o.readFolder(s.original(path.Join(s.prefix, path.Dir(name))))
		}
	}
	return o
}

func (o *outside) readFolder(dir string) {
	if o.read[dir] {
		return
	}
	o.read[dir] = true
	for _, name := range o.manifests {
		data, _ := os.ReadFile(path.Join(dir, name)) // a folder has few of them
		o.readManifest(dir, data)
	}
}

func (o *outside) readManifest(dir string, data []byte) {
	for _, groups := range upwardPath.FindAllSubmatch(data, -1) {
		target := path.Join(dir, string(groups[1])+string(groups[2]))
		// All of the original could be reached through a folder above it.
		if paths.Contains(target, o.top) || !exists(target) {
			continue
		}
		// The folders on the way may hold the workspace that the dependency inherits from.
		for !paths.Contains(path.Dir(target), o.top) && path.Dir(target) != target {
			o.readFolder(target)
			target = path.Dir(target)
		}
		o.readFolder(target)
		if _, inside := paths.Within(o.top, target); !inside {
			o.found[target] = true
		}
	}
}

// root is the nearest folder that holds both the checkout and the dependencies.
func (o *outside) root() string {
	root := path.Dir(o.top)
	for target := range o.found {
		if paths.Contains(path.Dir(target), root) {
			root = path.Dir(target)
		}
	}
	return root
}

// link puts a link to each dependency in mirror, which stands for root.
func (o *outside) link(root, mirror string) error {
	for _, target := range slices.Sorted(maps.Keys(o.found)) {
		name, inside := paths.Within(root, target)
		if !inside || strings.EqualFold(name, ".git") {
			continue
		}
		err := os.Symlink(filepath.FromSlash(target), filepath.Join(mirror, name))
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
