package mention

import (
	"io/fs"
	"path"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/walk"
)

// ignored reports whether git would ignore the path, or what lies in it, if it were there.
func (x *index) ignored(name string) bool {
	// "logs/" and "logs/*" both show on a file inside.
	inside := name + "/_"
	tree, err := walk.Walk(imagined{x.fsys, x.tree, inside}, x.outside, abi.Limits{
		FileBytes: 1 << 20, Files: maxName, Depth: maxName,
	})
	return err != nil || !tree.Has(inside)
}

// imagined is a tree that holds one file, and the real ignore files on the way to it.
type imagined struct {
	fs.FS
	tree *walk.Tree
	file string
}

func (m imagined) ReadDir(folder string) ([]fs.DirEntry, error) {
	rest := m.file
	if folder != "." {
		rest = m.file[len(folder)+1:]
	}
	name, _, isFolder := strings.Cut(rest, "/")
	next, rules := entry{name, isFolder}, entry{name: ".gitignore"}
	switch {
	case name == rules.name || !m.tree.Exists(path.Join(folder, rules.name)):
		return []fs.DirEntry{next}, nil
	case name < rules.name:
		return []fs.DirEntry{next, rules}, nil
	}
	return []fs.DirEntry{rules, next}, nil
}

type entry struct {
	name   string
	folder bool
}

func (e entry) Name() string               { return e.name }
func (e entry) IsDir() bool                { return e.folder }
func (e entry) Info() (fs.FileInfo, error) { return nil, fs.ErrNotExist }

func (e entry) Type() fs.FileMode {
	if e.folder {
		return fs.ModeDir
	}
	return 0
}
