package commands_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/job"
	"example.com/runner/runtime/internal/workspace"
)

const journalPath = store.Local + "/journal.json"

// watchedFs asks before each write whether it may happen.
type watchedFs struct {
	afero.Fs
	before func(op, name string) error
}

func (w *watchedFs) try(op, name string, do func() error) error {
	if w.before != nil {
		if err := w.before(op, name); err != nil {
			return &fs.PathError{Op: op, Path: name, Err: err}
		}
	}
	return do()
}

func (w *watchedFs) Remove(name string) error {
	return w.try("remove", name, func() error { return w.Fs.Remove(name) })
}

func (w *watchedFs) Rename(from, to string) error {
	return w.try("rename", to, func() error { return w.Fs.Rename(from, to) })
}

func (w *watchedFs) Mkdir(name string, perm fs.FileMode) error {
	return w.try("mkdir", name, func() error { return w.Fs.Mkdir(name, perm) })
}

func (w *watchedFs) MkdirAll(name string, perm fs.FileMode) error {
	return w.try("mkdir", name, func() error { return w.Fs.MkdirAll(name, perm) })
}

func (w *watchedFs) OpenFile(name string, flag int, perm fs.FileMode) (file afero.File, err error) {
	if flag&os.O_CREATE == 0 {
		return w.Fs.OpenFile(name, flag, perm)
	}
	err = w.try("create", name, func() error { file, err = w.Fs.OpenFile(name, flag, perm); return err })
	return watchedFile{file, w}, err
}

type watchedFile struct {
	afero.File
	disk *watchedFs
}

func (f watchedFile) Write(data []byte) (n int, err error) {
	err = f.disk.try("write", f.Name(), func() error { n, err = f.File.Write(data); return err })
	return n, err
}

// image is the files of a disk at one instant.
type image map[string]string

