package git

import (
	"context"
	"fmt"
	"path"
	"strings"
)

const submoduleMode = "160000"

// ReadPinned returns a file's content at a commit, or nil. One in a submodule is read at the
// submodule's commit that this commit pins, whichever is checked out.
func (r *Repo) ReadPinned(ctx context.Context, commit, name string) ([]byte, error) {
	files, err := r.Read(ctx, commit, []string{name})
	if file, found := files[name]; found || err != nil {
		return file.Data, err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		listed, err := r.run(ctx, "--literal-pathspecs", "ls-tree", "-z", commit, "--", dir)
		if err != nil {
			return nil, err
		}
		if entry := strings.Fields(listed); len(entry) > 2 && entry[0] == submoduleMode {
			return r.readInSubmodule(ctx, dir, entry[2], strings.TrimPrefix(name, dir+"/"))
		}
	}
	return nil, nil
}

func (r *Repo) readInSubmodule(ctx context.Context, dir, pinned, name string) ([]byte, error) {
	// In a folder that is not checked out, git finds the repository around it.
	sub, _ := Open(ctx, r.path(dir))
	if sub == nil || sub.prefix != "" {
		return nil, fmt.Errorf("the submodule %q is not checked out; run `git submodule update --init`", dir)
	}
	if found, _ := sub.resolve(ctx, pinned); found == "" {
		return nil, fmt.Errorf("the submodule %q lacks the commit %.12s; run `git fetch origin %[2]s` in it", dir, pinned)
	}
	return sub.ReadPinned(ctx, pinned, name)
}
