package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/spf13/afero"
)

// faulty fails one write and, if dead is set, every write after it, as a killed process would.
type faulty struct {
	afero.Fs
	left int
	dead bool
}

func (f *faulty) fault() error {
	if f.left--; f.left == -1 || f.left < 0 && f.dead {
		return errors.New("injected fault")
	}
	return nil
}

func (f *faulty) unless(do func() error) error {
	if err := f.fault(); err != nil {
		return err
	}
	return do()
}

func (f *faulty) Rename(from, to string) error {
	return f.unless(func() error { return f.Fs.Rename(from, to) })
}

func (f *faulty) Remove(name string) error {
	return f.unless(func() error { return f.Fs.Remove(name) })
}

func (f *faulty) Mkdir(name string, perm fs.FileMode) error {
	return f.unless(func() error { return f.Fs.Mkdir(name, perm) })
}

func (f *faulty) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	if err := f.fault(); err != nil {
		return nil, err
	}
	return f.Fs.OpenFile(name, flag, perm)
}

var (
	before = map[string]string{"aidlc/a": "old", "aidlc/gone": "old"}
	after  = map[string]string{"aidlc/a": "new", "aidlc/deep/b": "new", ".runner/memory/c": "new"}
)

func seeded(t *testing.T) afero.Fs {
	t.Helper()
	disk := afero.NewBasePathFs(afero.NewOsFs(), t.TempDir())
	must(t, disk.Mkdir("aidlc", 0o777))
	for name, content := range before {
		must(t, afero.WriteFile(disk, name, []byte(content), 0o666))
	}
	return disk
}

func commitAfter(t *testing.T, disk afero.Fs) error {
	t.Helper()
	files, _, err := Open(disk)
	must(t, err)
	for name, content := range after {
		files.Write(name, []byte(content))
	}
	files.Remove("aidlc/gone")
	_, err = files.Commit()
	return err
}

func contents(t *testing.T, disk afero.Fs) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, afero.Walk(disk, ".", func(name string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() || strings.HasPrefix(name, Local) {
			return err
		}
		data, err := afero.ReadFile(disk, name)
		found[name] = string(data)
		return err
	}))
	return found
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestACommitIsWholeOrAbsentWhereverItStops(t *testing.T) {
	for _, dead := range []bool{false, true} {
		for n := 0; ; n++ {
			disk := seeded(t)
			broken := &faulty{Fs: disk, left: n, dead: dead}
			err := commitAfter(t, broken)
			if broken.left >= 0 {
				must(t, err)
				break
			}
			if got := contents(t, disk); err != nil && strings.Contains(err.Error(), "nothing was changed") && !maps.Equal(got, before) {
				t.Errorf("fault %d: the error is %q, but the files are %v", n, err, got)
			}

			view, err := View(disk)
			must(t, err)
			seen, err := view.Read("aidlc/a")
			must(t, err)
			_, _, err = Open(disk)
			must(t, err)
			got := contents(t, disk)
			if !maps.Equal(got, before) && !maps.Equal(got, after) || got["aidlc/a"] != string(seen) {
				t.Errorf("fault %d, dead %t: a reader saw %q and the next run left %v", n, dead, seen, got)
			}
		}
	}
}

// unflushable takes the writes to one file, and fails only when they must reach the disk.
type unflushable struct {
	afero.Fs
	name string
}

type unflushableFile struct{ afero.File }

func (unflushableFile) Sync() error { return errors.New("no space left") }

func (u unflushable) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	file, err := u.Fs.OpenFile(name, flag, perm)
	if err == nil && name == u.name {
		file = unflushableFile{file}
	}
	return file, err
}

func TestAFileThatDoesNotReachTheDiskChangesNothing(t *testing.T) {
	for name := range after {
		disk := seeded(t)
		err := commitAfter(t, unflushable{disk, tempFor(name)})
		if got := contents(t, disk); err == nil || !strings.Contains(err.Error(), name+": no space left; nothing was changed") || !maps.Equal(got, before) {
			t.Errorf("%s: the error is %v, and the files are %v", name, err, got)
		}
	}
}

func TestAnEditDuringAnInterruptedCommitIsSaved(t *testing.T) {
	disk := seeded(t)
	must(t, writeJournal(disk, []write{{Path: "aidlc/a", entry: entry{Data: []byte("new")}, Replaces: Digest([]byte("old"))}}))
	must(t, afero.WriteFile(disk, "aidlc/a", []byte("mine"), 0o666))
	_, saved, err := Open(disk)
	if err != nil || len(saved) != 1 {
		t.Fatalf("saved %v: %v", saved, err)
	}
	_, copyPath, _ := strings.Cut(saved[0], "your text is in ")
	if copied, _ := afero.ReadFile(disk, copyPath); string(copied) != "mine" {
		t.Errorf("the copy holds %q", copied)
	}
}

func TestAShippedJournalWritesNothingElsewhere(t *testing.T) {
	for _, target := range []string{".git/hooks/pre-commit", ".claude/settings.json", "aidlc/../x", "aidlc/.git/config", "/etc/x"} {
		disk := seeded(t)
		must(t, Prepare(disk))
		must(t, afero.WriteFile(disk, journalFile, []byte(`{"writes":[{"path":"`+target+`","data":"eA=="}]}`), 0o666))
		if _, notices, err := Open(disk); err != nil || len(notices) != 1 || !strings.Contains(notices[0], "never writes") || !maps.Equal(contents(t, disk), before) {
			t.Errorf("%s: %q, %v", target, notices, err)
		}
	}
}

func TestNoWriteGoesThroughALink(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(dir+"/src", 0o777))
	must(t, os.Symlink("src", dir+"/aidlc"))
	err := commitAfter(t, afero.NewBasePathFs(afero.NewOsFs(), dir))
	if entries, _ := os.ReadDir(dir + "/src"); err == nil || !strings.Contains(err.Error(), "aidlc is a symbolic link") || len(entries) > 0 {
		t.Errorf("wrote %v: %v", entries, err)
	}
}

func TestGenerateSavesOnlyWhatWeDidNotWrite(t *testing.T) {
	const name = ".runner/memory/page.md"
	disk := afero.NewMemMapFs()
	generate := func(content string) string {
		files, _, err := Open(disk)
		must(t, err)
		saved, err := files.Generate(name, []byte(content))
		must(t, err)
		_, err = files.Commit()
		must(t, err)
		return saved
	}
	if saved := generate("one\n") + generate("two\n"); saved != "" {
		t.Errorf("saved our own text as %s", saved)
	}
	must(t, afero.WriteFile(disk, name, []byte("two\r\n"), 0o666))
	if saved := generate("three\n"); saved != "" {
		t.Errorf("took line endings for an edit: %s", saved)
	}
	must(t, afero.WriteFile(disk, name, []byte("my note\n"), 0o666))
	if copied, _ := afero.ReadFile(disk, generate("four\n")); string(copied) != "my note\n" {
		t.Errorf("the copy holds %q", copied)
	}
}
