package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/runner/wasm"
)

var update = flag.Bool("update", false, "rewrite the scripts' expected files")

func TestMain(m *testing.M) { testscript.Main(suite{m}, map[string]func(){"runner": main}) }

// suite gives the tests one compile cache. Its Run is not called in the processes that play runner.
type suite struct{ *testing.M }

var cacheDir string

func (s suite) Run() int {
	var err error
	if cacheDir, err = os.MkdirTemp("", "runner-cache"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheDir)
	return s.M.Run()
}

var fillCache = sync.OnceValue(func() error {
	scanner, err := wasm.New(context.Background(), wasm.Options{CacheDir: cacheDir})
	if err != nil {
		return err
	}
	return scanner.Close()
})

// warmCache returns a cache folder that holds the compiled module.
func warmCache(t *testing.T) string {
	t.Helper()
	if err := fillCache(); err != nil {
		t.Fatal(err)
	}
	return cacheDir
}

// nativeEngine spares a process the loading of the module, which is most of what a short command costs.
// The tests of package wasm hold the two engines equal.
const nativeEngine = "RUNNER_ENGINE=native"

// TestScripts runs the real command on each file of testdata. Those that set RUNNER_ENGINE=wasm run the real module too.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, scriptParams(t, "testdata"))
}

func scriptParams(t *testing.T, dir string) testscript.Params {
	t.Helper()
	cache := warmCache(t)
	fixtures, err := filepath.Abs("../../fixtures")
	if err != nil {
		t.Fatal(err)
	}
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	// rustup looks for its toolchains in the home, and the scripts have another.
	home, _ := os.UserHomeDir()
	rustupHome := cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup"))
	return testscript.Params{
		Dir:           dir,
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"HOME="+env.WorkDir, "RUNNER_CACHE_DIR="+cache, "FIXTURES="+fixtures, nativeEngine,
				"SOURCE_DATE_EPOCH=1791896398", // 2026-10-13T12:59:58Z
				"INTENTS=aidlc/spaces/default/intents",
				"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com",
				"GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com")
			// The fixtures' own tests share the caller's build cache, or each script would fill a new one.
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			// Their runs are short and many, so vetting them and collecting their garbage is time lost.
			env.Vars = append(env.Vars, "GOFLAGS=-vet=off", "GOGC=400")
			env.Setenv("RUSTUP_HOME", rustupHome)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replace, "copytree": copyTree,
		},
	}
}

// exits CODE PROGRAM ARGS... runs a program that must end with that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err, code := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW edits a file as a person would. \n and \r stand for themselves.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, unescape(args[1])) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, unescape(args[1]), unescape(args[2]))), 0o666))
}

// copytree FROM TO copies a folder.
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}
