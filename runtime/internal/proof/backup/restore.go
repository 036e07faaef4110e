package backup

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Result is what became of the files that changed.
type Result struct {
	// PutBack are as they were again. ReplacedFolder has the versions that made way for them, if any did.
	PutBack        []string
	ReplacedFolder string
	// Kept stay changed, and KeptFolder has what they held.
	Kept       []string
	KeptFolder string
	// Lost changed, and there is no copy.
	Lost []string
}

// Notices words the result, a line for each list that is not empty.
func (r Result) Notices() []string {
	var lines []string
	if len(r.PutBack) > 0 {
		line := "put back " + some(r.PutBack)
		if r.ReplacedFolder != "" {
			line += "; the changed content is in " + r.ReplacedFolder + "/"
		}
		lines = append(lines, line)
	}
	if len(r.Kept) > 0 {
		lines = append(lines, "left "+some(r.Kept)+" changed; the old content is in "+r.KeptFolder+"/")
	}
	if len(r.Lost) > 0 {
		lines = append(lines, "had no copy of "+some(r.Lost)+", which changed")
	}
	return lines
}

func some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// journalSuffixes name the files that SQLite keeps beside a database. They fit only that state of it.
var journalSuffixes = []string{"-wal", "-shm", "-journal"}

func databaseOf(name string) string {
	for _, suffix := range journalSuffixes {
		if database, found := strings.CutSuffix(name, suffix); found {
			return database
		}
	}
	return name
}

// Restore puts back the files that have changed, and adds them to the result. It saves each changed
// version first, since a person may have made it. A file stays changed if leave says so, or if it is a
// database that a running program has open. Restore can be called after each of several commands.
func (b *Backup) Restore(result *Result, leave func(name string) bool) error {
	var errs []error
	rebased := false
	for i := range b.entries {
		e := &b.entries[i]
		now := b.stat(e.File)
		if b.unchanged(e, now) {
			continue
		}
		switch {
		case e.NoCopy || !e.Was.Regular && e.Was.Link == "":
			add(&result.Lost, e.Name)
			e.Was, e.NoCopy = now, true
		case e.Leave || leave != nil && leave(e.Name) || locked(b.path(databaseOf(e.Name))):
			errs, rebased = append(errs, b.keep(e, result)), true
		case b.putBack(e, now, result) != nil:
			errs, rebased = append(errs, b.keep(e, result)), true
		}
	}
	if rebased {
		errs = append(errs, b.writeJSON(listFile, b.entries))
	}
	if err := errors.Join(errs...); err != nil {
		b.unfinished = true
		return fmt.Errorf("put back your files: %w; the copies are in %s/", err, path.Join(runningFolder, b.id, "files"))
	}
	return nil
}

func (b *Backup) unchanged(e *entry, now metadata) bool {
	touched := now
	touched.Modified = e.Was.Modified
	return now == e.Was || touched == e.Was && !e.NoCopy && sameContent(b.copyOf(e.Name), b.path(e.Name))
}

func add(names *[]string, name string) {
	if at, listed := slices.BinarySearch(*names, name); !listed {
		*names = slices.Insert(*names, at, name)
	}
}

// keep moves a file's copy to where the user is sent, and saves the file again as it is now.
func (b *Backup) keep(e *entry, result *Result) error {
	kept := b.keptCopyOf(e.Name)
	_, err := os.Lstat(kept)
	switch {
	case err == nil: // the oldest version is the user's
	case e.Was.Regular:
		if err := copyPrivate(b.copyOf(e.Name), kept); err != nil {
			return err
		}
	case e.Was.Link != "":
		if err := errors.Join(os.MkdirAll(filepath.Dir(kept), 0o700), os.Symlink(e.Was.Link, kept)); err != nil {
			return err
		}
	}
	add(&result.Kept, e.Name)
	result.KeptFolder = b.KeptFolder()
	return b.save(e)
}

// Keep adds to [Backup.KeptFolder] the old content of a file that was not saved.
func (b *Backup) Keep(name string, content []byte) error {
	return writePrivate(b.keptCopyOf(name), bytes.NewReader(content))
}

func (b *Backup) putBack(e *entry, now metadata, result *Result) error {
	target := b.path(e.Name)
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	if now.Exists && (now.Link != e.Was.Link || now.Link == "" && !now.Regular) {
		if err := os.Rename(target, b.makeWay(e.Name, result)); err != nil {
			return err
		}
	}
	if _, err := os.Lstat(target); err != nil && e.Was.Link != "" {
		if err := os.Symlink(e.Was.Link, target); err != nil {
			return err
		}
	}
	if e.Was.Regular {
		if err := b.putBackContent(e, result); err != nil {
			return err
		}
	}
	add(&result.PutBack, e.Name)
	e.Was = b.stat(e.File)
	return nil
}

func (b *Backup) putBackContent(e *entry, result *Result) (err error) {
	target := b.path(e.Name)
	if e.Was.Link != "" {
		if target, err = filepath.EvalSymlinks(target); err != nil {
			return err
		}
	}
	if sameContent(b.copyOf(e.Name), target) {
		return os.Chmod(target, e.Was.Mode)
	}
	if _, err := os.Lstat(target); err == nil {
		if err := copyPrivate(target, b.makeWay(e.Name, result)); err != nil {
			return err
		}
	}
	for _, suffix := range journalSuffixes {
		journal := e.Name + suffix
		if _, err := os.Lstat(b.path(journal)); err != nil || b.has(journal) {
			continue
		}
		if err := os.Rename(b.path(journal), b.makeWay(journal, result)); err != nil {
			return err
		}
	}
	return replace(b.copyOf(e.Name), target, e.Was.Mode)
}

func (b *Backup) has(name string) bool {
	return slices.ContainsFunc(b.entries, func(e entry) bool { return e.Name == name })
}

// makeWay returns a free path for a changed version of a file.
func (b *Backup) makeWay(name string, result *Result) string {
	result.ReplacedFolder = b.replacedFolder()
	first := b.path(b.replacedFolder(), name)
	_ = os.MkdirAll(filepath.Dir(first), 0o700) // the caller's write fails with the cause
	free := first + copySuffix
	for n := 2; ; n++ {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
		free = fmt.Sprintf("%s.%d%s", first, n, copySuffix)
	}
}
