package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/checkout"
	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/wasm"
)

// Open returns the workspace in a folder of the operating system, confined to that folder.
// Unless opts says otherwise it takes the folder's name, an OS file lock, the ignore rules of
// the git checkout around it, Claude Code's memory folder for it, its parent folder, and a file in the
// user's configuration folder.
//
// With no dir, it is the nearest folder from the working directory up, short of the home folder,
// that holds .runner, aidlc/spaces or .git; else the working directory.
func Open(dir string, opts Options) (*Workspace, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir == "" {
		root = checkout.Workspace(root)
	}
	fsys, err := wasm.OpenDir(root)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fault.Usage(
			"cannot open the workspace %s: %v; name a folder that exists",
			cmp.Or(dir, root),
			pathErr.Err,
		)
	} else if err != nil {
		return nil, err
	}
	opts.Dir = root
	opts.Name = cmp.Or(opts.Name, filepath.Base(root))
	if opts.Ignore == nil {
		opts.Ignore = checkout.IgnoreRules(root)
	}
	if opts.MemoryDir == "" {
		opts.MemoryDir = checkout.ClaudeMemory(root)
	}
	if opts.Parent == nil {
		opts.Parent = neighbor.Around(root)
	}
	// Not in the workspace, where a repository could bring a consent of its own.
	if config, err := os.UserConfigDir(); err == nil && opts.ChoiceFile == "" {
		opts.ChoiceFile = filepath.Join(config, "runner", "neighbors", store.Digest([]byte(root))+".json")
	}
	if opts.Lock == nil {
		opts.Lock = fileLock(fsys, root, opts.Notice)
	}
	return New(fsys, opts), nil
}

// fileLock uses the operating system's lock, which ends with its process and so never sticks.
func fileLock(fsys afero.Fs, root string, notice func(string)) func(context.Context) (func(), error) {
	return func(ctx context.Context) (func(), error) {
		path := filepath.Join(root, store.Local, "lock")
		err := store.Prepare(fsys)
		if info, statErr := os.Lstat(path); statErr == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s/lock is not a regular file; delete it", store.Local)
		}
		lock := flock.New(path, flock.SetPermissions(0o666))
		if err == nil {
			if notice != nil {
				defer time.AfterFunc(
					3*time.Second,
					func() { notice("waiting for another runner in this workspace") },
				).Stop()
			}
			_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
		}
		if _, fromOS := errors.AsType[*fs.PathError](err); fromOS {
			return nil, fmt.Errorf(
				"cannot write to the workspace: %w; check its permissions and the free space, or look with --dry-run",
				err,
			)
		}
		return func() { _ = lock.Close() }, err
	}
}
