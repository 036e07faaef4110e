//go:build unix

package testrun_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/runner/runtime/internal/base/process"
	"example.com/runner/runtime/internal/proof/testrun"
)

func run(t *testing.T, root string, command testrun.Command) testrun.Result {
	t.Helper()
	result, err := testrun.Run(t.Context(), command, rules, testrun.Options{Shell: process.Shell{}, Root: root, Limit: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRecordedOutputs(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/outputs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	for _, file := range archive.Files {
		fields := strings.Fields(file.Name)
		runner, want, exit := fields[0], testrun.Outcome(fields[1]), fields[2]
		if err := os.WriteFile(filepath.Join(root, "output"), file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
		for _, as := range []string{runner, ""} {
			if got := run(t, root, testrun.Command{Kind: "test", Runner: as, Run: "cat output; exit " + exit}); got.Outcome != want {
				t.Errorf("%s, read as %q: got %s", file.Name, as, got.Outcome)
			}
		}
		if want == testrun.Passed && !regexp.MustCompile("(?m)"+rules.Runners[runner].Expect).Match(file.Data) {
			t.Errorf("%s does not hold what a pass is expected to", file.Name)
		}
	}
}

func TestOutcomes(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for _, c := range []struct {
		kind, runner, run string
		want              testrun.Outcome
	}{
		{"test", "", "true", testrun.Passed},
		{"test", "", "false", testrun.Broken},
		{"lint", "", "false", testrun.Failed},
		{"lint", "", "no-such-program", testrun.Broken},
		{"lint", "", "echo No tests found", testrun.Passed},
		{"test", "", `test "$CI$NO_COLOR" = true && ! read line`, testrun.Passed},
		{"test", "", "echo 'web:test:       Tests  1 failed (1)'; false", testrun.Failed},
		{"test", "go", `printf 'ok  \ta\t(cached)\n?   \tb\t[no test files]'`, testrun.Passed},
		{"test", "go", `printf '%s\nok  \ta\t0.1s\n' '--- SKIP: TestA'`, testrun.Empty},
		{"test", "go", `printf '\033[31m--- FAIL: TestA\033[0m\r\n'`, testrun.Failed},
		{"test", "go", "echo '--- FAIL: TestA'; seq 50000; false", testrun.Failed},
		{"test", "go", `printf '%s\nFAIL\tb [build failed]\n' '--- FAIL: TestA'; false`, testrun.Broken},
	} {
		if got := run(t, t.TempDir(), testrun.Command{Kind: c.kind, Runner: c.runner, Run: c.run}); got.Outcome != c.want {
			t.Errorf("%s: got %s, want %s", c.run, got.Outcome, c.want)
		}
	}
}

func TestOutputIsShortAndNamesNoPath(t *testing.T) {
	t.Setenv("HOME", "/home/a")
	got := run(t, t.TempDir(), testrun.Command{Run: `for i in 1 2 3 4; do printf '%0100000d\n' 0; done; echo "$PWD/x $HOME/y /home/ab" >&2`}).Output
	if len(got) > 4096 || !strings.HasSuffix(got, "0\n./x ~/y /home/ab") {
		t.Errorf("got %d bytes: %q", len(got), got)
	}
}

func TestFolderIsConfined(t *testing.T) {
	root := t.TempDir()
	if err := os.Symlink(t.TempDir(), filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{"..", t.TempDir(), "link", "absent"} {
		if _, err := testrun.Run(t.Context(), testrun.Command{Run: "true", Dir: dir}, rules, testrun.Options{Shell: process.Shell{}, Root: root}); err == nil {
			t.Errorf("ran in %s", dir)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	got, err := testrun.Run(t.Context(), testrun.Command{Run: "sleep 600 & wait"}, rules, testrun.Options{Shell: process.Shell{}, Root: t.TempDir(), Limit: 50 * time.Millisecond})
	if err != nil || got.Outcome != testrun.TimedOut {
		t.Errorf("got %+v, %v", got, err)
	}
}

type cancelOnWrite context.CancelFunc

func (cancel cancelOnWrite) Write(data []byte) (int, error) {
	cancel()
	return len(data), nil
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := testrun.Run(ctx, testrun.Command{Run: "echo; sleep 600"}, rules, testrun.Options{Shell: process.Shell{}, Root: t.TempDir(), Live: cancelOnWrite(cancel)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestChildThatKeepsTheOutputIsEnded(t *testing.T) {
	root := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(root, "held"), 0o600); err != nil {
		t.Fatal(err)
	}
	// The read ends only when the child, which holds the other end, has gone.
	gone := make(chan error)
	go func() {
		_, err := os.ReadFile(filepath.Join(root, "held"))
		gone <- err
	}()
	if got := run(t, root, testrun.Command{Run: "exec 3>held; sleep 3600 &"}); got.Outcome != testrun.Passed {
		t.Errorf("got %+v", got)
	}
	if err := <-gone; err != nil {
		t.Error(err)
	}
}

func write(t *testing.T, root, name, text string) {
	t.Helper()
	file := filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o755)); err != nil {
		t.Fatal(err)
	}
}

func TestMissingTools(t *testing.T) {
	for line, want := range map[string]string{
		"A=1 no-such-program check":                                                    "no-such-program",
		"no-such-program 2>&1 | cat; exit 2":                                           "no-such-program",
		"echo '/usr/bin/python3: No module named ruff'; exit 1":                        "ruff",
		"echo 'make: golint: No such file or directory'; exit 2":                       "golint",
		"echo 'error: no such command: `clippy`'; exit 101":                            "clippy",
		"echo 'error: Failed to spawn: `mypy`'; exit 2":                                "mypy",
		`echo ' ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "xo" not found'; exit 254`: "xo",
		"no-such-program; true":                                                        "",
		"no-such-program; seq 20; false":                                               "",
		"echo \"a.py:1: error: No module named 'a'\"; false":                           "",
	} {
		got := run(t, t.TempDir(), testrun.Command{Kind: "lint", Run: line})
		if got.Missing != want || (got.Outcome == testrun.Broken) != (want != "") {
			t.Errorf("%s: got %s, missing %q", line, got.Outcome, got.Missing)
		}
	}
}

func TestEnvironment(t *testing.T) {
	root, own := t.TempDir(), *rules
	own.Env = map[string]string{"A": "policy", "B": "policy"}
	write(t, root, ".venv/pyvenv.cfg", "")
	write(t, root, ".venv/bin/in-venv", "#!/bin/sh\necho $A $B")
	write(t, root, "member/a.py", "")
	command, opts := testrun.Command{Run: "in-venv", Dir: "member"}, testrun.Options{Shell: process.Shell{}, Root: root, Env: []string{"B=replay"}}
	t.Setenv("VIRTUAL_ENV", "")
	if got, err := testrun.Run(t.Context(), command, &own, opts); err != nil || got.Output != "policy replay" {
		t.Errorf("got %+v, %v", got, err)
	}
	t.Setenv("VIRTUAL_ENV", t.TempDir())
	if got, err := testrun.Run(t.Context(), command, &own, opts); err != nil || got.Missing != "in-venv" {
		t.Errorf("with another environment active, got %+v, %v", got, err)
	}
}

func TestReportFiles(t *testing.T) {
	const suite = `<testsuite><testcase name="a"/></testsuite>`
	own := *rules
	own.Runners = map[string]testrun.Runner{"own": {Enabled: true, Reports: map[string]testrun.ReportRule{
		"xml": {Enabled: true, Reader: "junit", Env: map[string]string{"OUT": "{report}"}, Files: []string{"out/*.xml"}},
	}}}
	for _, c := range []struct {
		run, says string
		tests     int
	}{
		{"true", "", 0},
		{"cp out/old.xml out/new.xml", "", 1},
		{`cp out/old.xml "$OUT"; echo "$OUT"`, "$TMPDIR/", 1},
		{`cp out/old.xml "$OUT"; echo '<testsuite>' >out/cut.xml`, "was not read: XML syntax error", 0},
		{`dd if=/dev/null of="$OUT" bs=1048576 seek=129`, "was not read: it is larger than 128 MiB", 0},
	} {
		root := t.TempDir()
		write(t, root, "out/old.xml", suite)
		got, err := testrun.Run(t.Context(), testrun.Command{Kind: "test", Runner: "own", Run: c.run}, &own, testrun.Options{Shell: process.Shell{}, Root: root})
		if err != nil || len(got.Tests) != c.tests || got.Named != (c.tests > 0) || !strings.Contains(got.Output, c.says) {
			t.Errorf("%s: got %+v, %v", c.run, got, err)
		}
	}
}

func TestGoEventsAreShownAsText(t *testing.T) {
	var live strings.Builder
	line := `printf '{"Action":"output","Package":"a",'; printf '%s\n' '"Output":"got 1\n"}' '{"Action":"fail","Package":"a"}' '{"own":1}'`
	got, err := testrun.Run(t.Context(), testrun.Command{Run: line}, rules, testrun.Options{Shell: process.Shell{}, Root: t.TempDir(), Live: &live})
	if want := "got 1\n{\"own\":1}"; err != nil || got.Output != want || live.String() != want+"\n" {
		t.Errorf("got %q, live %q, %v", got.Output, live.String(), err)
	}
}

// A version manager's stand-in looks along PATH for the next program of its name, which must not be ours.
func TestShimIsOffThePathOfWhatItStarts(t *testing.T) {
	root := t.TempDir()
	write(t, root, "bin/go", "#!/bin/sh\necho \"$* $(command -v go)\"")
	t.Setenv("PATH", filepath.Join(root, "bin")+":"+os.Getenv("PATH"))
	got := run(t, root, testrun.Command{Kind: "test", Runner: "go", Run: "go list a && go test a"}).Output
	if want := "list a ./bin/go\ntest -json a ./bin/go"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
