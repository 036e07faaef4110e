package git

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// File is a file as a commit stores it. A link has [fs.ModeSymlink], and its target as Data.
type File struct {
	Data []byte
	Mode fs.FileMode
}

var fileModes = map[string]fs.FileMode{"100644": 0o644, "100664": 0o644, "100755": 0o755, "120000": fs.ModeSymlink | 0o777}

// Read returns those of paths that commit holds as files or links.
func (r *Repo) Read(ctx context.Context, commit string, paths []string) (map[string]File, error) {
	if strings.ContainsAny(commit, "\r\n") {
		return nil, fmt.Errorf("%q is not the name of a commit", commit)
	}
	store, done, err := r.objects(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	store.trees["."], err = store.tree(commit + "^{tree}")
	if err != nil {
		return nil, errors.Join(ctx.Err(), r.unknown(ctx, commit))
	}
	files := map[string]File{}
	for _, name := range paths {
		if !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
			continue
		}
		entry, err := store.find(r.prefix + name)
		if mode, ok := fileModes[entry.mode]; ok {
			file := File{Mode: mode}
			_, file.Data, err = store.read(entry.id)
			files[name] = file
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("this clone lacks the content of %q at %.12s; "+
				"in a partial clone, `git diff --stat %[2]s` fetches it", name, commit)
		}
	}
	return files, nil
}

// objects talks to `git cat-file --batch`. It walks the trees itself, because only they give a file's
// mode, and tell a file that a commit never had from one that a partial clone has not fetched.
type objects struct {
	in    io.Writer
	out   *bufio.Reader
	trees map[string]tree
}

func (r *Repo) objects(ctx context.Context) (store *objects, done func(), err error) {
	cmd := r.command(ctx, "cat-file", "--batch")
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, nil, err
	}
	done = func() {
		_ = in.Close()
		_ = out.Close()
		_ = cmd.Wait() // whatever went wrong has shown as a missing answer
	}
	return &objects{in: in, out: bufio.NewReader(out), trees: map[string]tree{}}, done, nil
}

type tree map[string]treeEntry

type treeEntry struct{ mode, id string }

func (o *objects) read(name string) (id string, data []byte, err error) {
	if _, err := fmt.Fprintln(o.in, name); err != nil {
		return "", nil, err
	}
	header, err := o.out.ReadString('\n')
	if err != nil {
		return "", nil, err
	}
	var kind string
	var size int
	if _, err := fmt.Sscanf(header, "%s %s %d\n", &id, &kind, &size); err != nil {
		return "", nil, err
	}
	data = make([]byte, size+1) // a newline follows
	_, err = io.ReadFull(o.out, data)
	return id, data[:size], err
}

func (o *objects) tree(name string) (tree, error) {
	id, data, err := o.read(name)
	entries, idSize := tree{}, len(id)/2
	for err == nil && len(data) > 0 {
		header, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idSize {
			return nil, io.ErrUnexpectedEOF
		}
		mode, name, _ := strings.Cut(string(header), " ")
		entries[name], data = treeEntry{mode, hex.EncodeToString(rest[:idSize])}, rest[idSize:]
	}
	return entries, err
}

// find returns the zero entry for a path that is absent.
func (o *objects) find(name string) (treeEntry, error) {
	dir := path.Dir(name)
	if _, known := o.trees[dir]; !known {
		parent, err := o.find(dir)
		if err != nil || strings.TrimPrefix(parent.mode, "0") != "40000" {
			return treeEntry{}, err
		}
		o.trees[dir], err = o.tree(parent.id)
		if err != nil {
			return treeEntry{}, err
		}
	}
	return o.trees[dir][path.Base(name)], nil
}
