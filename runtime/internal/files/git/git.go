// Package git asks git about the checkout around a workspace. It runs nothing that the repository
// configures, fetches nothing, and writes nothing to the checkout. Paths are from the workspace's root, with "/".
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Repo is the checkout that holds a workspace.
type Repo struct {
	dir    string
	top    string
	prefix string // from top to dir: empty, or ending in "/"
	// resolved holds the ids that git has given as commits, so that it is not asked about them again.
	resolved sync.Map
}

// Open returns nil if dir is in no checkout, or git is not installed.
func Open(ctx context.Context, dir string) (*Repo, error) {
	r := &Repo{dir: dir}
	out, err := r.run(ctx, "rev-parse", "--show-toplevel", "--show-prefix")
	if errors.Is(err, exec.ErrNotFound) || said(err, "not a git repository") || said(err, "must be run in a work tree") {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	top, prefix, _ := strings.Cut(strings.TrimSuffix(out, "\n"), "\n")
	r.top, r.prefix = filepath.FromSlash(top), prefix
	return r, nil
}

// Top returns the checkout's own root, which is the workspace or a folder above it.
func (r *Repo) Top() string { return r.top }

// Prefix returns the path from the checkout's root to the workspace: empty, or ending in "/".
func (r *Repo) Prefix() string { return r.prefix }

// Locators are the variables by which git, when it runs a hook, says which checkout is meant.
var Locators = []string{"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"}

func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	inert := []string{
		"--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "log.showSignature=false",
	}
	cmd := exec.CommandContext(ctx, "git", append(inert, args...)...)
	cmd.Dir = r.dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(Locators, name)
	})
	// A git too old for GIT_NO_LAZY_FETCH is stopped by the empty list of protocols.
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	return cmd
}

func (r *Repo) run(ctx context.Context, args ...string) (string, error) {
	return output(ctx, r.command(ctx, args...))
}

// ask runs a command that answers "no" by exit code 1, and returns its line, or "" for no.
func (r *Repo) ask(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, args...)
	if failed, ok := errors.AsType[*failure](err); ok && failed.code == 1 {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// failure is git's refusal, in its own words.
type failure struct {
	dir, message string
	code         int
}

func (f *failure) Error() string {
	return fmt.Sprintf("git failed in %s with exit code %d: %s", f.dir, f.code, f.message)
}

func said(err error, words string) bool {
	failed, ok := errors.AsType[*failure](err)
	return ok && strings.Contains(failed.message, words)
}

func output(ctx context.Context, cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", &failure{cmd.Dir, string(bytes.TrimSpace(exit.Stderr)), exit.ExitCode()}
	}
	return string(out), err
}

// records splits the output of a command that was given -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 })
}
