package commands_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/workspace"
)

// cacheDir spares each test the seconds that compiling the scanner takes.
var cacheDir string

func TestMain(m *testing.M) {
	var err error
	if cacheDir, err = os.MkdirTemp("", "runner-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheDir)
	m.Run()
}

func write(t testing.TB, fsys afero.Fs, name, content string) {
	t.Helper()
	if err := afero.WriteFile(fsys, name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestCapsHoldForThousandsOfModulesWithLongNames(t *testing.T) {
	fsys := afero.NewMemMapFs()
	for i := range 5000 {
		for _, file := range []string{"a", "b", "c"} {
			write(t, fsys, fmt.Sprintf("m%d%s/%s.py", i, strings.Repeat("long", 50), file), fmt.Sprintf("import m0%s.a\ndef f(): pass\n", strings.Repeat("long", 50)))
		}
	}
	w := workspace.New(fsys, workspace.Options{CacheDir: cacheDir})
	defer w.Close()
	result, err := apply.Map(t.Context(), w, job.MapOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if modules := len(result.Map.Modules) + len(result.Map.Others); modules != 5000 || len(result.Changes) < 4 {
		t.Fatalf("%d modules in %d files", modules, len(result.Changes))
	}
	for _, change := range result.Changes {
		if filepath.Ext(change.Path) != ".md" {
			continue
		}
		limit := map[string]int{"map.md": 200, "conventions.md": 150}[filepath.Base(change.Path)]
		limit = max(limit, 100)
		page, _ := afero.ReadFile(fsys, change.Path)
		if lines := strings.Count(string(page), "\n"); lines == 0 || lines > limit || len(page) > 160*limit {
			t.Errorf("%s has %d lines and %d bytes", change.Path, lines, len(page))
		}
	}
}