// randomIDs matches an intent's id, and the clone's id in the name of its audit log.
var randomIDs = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|/audit/runner-[0-9a-f]+`)

// digest is the same for images that differ only in what is local or random.
func (i image) digest() string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(i)) {
		if content := i[name]; path.Base(name) == "intents.json" {
			all.WriteString(name + randomIDs.ReplaceAllString(content, ""))
		} else if !strings.HasPrefix(name, store.Local) && !strings.Contains(name, "clone-id") {
			all.WriteString(randomIDs.ReplaceAllString(name, "") + content)
		}
	}
	return store.Digest([]byte(all.String()))
}

// rig is one warm workspace whose disk can be swapped.
type rig struct {
	*testing.T
	w       *workspace.Workspace
	disk    watchedFs
	notices []string
}

func (r *rig) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) load(files image) {
	r.disk, r.notices = watchedFs{Fs: afero.NewMemMapFs()}, nil
	for name, content := range files {
		write(r.T, r.disk.Fs, name, content)
	}
}

func (r *rig) image() image {
	files := image{}
	r.must(afero.Walk(r.disk.Fs, ".", func(name string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		data, err := afero.ReadFile(r.disk.Fs, name)
		files[filepath.ToSlash(name)] = string(data)
		return err
	}))
	return files
}

func (r *rig) apply() error {
	_, err := apply.Apply(r.Context(), r.w, apply.Options{Scope: "bugfix", Request: "Fix the total"})
	return err
}

func (r *rig) verify() error {
	_, err := prove.Verify(r.Context(), r.w, prove.VerifyOptions{Tasks: []string{"1"}, Skip: "it needs a till"})
	return err
}

func (r *rig) stage() error {
	_, err := intents.MoveStage(r.Context(), r.w, intents.StageOptions{Move: intents.Approve, Reason: "Agreed"})
	return err
}

// wantSound fails if check finds anything, or if a run has left litter.
func (r *rig) wantSound(when string) {
	r.Helper()
	if checked, err := apply.Check(r.Context(), r.w, apply.CheckOptions{}); err != nil || len(checked.Findings) > 0 {
		r.Fatalf("%s: check says %+v, %v", when, checked, err)
	}
	r.wantTidy(when)
}

func (r *rig) wantTidy(when string, sparedFolders ...string) {
	r.Helper()
	for name, content := range r.image() {
		if slices.Contains(sparedFolders, path.Dir(name)) {
			continue
		}
		if path.Ext(name) == ".tmp" || name == journalPath || strings.Contains(name, "/saved/") || content == "" && path.Base(name) == ".gitignore" {
			r.Fatalf("%s: %s is left", when, name)
		}
	}
}

// course is a command's run without a fault.
type course struct {
	*rig
	run        func() error
	start, end image
	// kills are the disk before each write, and whole the digests at the commit points.
	kills []image
	whole []string
	// rerun has the states from which the command has been run again.
	rerun map[string]bool
}

func (r *rig) trace(start image, run func() error) *course {
	c := &course{rig: r, run: run, start: start, whole: []string{start.digest()}, rerun: map[string]bool{}}
	r.load(start)
	r.disk.before = func(op, name string) error {
		now := r.image()
		if c.kills = append(c.kills, now); op == "remove" && name == journalPath {
			c.whole = append(c.whole, now.digest())
		}
		return nil
	}
	r.must(run())
	c.end = r.image()
	return c
}

// recover returns the commit point at which the next run finds a disk. The whole command, which is
// slow, is run once for each point with a journal and once without.
func (c *course) recover(when string, left image) int {
	c.Helper()
	c.load(left)
	c.must(store.Prepare(&c.disk))
	_, _, err := store.Open(&c.disk)
	c.must(err)
	c.wantTidy(when, store.Local+"/bases") // a snapshot is in no commit, so it takes the command itself to clear half of one
	point := slices.Index(c.whole, c.image().digest())
	if point < 0 {
		c.Fatalf("%s: the files are those of no commit point", when)
	}
	if kind := fmt.Sprint(point, left[journalPath] != ""); !c.rerun[kind] {
		c.rerun[kind] = true
		c.load(left)
		_, err := intents.ReadStatus(context.Background(), c.w)
		c.must(errors.Join(err, c.run()))
		c.wantSound(when)
	}
	return point
}

func (c *course) killAtEveryWrite() {
	reached := 0
	for n, left := range c.kills {
		point := c.recover(fmt.Sprint("killed at write ", n), left)
		if point < reached {
			c.Fatalf("a kill at write %d loses a commit", n)
		}
		reached = point
	}
	if c.Logf("%d kills, %d commits", len(c.kills), reached); reached == 0 || c.whole[reached] != c.end.digest() {
		c.Fatal("the last kill does not leave the finished work")
	}
}

// fillAtEveryWrite has the disk run out of space. If it stays full, not even an undo can write.
func (c *course) fillAtEveryWrite(staysFull bool) {
	for n := 0; ; n++ {
		c.load(c.start)
		room := n
		c.disk.before = func(op, _ string) error {
			if op == "remove" {
				return nil
			}
			if room--; room == -1 || room < 0 && staysFull {
				return syscall.ENOSPC
			}
			return nil
		}
		err := c.run()
		if room >= 0 {
			c.must(err)
			c.Logf("%d full disks", n)
			return
		}
		when := fmt.Sprintf("full at write %d (%v)", n, err)
		if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "free space") {
			c.Fatalf("%s: the error lacks the cause or the way out", when)
		}
		if point := c.recover(when, c.image()); (point == 0) != strings.Contains(err.Error(), "nothing was changed") {
			c.Fatalf("%s: but %d commits stand", when, point)
		}
	}
}

func (c *course) readOnly() {
	c.load(c.start)
	c.disk.Fs = afero.NewReadOnlyFs(c.disk.Fs)
	if err := c.run(); !errors.Is(err, fs.ErrPermission) || !strings.Contains(err.Error(), "nothing was changed: check the folder's permissions") {
		c.Fatalf("in a read-only folder: %v", err)
	}
	_, statusErr := intents.ReadStatus(context.Background(), c.w)
	_, dryErr := apply.Apply(c.Context(), c.w, apply.Options{Request: "Add coupons", MapOptions: job.MapOptions{DryRun: true}})
	c.must(errors.Join(statusErr, dryErr))
}

// damage spoils each local file, just after the first journal is in place and after the run.
func (c *course) damage() {
	journaled := c.kills[slices.IndexFunc(c.kills, func(i image) bool { return i[journalPath] != "" })]
	for kind, spoil := range map[string]func(string) string{
		"empty": func(string) string { return "" },
		"cut":   func(s string) string { return s[:len(s)/2] },
		"null":  func(string) string { return "null" },
		"altered": func(s string) string {
			return regexp.MustCompile(`(": ?")[A-Za-z0-9]{4}([A-Za-z0-9+/=]{20,}")`).ReplaceAllString(s, "${1}AAAA$2")
		},
	} {
		for name, files := range map[string]image{journalPath: journaled, store.Local + "/written.json": c.end} {
			files = maps.Clone(files)
			files[name] = spoil(files[name])
			c.load(files)
			_, err := intents.ReadStatus(context.Background(), c.w)
			c.must(errors.Join(err, c.run()))
			when := kind + " " + name
			if c.wantSound(when); c.image().digest() != c.end.digest() {
				c.Fatalf("%s changes the result", when)
			}
			if told := strings.Contains(fmt.Sprint(c.notices), "journal.damaged"); told != (name == journalPath) {
				c.Fatalf("%s: the notices are %q", when, c.notices)
			}
		}
	}
}

func TestNoFaultNeedsRepairByHand(t *testing.T) {
	r := &rig{T: t}
	r.w = workspace.New(&r.disk, workspace.Options{CacheDir: cacheDir, Dir: t.TempDir(),
		Now:    func() time.Time { return time.Date(2026, 10, 13, 12, 0, 0, 0, time.UTC) },
		Notice: func(notice string) { r.notices = append(r.notices, notice) }})
	defer r.w.Close()
	apply := r.trace(image{"go.mod": "module till\n", "total.go": "package till\n"}, r.apply)
	for name, c := range map[string]*course{"apply": apply, "verify": r.trace(apply.end, r.verify), "stage": r.trace(apply.end, r.stage)} {
		t.Run(name, func(t *testing.T) {
			r.T = t
			c.killAtEveryWrite()
			c.readOnly()
			c.fillAtEveryWrite(true)
			switch name {
			case "apply":
				c.damage()
			case "stage":
				c.fillAtEveryWrite(false)
			}
		})
	}
}
