package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// till is a tiny repository, and the real command in it.
type till struct {
	*testing.T
	dir string
	env []string
}

var (
	applyArgs  = []string{"apply", "scope=bugfix", "Fix the total"}
	verifyArgs = []string{"verify", "1", "skip=it needs a till"}
	stageArgs  = []string{"stage", "reject", "--reason", "Not yet"}
)

func newTill(t *testing.T) *till {
	home := t.TempDir()
	r := &till{T: t, dir: filepath.Join(home, "till")}
	r.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, nativeEngine, "SOURCE_DATE_EPOCH=1791896398"}
	r.must(os.Mkdir(r.dir, 0o777))
	r.must(os.WriteFile(filepath.Join(r.dir, "go.mod"), []byte("module till\n"), 0o666))
	r.must(os.WriteFile(filepath.Join(r.dir, "total.go"), []byte("package till\n"), 0o666))
	return r
}

func (r *till) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *till) command(args ...string) *exec.Cmd {
	cmd := exec.Command("runner", args...)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

func (r *till) run(args ...string) string {
	r.Helper()
	out, err := r.command(args...).CombinedOutput()
	if err != nil {
		r.Errorf("runner %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

func (r *till) wantSound() {
	r.Helper()
	r.run("check")
	r.must(filepath.WalkDir(r.dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (filepath.Ext(name) == ".tmp" || entry.Name() == "journal.json" || entry.Name() == "saved") {
			r.Errorf("%s is left", name)
		}
		return err
	}))
}

func TestTwentyMixedCommandsAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	r := newTill(t)
	r.run(applyArgs...)
	const runs = 20
	reason := func(n int) string { return fmt.Sprintf("reason-%02d", n) }
	done := make(chan string)
	for n := range runs {
		args := [][]string{applyArgs, {"verify", "1", "skip=" + reason(n)}, {"stage", "reject", "--reason", reason(n)}}[n%3]
		go func() { done <- r.run(args...) }()
	}
	for range runs {
		<-done
	}
	r.wantSound()
	var record strings.Builder
	r.must(filepath.WalkDir(filepath.Join(r.dir, "aidlc"), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(name)
		record.Write(data)
		return err
	}))
	for n := range runs {
		if n%3 != 0 && !strings.Contains(record.String(), reason(n)) {
			t.Errorf("the record has lost %s", reason(n))
		}
	}
}
