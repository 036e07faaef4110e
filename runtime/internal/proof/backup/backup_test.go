//go:build unix

package backup

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func sh(t *testing.T, root, script string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

func take(t *testing.T, root string, files ...File) *Backup {
	t.Helper()
	b, err := Take(root, files)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestRestore(t *testing.T) {
	const plain, linked = "echo mine > d/f; chmod 750 d/f", "echo mine > real; ln -s ../real d/f"
	const changed, before = ".runner/local/saved/changed-*/d/f.saved", ".runner/local/saved/before-*/d/f.saved"
	for name, c := range map[string]struct {
		file                File
		start, step, check  string
		putBack, kept, lost int
	}{
		"replaced":       {start: plain, step: "echo new > d/f", check: "grep mine d/f; test -x d/f; grep new " + changed, putBack: 1},
		"folder deleted": {start: plain, step: "rm -r d", check: "grep mine d/f; test -x d/f", putBack: 1},
		"made a folder":  {start: plain, step: "rm d/f; mkdir d/f; touch d/f/x", check: "grep mine d/f; ls " + changed + "/x", putBack: 1},
		"made a link":    {start: plain, step: "echo new > real; ln -sf ../real d/f", check: "grep mine d/f; grep new real", putBack: 1},
		"only touched":   {start: plain, step: "touch -t 200001010000 d/f", check: "test ! -e .runner/local/saved"},
		"link replaced":  {start: linked, step: "rm d/f; echo new > d/f", check: "test -L d/f; grep mine d/f", putBack: 1},
		"behind a link":  {file: File{Follow: true}, start: linked, step: "echo new > d/f", check: "test -L d/f; grep mine real", putBack: 1},
		"new journal":    {start: plain, step: "echo new | tee d/f d/f-wal", check: "grep mine d/f; test ! -e d/f-wal", putBack: 1},
		"left":           {file: File{Leave: true}, start: plain, step: "echo new > d/f", check: "grep new d/f; grep mine " + before, kept: 1},
		"not copied":     {file: File{NoCopy: true}, start: plain, step: "echo new > d/f", check: "grep new d/f", lost: 1},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			sh(t, root, "mkdir d; "+c.start)
			c.file.Name = "d/f"
			b := take(t, root, c.file)
			sh(t, root, c.step)
			var got Result
			if err := b.Restore(&got, nil); err != nil {
				t.Fatal(err)
			}
			b.Close()
			if len(got.PutBack) != c.putBack || len(got.Kept) != c.kept || len(got.Lost) != c.lost {
				t.Errorf("got %+v", got)
			}
			sh(t, root, c.check+`; test -z "$(ls .runner/local/backups)"`)
		})
	}
}

func TestCopiesArePrivate(t *testing.T) {
	root := t.TempDir()
	sh(t, root, "echo mine | tee a b; mkdir -p .runner/local")
	b := take(t, root, File{Name: "a"}, File{Name: "b", Leave: true})
	defer b.Close()
	sh(t, root, "echo new | tee a b")
	if err := b.Restore(new(Result), nil); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{runningFolder, savedFolder} {
		err := filepath.Walk(filepath.Join(root, folder), func(name string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s has mode %v", name, info.Mode())
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestRecover(t *testing.T) {
	root := t.TempDir()
	sh(t, root, "echo mine | tee replaced deleted edited later")
	b := take(t, root, File{Name: "replaced"}, File{Name: "deleted"}, File{Name: "edited"}, File{Name: "later"})
	sh(t, root, "echo step | tee replaced edited; rm deleted")
	b.Watch()()
	if results, err := Recover(root); len(results) > 0 || err != nil {
		t.Fatalf("a run that is alive was recovered: %v, %v", results, err)
	}

	_ = b.lock.Unlock() // as a kill does
	sh(t, root, "echo since | tee -a edited later")
	results, err := Recover(root)
	if err != nil || len(results) != 1 {
		t.Fatal(results, err)
	}
	got := results[0]
	if !slices.Equal(got.PutBack, []string{"deleted", "replaced"}) || !slices.Equal(got.Kept, []string{"edited", "later"}) {
		t.Errorf("got %+v", got)
	}
	sh(t, root, "grep mine replaced; grep mine deleted; grep since edited; grep since later; grep mine "+got.KeptFolder+"/edited.saved")
	if left, _ := os.ReadDir(filepath.Join(root, runningFolder)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
