// Package neighbor finds and ranks the repositories beside a workspace.
package neighbor

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/checkout"
	"example.com/runner/wasm"
)

// Parent is the folder that holds a workspace.
type Parent interface {
	// List names the workspace's siblings that may be neighbours, without opening any: no worktree of
	// the workspace's own repository is among them. Checkout is set for those that hold a ".git".
	List() ([]Sibling, error)
	// Open returns one sibling, confined to its folder.
	Open(name string) (afero.Fs, error)
}

// Sibling is a folder beside the workspace.
type Sibling struct {
	Name     string
	Checkout bool
}

// Around returns the parent of a folder of the operating system.
func Around(root string) Parent {
	// A manifest's ".." starts from where the workspace really is.
	if target, err := filepath.EvalSymlinks(root); err == nil {
		root = target
	}
	return folder{root: root, dir: filepath.Dir(root)}
}

type folder struct{ root, dir string }

func (f folder) List() ([]Sibling, error) {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return nil, err
	}
	ours := f.ours()
	var siblings []Sibling
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && entry.Type()&fs.ModeSymlink == 0 || name == ".git" || !utf8.ValidString(name) {
			continue
		}
		// A link that leads nowhere is still there: it is unreadable, not gone.
		info, err := os.Stat(filepath.Join(f.dir, name))
		if err == nil && (!info.IsDir() || slices.ContainsFunc(ours, func(own fs.FileInfo) bool {
			return os.SameFile(own, info)
		})) {
			continue
		}
		_, err = os.Lstat(filepath.Join(f.dir, name, ".git"))
		siblings = append(siblings, Sibling{Name: name, Checkout: err == nil})
	}
	return siblings, nil
}

// ours are the workspace, its worktrees and the folders above it. A link to one of the last would open every sibling.
func (f folder) ours() []fs.FileInfo {
	paths := append(checkout.Worktrees(f.root), f.root)
	for dir := f.root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		paths = append(paths, filepath.Dir(dir))
	}
	var infos []fs.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}

func (f folder) Open(name string) (afero.Fs, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name || name == "." {
		return nil, fmt.Errorf("%q is not the name of a folder beside the workspace", name)
	}
	return wasm.OpenDir(filepath.Join(f.dir, name))
}
