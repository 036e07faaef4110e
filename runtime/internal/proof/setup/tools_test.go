//go:build unix

package setup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/setup"
)

func TestMissingTools(t *testing.T) {
	root := t.TempDir()
	t.Setenv("PATH", filepath.Join(root, "bin"))
	for name, text := range map[string]string{
		"bin/npm": "", "bin/npx": "", "node_modules/.bin/eslint": "", ".venv/bin/ruff": "",
		"web/package.json": `{"scripts": {"lint": "A=1 eslint . && npm run types", "types": "tsc; npm run lint"}}`,
	} {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"npm run lint":               "tsc",
		"npx biome ci; npx eslint .": "biome",
		"ruff check && mypy . ":      "mypy",
		"pnpm lint":                  "pnpm",
		"echo a; cd api && absent":   "",
		"$LINT; ./generated":         "",
	} {
		if got := strings.Join(setup.MissingTools(root, "web", line, []string{".venv"}), " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
