package install

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/store"
)

func run(t *testing.T, disk afero.Fs, harness string, opts Options) *Plan {
	t.Helper()
	plan, err := Named(harness).Prepare(disk, opts)
	if err == nil {
		err = plan.Write(disk)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func diskWith(t *testing.T, name, content string) afero.Fs {
	t.Helper()
	disk := afero.NewBasePathFs(afero.NewOsFs(), t.TempDir())
	if err := put(disk, name, append([]byte{}, content...)); err != nil {
		t.Fatal(err)
	}
	return disk
}

func TestRemovalRestoresTheBytes(t *testing.T) {
	const settings, codex = ".claude/settings.json", ".codex/config.toml"
	for _, c := range []struct {
		path, content string
		needsNote     bool
	}{
		{settings, `{"a":1}`, false},
		{settings, "{\n\t\"z\": 1, // why\n\t\"a\": [] // last\n}\n", false},
		{settings, "// top\n{\n    \"a\": 1,\n}", false},
		{settings, "{\n  // nothing yet\n}\n", false},
		{settings, "{ \"a\": 1\n, \"b\": 2 }\n", false},
		{settings, "{\n  \"hooks\": {\"SessionStart\": [ {\"hooks\": []} /* mine */ ]}\n}\n", false},
		{settings, "{\n  \"hooks\": {},\n  \"é\": 1\n}\n", true},
		{settings, "{\"hooks\": {\"SessionStart\": [ ]}}\n", true},
		{settings, "{}\n", true},
		{settings, "", true},
		{codex, "model = \"m\" # mine\n\n[mcp_servers.other]\ncommand = \"x\"\n\n", false},
		{codex, "model = \"m\"", false},
		{codex, "note = '''\n" + serverTable + "\n'''\n", false},
		{codex, "\n", true},
		{".geminiignore", "secrets/\n", false},
		{".geminiignore", "a\nsecrets/", true},
	} {
		harness, _, _ := strings.Cut(strings.TrimSuffix(c.path[1:], "ignore"), "/")
		for _, content := range []string{c.content, "\ufeff" + strings.ReplaceAll(c.content, "\n", "\r\n")} {
			disk := diskWith(t, c.path, content)
			run(t, disk, harness, Options{})
			installed, _ := afero.ReadFile(disk, c.path)
			if s := string(installed); s == content || strings.Contains(content, "\r") && strings.Count(s, "\n") != strings.Count(s, "\r\n") {
				t.Errorf("%q became %q", content, s)
			}
			if again := run(t, disk, harness, Options{}); len(again.Changes)+len(again.Kept) > 0 {
				t.Errorf("%q: a second run gave %+v", content, again)
			}
			if !c.needsNote { // as in a teammate's clone
				_ = disk.RemoveAll(store.Local)
			}
			run(t, disk, harness, Options{Remove: true})
			if got, err := afero.ReadFile(disk, c.path); err != nil || string(got) != content {
				t.Errorf("%q came back as %q, %v", content, got, err)
			}
		}
	}
}

func TestANoteCannotAddASetting(t *testing.T) {
	disk := diskWith(t, ".mcp.json", `{"a":1}`)
	run(t, disk, "claude", Options{})
	if err := store.WriteLocal(disk, notePath(".mcp.json"), []byte(`[{"Start":1,"End":1,"New":"\"b\":2,"}]`)); err != nil {
		t.Fatal(err)
	}
	run(t, disk, "claude", Options{Remove: true})
	if got, _ := afero.ReadFile(disk, ".mcp.json"); string(got) != `{"a":1}` {
		t.Errorf("got %s", got)
	}
}

func TestAnOlderSkillIsUpdated(t *testing.T) {
	const name = ".cursor/skills/project-init/SKILL.md"
	disk := diskWith(t, name, skill.withFooter("Older steps.\n")+"\n")
	run(t, disk, "cursor", Options{})
	if got, _ := afero.ReadFile(disk, name); !strings.Contains(string(got), "llm=harness") {
		t.Errorf("got %s", got)
	}
}

// noSettings cannot write the last of Claude Code's files.
type noSettings struct{ afero.Fs }

func (d noSettings) OpenFile(name string, flag int, perm os.FileMode) (afero.File, error) {
	if strings.Contains(name, "settings.json") {
		return nil, fs.ErrPermission
	}
	return d.Fs.OpenFile(name, flag, perm)
}

func TestAllFilesOrNone(t *testing.T) {
	disk := diskWith(t, ".mcp.json", `{"a":1}`)
	plan, err := Named("claude").Prepare(disk, Options{})
	if err != nil {
		t.Fatal(err)
	}
	fails := func(disk afero.Fs, message, content string) {
		t.Helper()
		err := plan.Write(disk)
		got, _ := afero.ReadFile(disk, ".mcp.json")
		left, _ := afero.Exists(disk, ".claude")
		if err == nil || !strings.Contains(err.Error(), message) || string(got) != content || left {
			t.Errorf("error %v, .mcp.json %s, .claude left: %v", err, got, left)
		}
	}
	fails(noSettings{disk}, "nothing was changed", `{"a":1}`)
	if err := put(disk, ".mcp.json", []byte(`{"a":2}`)); err != nil {
		t.Fatal(err)
	}
	fails(disk, "changed after the diff", `{"a":2}`)
}

func TestTheGuardComesAndGoes(t *testing.T) {
	for _, c := range []struct{ harness, path, content string }{
		{"claude", ".claude/settings.json", "{\n  \"hooks\": {\n    \"Stop\": []\n  }\n}\n"},
		{"codex", ".codex/hooks.json", "{}\n"},
		{"cursor", ".cursor/hooks.json", `{"version":1}`},
		{"cursor", ".cursor/hooks.json", `{"hooks":{"stop":[{"command":"mine"}]}}`},
		{"gemini", ".gemini/settings.json", "{\r\n\t\"mcpServers\": {} // mine\r\n}\r\n"},
		{"kiro", ".kiro/hooks/runner.json", `{"version":"v1","hooks":[]}`},
	} {
		disk := diskWith(t, c.path, c.content)
		after := func(opts Options) string {
			run(t, disk, c.harness, opts)
			got, _ := afero.ReadFile(disk, c.path)
			return string(got)
		}
		if got := after(Options{Remove: true}); got != c.content {
			t.Errorf("removing nothing made %q of %q", got, c.content)
		}
		plain, guarded := after(Options{}), after(Options{Guard: true})
		if strings.Contains(plain, "hook stop") || !strings.Contains(guarded, "hook stop") {
			t.Errorf("without the guard:\n%s\nwith it:\n%s", plain, guarded)
		}
		for _, step := range []struct {
			opts Options
			want string
		}{{Options{}, guarded}, {Options{Remove: true, Guard: true}, plain}, {Options{Guard: true}, guarded}, {Options{Remove: true}, c.content}} {
			if got := after(step.opts); got != step.want {
				t.Errorf("%s, %+v: got %q, want %q", c.path, step.opts, got, step.want)
			}
		}
	}
}

func TestRemovingOneHarnessLeavesTheOthers(t *testing.T) {
	disk := diskWith(t, "README.md", "")
	names := Names()
	for _, name := range names {
		run(t, disk, name, Options{Guard: true})
	}
	for i, name := range names {
		run(t, disk, name, Options{Remove: true})
		for _, other := range names[i+1:] {
			if plan := run(t, disk, other, Options{Guard: true}); len(plan.Changes)+len(plan.Kept) > 0 {
				t.Errorf("removing %s left %s with %+v", name, other, plan)
			}
		}
	}
	if left, _ := afero.ReadDir(disk, "."); len(left) != 1 {
		t.Errorf("%d files and folders are left", len(left))
	}
}
