package replay

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// An entry is what the copy should hold at one path. Folders follow from the paths, unless empty.
type entry struct {
	mode    fs.FileMode
	from    string // the file to copy, or a link's target
	data    []byte // the content, if there is no file to copy
	modTime time.Time
	size    int64
	// settings says that paths into the checkout are to be pointed at the copy.
	settings bool
}

// placed is an entry as it was written, by which a later change to it shows.
type placed struct {
	entry *entry
	info  fs.FileInfo
}

// sync makes the copy hold want and nothing else, and leaves alone the files that are right already.
func (c *Copy) sync(ctx context.Context, want map[string]*entry) error {
	folders := map[string]bool{c.tree.prefix: true}
	for name, e := range want {
		if e.mode.IsDir() {
			folders[name] = true
		}
		for dir := range parents(name) {
			folders[dir] = true
		}
	}
	intact := map[string]placed{}
	if err := c.sweep(".", want, folders, intact); err != nil {
		return err
	}
	c.placed = intact
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		if err := os.MkdirAll(path.Join(c.tree.copy, dir), 0o777); err != nil {
			return err
		}
	}
	var missing []string
	for name := range want {
		if _, ok := intact[name]; !ok && !folders[name] {
			missing = append(missing, name)
		}
	}
	slices.Sort(missing)
	written := make([]fs.FileInfo, len(missing))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	const batch = 128 // neighbours go to one goroutine, since writers of one folder wait for each other
	for start := 0; start < len(missing); start += batch {
		group.Go(func() (err error) {
			for i := start; i < min(start+batch, len(missing)) && err == nil && ctx.Err() == nil; i++ {
				written[i], err = c.write(want[missing[i]], path.Join(c.tree.copy, missing[i]))
			}
			return err
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	for i, name := range missing {
		c.placed[name] = placed{want[name], written[i]}
	}
	return nil
}

// sweep removes from a folder of the copy all that is not wanted as it is, and notes the rest in intact.
// Build output goes too: many tools leave behind what they made from a file that is now gone.
func (c *Copy) sweep(dir string, want map[string]*entry, folders map[string]bool, intact map[string]placed) error {
	children, err := os.ReadDir(path.Join(c.tree.copy, dir))
	if err != nil {
		return err
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		file := path.Join(c.tree.copy, name)
		was := c.placed[name]
		switch {
		case name == ".git":
		case child.IsDir() && folders[name]:
			err = c.sweep(name, want, folders, intact)
		case child.IsDir() && want[name] == nil && selects(c.rules.Kept, file):
		case c.keepsOutput && want[name] == nil && was.entry == nil && !folders[name]:
		case was.entry != nil && was.entry == want[name] && unchanged(was.info, child):
			intact[name] = was
		default:
			err = removeAll(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func unchanged(was fs.FileInfo, child fs.DirEntry) bool {
	now, err := child.Info()
	return err == nil && was != nil && now.Mode() == was.Mode() && now.Size() == was.Size() && now.ModTime().Equal(was.ModTime())
}

// write creates the file, with the copy's time unless the entry has one of its own. It writes nothing
// if the original has gone.
func (c *Copy) write(e *entry, file string) (fs.FileInfo, error) {
	if e.mode&fs.ModeSymlink != 0 {
		if err := os.Symlink(filepath.FromSlash(e.from), file); err != nil {
			return nil, err
		}
		return os.Lstat(file)
	}
	var content io.Reader = bytes.NewReader(e.data)
	if e.from != "" {
		original, err := os.Open(e.from)
		ignored := !e.modTime.IsZero()
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) && ignored {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		defer func() { _ = original.Close() }()
		content = original
	}
	if e.settings {
		data, err := io.ReadAll(content)
		if err != nil {
			return nil, err
		}
		content = bytes.NewReader(c.tree.redirect(data))
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, e.mode.Perm())
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(out, content)
	modTime := c.modTime
	if !e.modTime.IsZero() {
		modTime = e.modTime
	}
	if err := errors.Join(err, out.Close(), os.Chtimes(file, modTime, modTime)); err != nil {
		return nil, err
	}
	return os.Lstat(file)
}
