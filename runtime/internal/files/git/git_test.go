package git

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com", "GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		_ = os.Setenv(name, value)
	}
	m.Run()
}

// sh runs a script in dir, where `save NAME` commits a new file, and returns what it printed.
func sh(t *testing.T, dir, script string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git and a POSIX shell")
	}
	cmd := exec.Command("sh", "-ec", `save() { echo $1 >$1; git add -A; git commit -qm $1; }`+"\n"+script)
	cmd.Dir = dir
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, &complaint)
	}
	return strings.TrimSpace(string(out))
}

func create(t *testing.T, script string) string {
	t.Helper()
	dir := t.TempDir()
	sh(t, dir, "git init -qb main\n"+script)
	return dir
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, dir ...string) *Repo { return must(Open(t.Context(), filepath.Join(dir...))) }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestOpen(t *testing.T) {
	dir := create(t, "")
	equal(t, must(open(t, dir).Head(t.Context())), "")
	t.Setenv("GIT_DIR", dir+"/.git")
	equal(t, open(t, t.TempDir()), nil)
	t.Setenv("PATH", "")
	equal(t, open(t, dir), nil)
}

func TestChangedAndReadInASubfolderOfAWorktree(t *testing.T) {
	dir := create(t, `mkdir -p w/d; cd w
		for f in edited gone touched mode uncached crlf d/é 'q"q'; do echo $f >$f; done
		ln -s edited link; ln -s edited same; echo ignored >.gitignore; echo 'crlf text' >.gitattributes
		printf 'version https://git-lfs.github.com/spec/v1\noid sha256:2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881\nsize 1\n' >large
		cd ..; save outside; git worktree add -q tree; cd tree; echo x >outside; cd w
		save committed; save reverted; rm reverted
		echo x >>edited; echo x >'q"q'; rm gone; touch -t 200001010000 touched; chmod +x mode; git rm -q --cached uncached
		printf 'crlf\r\n' >crlf; printf x >large; ln -sf gone link; ln -sf edited same; touch new ignored; git init -q nested`)
	r := open(t, dir, "tree/w")
	equal(t, must(r.Changed(t.Context(), "main")), []string{"committed", "edited", "gone", "link", "mode", "new", `q"q`})
	equal(t, must(r.Read(t.Context(), "main", []string{"d", "d/é", "link", "new", "edited/x", "../outside"})), map[string]File{
		"d/é":  {[]byte("d/é\n"), 0o644},
		"link": {[]byte("edited"), fs.ModeSymlink | 0o777},
	})
	equal(t, slices.Contains(must(r.Tracked(t.Context())), "d/é"), true)
}

func TestSparseFileIsNotDeleted(t *testing.T) {
	dir := create(t, "mkdir a b; save a/f; save b/f; git sparse-checkout set a; echo x >a/f")
	equal(t, must(open(t, dir).Changed(t.Context(), "HEAD")), []string{"a/f"})
}

func TestRunsAndWritesNothing(t *testing.T) {
	dir := create(t, `echo '* filter=a=b diff=x' >.gitattributes; save a; save b
		printf '#!/bin/sh\ntouch "%s/.git/ran"\n' "$PWD" >.git/hooks/post-index-change; chmod +x .git/hooks/post-index-change
		for key in core.fsmonitor core.pager diff.external diff.x.textconv filter.a=b.clean filter.a=b.process; do git config $key "$PWD/.git/hooks/post-index-change"; done
		git config filter.a=b.required true; echo c >a; touch -t 200001010000 b`)
	const state = "find .git -type f | sort | xargs cksum"
	before := sh(t, dir, state)
	r := open(t, dir)
	equal(t, must(r.Changed(t.Context(), "HEAD")), []string{"a"})
	equal(t, string(must(r.Read(t.Context(), "HEAD", []string{"a"}))["a"].Data), "a\n")
	for _, ref := range []string{"--output=.git/ran", "--all", "^HEAD"} {
		_, forkErr := r.Fork(t.Context(), ref)
		_, changedErr := r.Changed(t.Context(), ref)
		_, logErr := r.Log(t.Context(), ref, "HEAD")
		equal(t, slices.Contains([]error{forkErr, changedErr, logErr}, nil), false)
	}
	equal(t, sh(t, dir, state), before)
}

