// Package checkout looks at the folders around a workspace, on the operating system's own disk.
package checkout

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/wasm/abi"
)

// Workspace returns the nearest folder from start up, short of the home folder, that is marked as
// a workspace; else start.
func Workspace(start string) string {
	home, _ := os.UserHomeDir() // with none, the search goes to the top
	homeInfo, _ := os.Stat(home)
	for dir := start; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && homeInfo != nil && os.SameFile(info, homeInfo) {
			return start
		}
		if exists(dir, ".runner") || exists(dir, "aidlc/spaces") || exists(dir, ".git") {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return start
		}
	}
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// top returns the root of the git checkout that holds dir, or "".
func top(dir string) string {
	for !exists(dir, ".git") {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

func gitDir(checkout string) string {
	dir := filepath.Join(checkout, ".git")
	if target, linked := strings.CutPrefix(read(dir), "gitdir:"); linked {
		return resolve(checkout, target)
	}
	return dir
}

// MayBeSparse says, without running git, whether the checkout that holds dir has ever been sparse.
func MayBeSparse(dir string) bool {
	checkout := top(resolved(dir))
	return checkout != "" && exists(gitDir(checkout), "info/sparse-checkout")
}

// CommonDir returns the git folder that a checkout shares with its worktrees.
func CommonDir(checkout string) string {
	dir := gitDir(checkout)
	if common := read(filepath.Join(dir, "commondir")); common != "" {
		dir = resolve(dir, common)
	}
	return resolved(dir)
}

// AreWorktrees says whether two folders lie in different checkouts of one repository.
func AreWorktrees(a, b string) bool {
	a, b = top(resolved(a)), top(resolved(b))
	return a != "" && b != "" && a != b && CommonDir(a) == CommonDir(b)
}

// resolved follows the links in a path, if it exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func resolve(base, target string) string {
	if target = strings.TrimSpace(target); filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(base, target)
}

// read gives "" for anything but a small regular file.
func read(path string) string {
	const maxBytes = 1 << 20
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return ""
	}
	data, _ := os.ReadFile(path) // git, too, passes over a file that it cannot read
	return text.Decode(data)
}

// IgnoreRules returns the rules that git applies to root from outside it, weakest first.
func IgnoreRules(root string) []abi.IgnoreFile {
	root = resolved(root)
	checkout := top(root)
	if checkout == "" {
		return nil
	}
	var rules []abi.IgnoreFile
	add := func(dir, file string) {
		if content := read(file); content != "" {
			prefix := strings.Trim(filepath.ToSlash(strings.TrimPrefix(root, dir)), "/")
			rules = append(rules, abi.IgnoreFile{Prefix: prefix, Text: content})
		}
	}
	for dir := root; dir != checkout; {
		dir = filepath.Dir(dir)
		add(dir, filepath.Join(dir, ".gitignore"))
	}
	if common := CommonDir(checkout); common != filepath.Join(root, ".git") {
		add(checkout, filepath.Join(common, "info", "exclude"))
	}
	slices.Reverse(rules)
	return rules
}
