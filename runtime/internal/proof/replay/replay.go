// Package replay makes a copy of the workspace in which tests run on other sources. It never writes to
// the user's tree, and installs nothing. See docs/replay.md.
//
// Inside the package every path has "/", and a relative one is from the root of the checkout.
package replay

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/proof/readonly"
)

// Copy is a private copy of a workspace. It is not safe for concurrent use.
type Copy struct {
	// Dir is the copy's counterpart of the workspace's root.
	Dir string
	// Env holds the NAME=value pairs to add to a command that runs in the copy.
	Env []string
	// TooLarge lists the ignored files and folders that the copy lacks because of their size.
	TooLarge []string

	rules    *Rules
	slot     *slot
	tree     *survey
	files    []string
	outside  *outside
	mirrored string          // the folder above the checkout that the slot's mirror stands for
	guard    *readonly.Guard // nil where the kernel cannot protect the checkout
	placed   map[string]placed
	modTime  time.Time // the modification time of the files that were written last

	keepsOutput bool
}

// New copies the workspace at root. files are all that git would track there.
func New(ctx context.Context, root string, files []string, rules *Rules) (*Copy, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	repo, err := git.Open(ctx, root)
	if err != nil {
		return nil, err
	}
	tree := newSurvey(root, repo, rules)
	slot, err := takeSlot(tree.top, tree.prefix, rules.KeepDays)
	if err != nil {
		return nil, fmt.Errorf("found no folder for a copy of the workspace; set RUNNER_CACHE_DIR to one outside it: %w", err)
	}
	outside := tree.findOutside(files)
	below, _ := paths.Within(outside.root(), tree.top)
	tree.copy = path.Join(slot.mirror(), below)
	c := &Copy{
		Dir:      filepath.Join(tree.copy, tree.prefix),
		rules:    rules,
		slot:     slot,
		tree:     tree,
		files:    files,
		outside:  outside,
		mirrored: outside.root(),
		modTime:  time.Now(),
	}
	c.guard = readonly.New(ctx, tree.top)
	// A link to a package is safe only if nothing can be written through it.
	tree.copiesPackages = c.guard == nil
	if err := c.fill(ctx, repo); err != nil {
		_ = c.Close()
		return nil, fmt.Errorf("copying the workspace to %s: %w", c.Dir, err)
	}
	return c, nil
}

func (c *Copy) fill(ctx context.Context, repo *git.Repo) error {
	if err := c.tree.take(ctx, c.files); err != nil {
		return err
	}
	c.TooLarge = c.tree.tooLarge
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	if err := c.outside.link(c.mirrored, c.slot.mirror()); err != nil {
		return err
	}
	if err := c.sync(ctx, c.tree.entries); err != nil {
		return err
	}
	if repo != nil {
		if err := repo.Borrow(ctx, c.tree.copy); err != nil {
			return err
		}
	}
	return c.setEnv(ctx)
}

// Set makes the copy the user's tree with these files replaced, or removed where nil. It undoes the
// Set before it, and whatever commands have written to the copy since.
func (c *Copy) Set(files map[string]*git.File) error {
	want := maps.Clone(c.tree.entries)
	written := map[string]*entry{}
	for name, file := range files {
		if !filepath.IsLocal(name) || path.Clean(name) != name || name == "." ||
			slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
			return fmt.Errorf("%q is not the path of a file in the workspace", name)
		}
		name = path.Join(c.tree.prefix, name)
		delete(want, name)
		switch {
		case file == nil:
		case file.Mode&fs.ModeSymlink != 0:
			written[name] = c.tree.link(name, string(file.Data))
		default:
			if slices.Contains(c.rules.Manifests, path.Base(name)) {
				c.outside.readManifest(c.tree.original(path.Dir(name)), file.Data)
			}
			written[name] = &entry{
				data:     file.Data,
				mode:     file.Mode.Perm() | 0o600,
				settings: paths.Match(c.rules.Settings, path.Base(name)),
			}
		}
	}
	if err := c.outside.link(c.mirrored, c.slot.mirror()); err != nil {
		return err
	}
	// A file may take the place of a folder, and a folder that of a file or link.
	for name := range written {
		for dir := range parents(name) {
			delete(want, dir)
		}
	}
	maps.Copy(want, written)
	for name := range want {
		for dir := range parents(name) {
			if _, replaced := written[dir]; replaced {
				delete(want, name)
			}
		}
	}
	maps.DeleteFunc(want, func(_ string, e *entry) bool { return e == nil })

	// Some caches count in whole seconds, so the time is a second that no file or output has had yet.
	if now := time.Now(); now.After(c.modTime) {
		c.modTime = now
	}
	c.modTime = c.modTime.Truncate(time.Second).Add(time.Second)
	return c.sync(context.Background(), want)
}

// Patch is [Copy.Set] for a tree with the same files, in which what commands have built stays.
func (c *Copy) Patch(files map[string]*git.File) error {
	c.keepsOutput = true
	defer func() { c.keepsOutput = false }()
	return c.Set(files)
}

// Close removes the copy. Only compiled dependencies stay, for the next one.
func (c *Copy) Close() error { return c.slot.release() }
