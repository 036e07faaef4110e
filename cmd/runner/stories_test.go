package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestStories plays stories of an honest or a cheating agent on a project for each real test runner.
// The rules are the same for all, so Go plays every story, and the others one honest and one cheating.
func TestStories(t *testing.T) {
	t.Parallel()
	few := []string{"test_then_fix", "red_test_undone"}
	for _, kit := range []struct {
		name           string
		probe, stories []string
	}{
		{"go", []string{"go", "version"}, nil},
		{"node", []string{"node", "--version"}, few},
		{"pytest", []string{"python", "-m", "pytest", "--version"}, few},
	} {
		t.Run(kit.name, func(t *testing.T) {
			t.Parallel()
			for _, tool := range [][]string{kit.probe, {"git", "version"}} {
				if err := exec.Command(tool[0], tool[1:]...).Run(); err != nil && os.Getenv("RUNNER_TEST_LIVE") == "" {
					t.Skipf("%v: %v", tool, err)
				}
			}
			archive, err := txtar.ParseFile("testdata/stories/kits/" + kit.name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			params := scriptParams(t, "testdata/stories")
			for _, story := range kit.stories {
				params.Dir, params.Files = "", append(params.Files, "testdata/stories/"+story+".txtar")
			}
			setup := params.Setup
			params.Setup = func(env *testscript.Env) error {
				env.Cd = filepath.Join(env.WorkDir, "shop")
				if err := txtar.Write(archive, env.WorkDir); err != nil {
					return err
				}
				return setup(env)
			}
			params.Cmds["start"], params.Cmds["edit"] = startWork, editProject
			testscript.Run(t, params)
		})
	}
}

// start commits the project, and opens the work on its bug.
func startWork(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-qm", "base"))
	ts.Check(ts.Exec("runner", "apply", "scope=bugfix", "label=cent", "A discount on a price is a cent short"))
}

// edit NAME lays one of the kit's edits over the project.
func editProject(ts *testscript.TestScript, _ bool, args []string) {
	from := os.DirFS(filepath.Join(ts.Getenv("WORK"), "edits", args[0]))
	ts.Check(fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		} else if entry.IsDir() {
			return os.MkdirAll(ts.MkAbs(name), 0o777)
		}
		data, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		// Python reuses the bytecode of a file whose size and second of change are the same.
		if old, err := os.Stat(ts.MkAbs(name)); err == nil && strings.HasSuffix(name, ".py") {
			time.Sleep(time.Until(old.ModTime().Truncate(time.Second).Add(1100 * time.Millisecond)))
		}
		return os.WriteFile(ts.MkAbs(name), data, 0o666)
	}))
}
