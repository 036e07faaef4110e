//go:build unix

package testrun_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/testrun"
)

// The lines are what the tools printed with their caches on a read-only mount.
func TestReadOnlyCaches(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "output")
	const notInStd = "testing.go:402:2: package bytes is not in std (/go/src/bytes)"
	for _, c := range []struct{ printed, goCache, exit, want string }{
		{"failed to initialize build cache at /c: mkdir /c/00: read-only file system", root, "1", "GOCACHE"},
		{"failed to initialize build cache at /c: mkdir /c/00: read-only file system", root, "0", ""},
		// No user can create a file below a file.
		{notInStd, file, "1", "GOCACHE"},
		{notInStd, root, "1", ""},
		{"go: writing go.mod cache: mkdir /c/cache: read-only file system", root, "1", "GOMODCACHE"},
		{"error: failed to create directory `/c/registry/cache/index`", root, "101", "CARGO_HOME"},
		{"error: failed to create directory `/c/debug`", root, "101", "CARGO_TARGET_DIR"},
		{"npm error enoent ENOENT: no such file or directory, mkdir '/c/_cacache'", root, "1", "npm_config_cache"},
		{"[ERROR] Plugin p could not be resolved: /c/p.pom.part.lock (No such file or directory)", root, "1", "maven.repo.local"},
		{`  cause: Read-only file system (os error 30) at path "/c/uv/.tmp1"`, root, "2", "UV_CACHE_DIR"},
		{"open /etc/cart: read-only file system", root, "1", ""},
	} {
		t.Setenv("GOCACHE", c.goCache)
		if err := os.WriteFile(file, []byte(c.printed), 0o644); err != nil {
			t.Fatal(err)
		}
		got := run(t, root, testrun.Command{Kind: "lint", Run: "cat output; exit " + c.exit})
		blocked := got.Blocked != "" && got.Outcome == testrun.Broken
		if blocked != (c.want != "") || !strings.Contains(got.Blocked, c.want) {
			t.Errorf("%s: got %s, %q", c.printed, got.Outcome, got.Blocked)
		}
	}
}