func TestPartialCloneFetchesNothing(t *testing.T) {
	dir := create(t, `save a; echo new >a; git commit -qam new; git config uploadpack.allowFilter true; git clone -q --filter=blob:none "file://$PWD" clone`) + "/clone"
	r := open(t, dir)
	equal(t, must(r.Changed(t.Context(), "HEAD^")), []string{"a"})
	_, err := r.Read(t.Context(), "HEAD^", []string{"a"})
	follow(t, dir, err)
	equal(t, string(must(r.Read(t.Context(), "HEAD^", []string{"a"}))["a"].Data), "a\n")
}

// follow runs the command that an error advises.
func follow(t *testing.T, dir string, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "`") {
		t.Fatalf("want an error with a command, got %v", err)
	}
	sh(t, dir, strings.Split(err.Error(), "`")[1])
}

func TestForkSaysWhatToFetch(t *testing.T) {
	origin := create(t, "save a; git checkout -qb work; save b; git checkout -q main; save c")
	for _, test := range []struct{ clone, ref string }{
		{"--depth 1", ""}, {"--depth 1", "main"}, {"--depth 1", "origin/main"}, {"--depth 1", "HEAD^"},
		{"--depth 1 --no-single-branch", ""}, {"--single-branch", "origin/main"},
	} {
		dir := t.TempDir()
		sh(t, dir, "git clone -qb work "+test.clone+" 'file://"+origin+"' .")
		_, err := open(t, dir).Fork(t.Context(), test.ref)
		follow(t, dir, err)
		equal(t, must(open(t, dir).Fork(t.Context(), test.ref)), sh(t, origin, "git rev-parse main^"))
	}
}

func TestFollow(t *testing.T) {
	const ahead = "git checkout -q main; save m; git checkout -q work; "
	for name, test := range map[string]struct{ script, want string }{
		"commits":           {"save w", "start"},
		"on main":           {"git checkout -q main; save w", "start"},
		"amended":           {"git commit -q --amend -m other", "start^"},
		"main moved on":     {"save w; " + ahead + "true", "start"},
		"rebased":           {"save w; " + ahead + "git rebase -q main", "main"},
		"merged main":       {"save w; " + ahead + "git merge -q --no-edit main", "main"},
		"merged into main":  {"save w; git checkout -q main; git merge -q --no-ff --no-edit work; git checkout -q work", "start"},
		"unrelated history": {"git checkout -q --orphan other; save w", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := create(t, "save a; save b; git tag start; git checkout -qb work; "+test.script)
			equal(t, must(open(t, dir).Follow(t.Context(), sh(t, dir, "git rev-parse start"))), sh(t, dir, "git rev-parse "+test.want))
			equal(t, must(open(t, dir).Follow(t.Context(), strings.Repeat("1", 40))), "")
		})
	}
}

func TestBeforeAndLog(t *testing.T) {
	dir := create(t, `at() { GIT_COMMITTER_DATE="$1 +0000" git commit -q --allow-empty -m subject -m "$2"; }
		at 1600000000 'Reason: old'; at 1600000100 'reason: one'; at 1600000200 'Other: x'; at 1600000300 "$(printf 'Reason: two\n lines')"`)
	r := open(t, dir)
	equal(t, must(r.Before(t.Context(), time.Unix(1600000150, 0))), sh(t, dir, "git rev-parse HEAD~2"))
	equal(t, must(r.Before(t.Context(), time.Unix(1500000000, 0))), "")

	sh(t, dir, "git tag start; git checkout -qb work; save a; git commit -q --allow-empty -m empty; git checkout -q -; git merge -q --no-ff -m merged work")
	var got []string
	for _, commit := range must(r.Log(t.Context(), "start", "HEAD")) {
		got = append(got, strings.TrimSpace(commit.Message)+":"+strings.Join(commit.Paths, ","))
	}
	equal(t, got, []string{"a:a", "empty:", "merged:"})
}
