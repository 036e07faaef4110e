//go:build unix

package setup

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/runner/wasm/abi"
)

func TestWithPython(t *testing.T) {
	root := t.TempDir()
	for name, script := range map[string]string{
		"python3": "echo Python 3.11.7", "python3.9": "echo Python 3.9.2", "python3.12": "echo Python 3.12.1",
		"python3.13": "echo Python 3.13.0", "python3.14": "exit 127", "old/.venv/bin/python": "echo Python 3.10.0",
	} {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", root)
	for _, c := range []struct {
		dir, want string
		versions  []string
	}{
		{".", "python3 -m venv .venv", nil},
		{".", "python3 -m venv .venv", []string{">=3.9"}},
		{".", "python3.12 -m venv .venv", []string{"3.12"}},
		{".", "python3.12 -m venv .venv", []string{"3.12.4"}},
		{".", "python3.13 -m venv .venv", []string{">=3.12", "3.13"}},
		{".", "python3.12 -m venv .venv", []string{">=3.12", "3.9"}},
		{".", "python3 -m venv .venv", []string{"3.14"}},
		{"old", ".venv/bin/python -m ensurepip", []string{"3.12"}},
	} {
		var needs []abi.Need
		for _, version := range c.versions {
			needs = append(needs, abi.Need{Kind: abi.NeedTool, Name: "Python", Version: version})
		}
		step := abi.SetupStep{Run: "python3 -m venv .venv", Dir: c.dir}
		if got, _ := (Machine{Root: root, Ask: true}).WithPython(t.Context(), step, needs); got != c.want {
			t.Errorf("%v in %s: got %q, want %q", c.versions, c.dir, got, c.want)
		}
	}
}
