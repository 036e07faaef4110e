package replay_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof/replay"
)

// project is a user's checkout.
type project struct {
	testing.TB
	root  string
	rules replay.Rules
}

// newProject runs a script in a new checkout, where `put FILE TEXT` writes a file. It skips without the tools.
func newProject(t testing.TB, script string, tools ...string) *project {
	t.Helper()
	for _, tool := range append(tools, "git") {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS == "windows" {
			t.Skipf("needs %s and a POSIX shell", tool)
		}
	}
	t.Setenv("RUNNER_CACHE_DIR", t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	p := &project{t, filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "project"), policy.Builtin().Replay}
	p.sh(filepath.Dir(p.root), nil, "git init -q project; cd project\n"+script)
	return p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (p *project) sh(dir string, env []string, script string) string {
	p.Helper()
	const functions = `put() { mkdir -p "$(dirname "$1")"; printf '%s\n' "$2" >"$1"; }
		commit() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm change; }
	`
	cmd := exec.Command("sh", "-ec", functions+script)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		p.Fatalf("%s: %v\n%s%s", script, err, out, &complaint)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func (p *project) files() []string {
	return slices.Sorted(strings.FieldsSeq(p.sh(p.root, nil, "git ls-files --cached --others --exclude-standard")))
}

func (p *project) state() (lines []string) {
	_ = filepath.WalkDir(p.root, func(name string, entry fs.DirEntry, _ error) error {
		info := must(entry.Info())
		line := fmt.Sprint(name, info.Mode(), info.Size())
		if !strings.Contains(name, "/.git/objects/") { // git renews the time of an object that it would write again
			line += info.ModTime().String()
		}
		lines = append(lines, line)
		return nil
	})
	return lines
}

// replayed is a copy that fails its test if the original changes before the test ends.
type replayed struct {
	*replay.Copy
	p *project
}

func (p *project) copy() replayed {
	p.Helper()
	files, before := p.files(), p.state()
	c := must(replay.New(p.Context(), p.root, files, &p.rules))
	p.Cleanup(func() {
		if err := c.Close(); err != nil {
			p.Error(err)
		}
		if after := p.state(); !slices.Equal(before, after) {
			p.Errorf("the original changed: %v", slices.DeleteFunc(after, func(line string) bool { return slices.Contains(before, line) }))
		}
	})
	return replayed{c, p}
}

func (c replayed) prints(script, want string) {
	c.p.Helper()
	if got := c.p.sh(c.Dir, c.Env, script); got != want {
		c.p.Errorf("%s printed %q, want %q", script, got, want)
	}
}

func (c replayed) set(files map[string]*git.File) {
	c.p.Helper()
	if err := c.Set(files); err != nil {
		c.p.Fatal(err)
	}
}

// confirms checks that Confirm's error holds want, or that there is none if want is "".
func (c replayed) confirms(command, changed, want string) {
	c.p.Helper()
	err := c.Confirm(c.p.Context(), ".", command, []string{changed})
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		c.p.Errorf("Confirm(%q, %q) = %v, want %q", command, changed, err, want)
	}
}

// follows checks that a command prints "new", then "old" with that word swapped in a source, then "new" again.
func (c replayed) follows(command, source string) {
	c.p.Helper()
	c.confirms(command, source, "")
	c.prints(command, "new")
	c.set(map[string]*git.File{source: file(strings.ReplaceAll(string(must(os.ReadFile(filepath.Join(c.Dir, source)))), "new", "old"))})
	c.prints(command, "old")
	c.set(nil)
	c.prints(command, "new")
}

func file(text string) *git.File { return &git.File{Data: []byte(text), Mode: 0o644} }

func TestSet(t *testing.T) {
	c := newProject(t, "put a 1; put added/f 1; put dir/f 1; put flat 1; ln -s dir link").copy()
	const list = "find . -name .git -prune -o -print | LC_ALL=C sort"
	c.prints("echo 2 >flat; mkdir out; touch out/f; chmod 500 out", "")
	c.set(map[string]*git.File{
		"a": {Data: []byte("echo ran"), Mode: 0o755}, "added/f": nil, "dir": file("2"), "flat/f": file("2"), "link/f": file("3"),
		"l": {Data: []byte("dir"), Mode: fs.ModeSymlink},
	})
	c.prints(list, ". ./a ./dir ./flat ./flat/f ./l ./link ./link/f")
	c.prints("./a; cat l", "ran 2")
	c.set(nil)
	c.prints(list, ". ./a ./added ./added/f ./dir ./dir/f ./flat ./link")
	c.prints("cat a flat link/f; echo 2 >flat", "1 1 1")
	c.set(nil)
	c.prints("cat flat", "1")
	for _, name := range []string{"../x", "/x", ".git/config", "a/../b", ""} {
		if c.Set(map[string]*git.File{name: file("")}) == nil {
			t.Errorf("Set took %q", name)
		}
	}
}

func TestEachSetHasALaterSecond(t *testing.T) {
	c := newProject(t, "put a 1").copy()
	second := func() int64 { return must(os.Stat(c.Dir + "/a")).ModTime().Unix() }
	for _, files := range []map[string]*git.File{{"a": file("2\n")}, nil, {"a": file("3\n")}} {
		before := second()
		c.set(files)
		if second() <= before {
			t.Errorf("the time went from %d to %d", before, second())
		}
	}
}

func TestIgnoredFiles(t *testing.T) {
	p := newProject(t, `git init -q ../lib; (cd ../lib; put a a; put b b; put c c; commit); git -c protocol.file.allow=always submodule -q add ../lib sub
		put .gitignore "$(printf '%s\n' .env gen data tmp target __pycache__ vendor)"; put pom.xml ''; put composer.json {}
		put .env e; put pkg/gen/v.py v; put pkg/__pycache__/x ''; put target/x ''; mkdir tmp
		for f in 1 2 3; do put data/$f ''; put vendor/$f ''; done`)
	p.rules.IgnoredFiles = 2
	c := p.copy()
	c.prints("cat .env pkg/gen/v.py; ls -A pkg sub; ls", "e v pkg: gen sub: a b c composer.json pkg pom.xml sub tmp vendor")
	if !slices.Equal(c.TooLarge, []string{"data"}) {
		t.Errorf("too large: %v", c.TooLarge)
	}
}

func TestLinksDoNotLeadToTheOriginal(t *testing.T) {
	c := newProject(t, `put d/f 1; put ../beside 2; ln -s "$PWD/d" absolute; ln -s ../project/d around; ln -s .. up; ln -s ../beside out
		ln -s "$PWD/d/later" dangling; ln -s "$PWD" ../alias; ln -s ../alias/d aliased; ln -s up/project/d through; ln -s . d/self; ln -s d/self/../../project/d dots`).copy()
	c.prints("for l in absolute around aliased through dots; do echo x >>$l/f; done; echo y >dangling; cat d/f d/later out; test ! -e up", "1 x x x x x y 2")
	c.set(map[string]*git.File{"old": {Data: []byte(c.p.root + "/d"), Mode: fs.ModeSymlink}})
	c.prints("echo z >old/f; cat d/f", "z")
	c.confirms("sh "+c.p.root+"/d/f", "d/f", "relative")
}

func TestGitInTheCopyIsItsOwn(t *testing.T) {
	p := newProject(t, "put a 1; commit; git tag v1; git remote add origin ../none")
	t.Setenv("GIT_DIR", p.root+"/.git")
	t.Setenv("GIT_INDEX_FILE", p.root+"/.git/index")
	p.copy().prints("git describe --tags; git status --short; git remote; put b other; commit; git tag v2; git rev-list --count HEAD", "v1 2")
}

func TestWorkspaceInASubfolder(t *testing.T) {
	p := newProject(t, "put .gitignore node_modules; put base.json 1; put lib/f 2; put node_modules/dep/f 3; ln -s ../app node_modules/app; put app/f new; commit")
	p.root += "/app"
	c := p.copy()
	c.prints("cat ../base.json ../lib/f ../node_modules/dep/f; git rev-parse --show-prefix", "1 2 3 app/")
	c.follows("cat ../node_modules/app/f", "f")
}

func TestSlots(t *testing.T) {
	p := newProject(t, "put a 1")
	first, second := p.copy(), p.copy()
	if first.Dir == second.Dir {
		t.Fatal("two copies share a folder")
	}
	second.prints("cat a", "1")
	_, _ = first.Close(), second.Close()
	p.sh(p.root, nil, "test ! -e "+first.Dir+"; put "+second.Dir+"/killed ''")
	third := p.copy()
	if third.Dir != first.Dir {
		t.Errorf("the folder moved from %s to %s", first.Dir, third.Dir)
	}
	_ = first.Close()
	third.prints("cat a; test ! -e "+second.Dir, "1")

	t.Setenv("RUNNER_CACHE_DIR", p.root+"/cache")
	t.Setenv("TMPDIR", t.TempDir())
	if dir := p.copy().Dir; strings.HasPrefix(dir, p.root) {
		t.Errorf("the copy is in the workspace: %s", dir)
	}
}

// BenchmarkReplay has 1,000 sources, and 50,000 files in 1,000 installed packages.
func BenchmarkReplay(b *testing.B) {
	p := newProject(b, `put .gitignore node_modules
		for d in $(seq 50); do mkdir -p src/$d; for f in $(seq 20); do printf '%4000s' >src/$d/$f.js; done; done
		files=$(seq 50); mkdir node_modules; cd node_modules; mkdir $(seq 1000); for d in *; do for f in $files; do : >$d/$f.js; done; done`)
	files := p.files()
	for b.Loop() {
		c := replayed{must(replay.New(b.Context(), p.root, files, &p.rules)), p}
		c.set(map[string]*git.File{"src/1/1.js": file("old")})
		if err := c.Close(); err != nil {
			b.Fatal(err)
		}
	}
}

func TestSettingsLeadToTheCopy(t *testing.T) {
	p := newProject(t, `put .gitignore "$(printf '%s\n' .env notes.txt)"; ln -s "$PWD" ../alias; put app.ini "db = $PWD/a"
		put .env "$(printf '%s\r\n' "A=$PWD/a" "B=sqlite:///$PWD/b" 'C=~/project/c' "D=$PWD-old/d" "E=/mnt$PWD/e")"
		put notes.txt "[$PWD, ${PWD%/*}/alias/f]"; put routes.js "get('$PWD/r')"`)
	home := filepath.Dir(p.root)
	t.Setenv("HOME", home)
	t.Setenv("DATABASE_URL", "sqlite:///"+p.root+"/dev.db")
	t.Setenv("NEW_FILE", p.root+"/new.db")
	top := p.root
	p.root = home + "/alias"
	c := p.copy()
	paths := strings.NewReplacer("COPY", c.Dir, "TOP", top)
	c.prints("cat .env", paths.Replace("A=COPY/a B=sqlite:///COPY/b C=COPY/c D=TOP-old/d E=/mntTOP/e"))
	c.prints("cat app.ini notes.txt routes.js", paths.Replace("db = COPY/a [COPY, COPY/f] get('TOP/r')"))
	c.prints("echo $DATABASE_URL $NEW_FILE", paths.Replace("sqlite:///COPY/dev.db COPY/new.db"))
}

func TestCopiedPackagesCanBeWritten(t *testing.T) {
	c := newProject(t, `put .gitignore "$(printf '%s\n' node_modules .venv)"; put node_modules/plain/f 1
		put node_modules/.pnpm/dep@1/node_modules/dep/f 2; ln -s .pnpm/dep@1/node_modules/dep node_modules/dep
		put .venv/pyvenv.cfg ''; put .venv/lib/python3/site-packages/dep/f 3`).copy()
	if err := c.CopyPackages(t.Context()); err != nil {
		t.Fatal(err)
	}
	c.set(nil)
	const files = "node_modules/plain/f node_modules/dep/f .venv/lib/python3/site-packages/dep/f"
	c.prints("for f in "+files+"; do echo x >>$f; cat $f; done", "1 x 2 x 3 x")
	c.set(nil)
	c.prints("cat "+files, "1 2 3")
}
