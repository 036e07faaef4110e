// Package backup saves a user's files before a command runs, and puts back what the command replaced
// or deleted. The copies are on disk, so a later run can finish the job of one that was killed.
package backup

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"example.com/runner/runtime/internal/files/store"
)

const (
	// runningFolder has a folder and a lock for each backup that is not closed.
	runningFolder = store.Local + "/backups"
	// savedFolder has the versions that the user is told of.
	savedFolder = store.Local + "/saved"
	// copySuffix ends a copy's name, or a test runner or a linter would take the copy for a source.
	copySuffix = ".saved"
	listFile   = "list.json"
	seenFile   = "seen.json"
)

// File is a file to look after.
type File struct {
	// Name is its path from the root, with "/".
	Name string `json:"name"`
	// Leave says that a change stays, and that the old content is only kept.
	Leave bool `json:"leave,omitempty"`
	// Follow says that, of a link, the file behind it is saved too.
	Follow bool `json:"follow,omitempty"`
	// NoCopy says that a change is only reported.
	NoCopy bool `json:"noCopy,omitempty"`
}

// entry is a file as it was saved.
type entry struct {
	File
	Was metadata `json:"was"`
}

// Backup is the saved files of one run.
type Backup struct {
	root, id string
	entries  []entry
	lock     *flock.Flock
	// unfinished says that some copy is still the only one, so that the folder must stay.
	unfinished bool
}

// Take saves those of the files that exist. Only their owner can read the copies.
// The caller has made [store.Local].
func Take(root string, files []File) (*Backup, error) {
	b := open(root, fmt.Sprintf("%s-%d", time.Now().UTC().Format("20060102-150405.000"), os.Getpid()))
	if err := b.take(files); err != nil {
		b.Close()
		return nil, fmt.Errorf("save your files before the command runs: %w; %s", err, store.Remedy)
	}
	return b, nil
}

func open(root, id string) *Backup {
	return &Backup{root: root, id: id, lock: flock.New(filepath.Join(root, runningFolder, id+".lock"))}
}

func (b *Backup) take(files []File) error {
	if err := os.MkdirAll(b.path(runningFolder), 0o700); err != nil {
		return err
	}
	// The lock comes before the folder, or another run could take this one for killed.
	if err := b.lock.Lock(); err != nil {
		return err
	}
	for _, file := range files {
		e := entry{File: file}
		if err := b.save(&e); err != nil {
			return err
		}
		if e.Was.Exists {
			b.entries = append(b.entries, e)
		}
	}
	return b.writeJSON(listFile, b.entries)
}

// save copies a file as it is now.
func (b *Backup) save(e *entry) error {
	e.Was = b.stat(e.File)
	if e.NoCopy || !e.Was.Regular {
		return nil
	}
	source, err := os.Open(b.path(e.Name))
	if err != nil {
		e.NoCopy = true
		return nil //nolint:nilerr // a file that cannot be read must not stop every run; a change is still reported
	}
	defer func() { _ = source.Close() }()
	return writePrivate(b.copyOf(e.Name), source)
}

// Close removes the copies, unless one could be neither put back nor kept. [Recover] then tries again.
func (b *Backup) Close() {
	if !b.unfinished {
		// Without its list, what remains of the folder is only removed by a later run.
		_ = os.Remove(b.own(listFile))
		_ = os.RemoveAll(b.own("."))
	}
	_ = b.lock.Unlock()
	_ = os.Remove(b.lock.Path())
}

// KeptFolder is where the old content of the files that stay changed goes, from the root.
func (b *Backup) KeptFolder() string { return path.Join(savedFolder, "before-"+b.id) }

func (b *Backup) replacedFolder() string { return path.Join(savedFolder, "changed-"+b.id) }

func (b *Backup) path(names ...string) string {
	return filepath.Join(b.root, filepath.FromSlash(path.Join(names...)))
}

func (b *Backup) own(name string) string { return b.path(runningFolder, b.id, name) }

func (b *Backup) copyOf(name string) string { return b.own(path.Join("files", name+copySuffix)) }

func (b *Backup) keptCopyOf(name string) string { return b.path(b.KeptFolder(), name+copySuffix) }

// writeJSON replaces one of the backup's own files in one step.
func (b *Backup) writeJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	temp := b.own(name + ".tmp")
	if err := errors.Join(os.MkdirAll(b.own("."), 0o700), os.WriteFile(temp, data, 0o600)); err != nil {
		return err
	}
	return os.Rename(temp, b.own(name))
}

func (b *Backup) readJSON(name string, value any) error {
	data, err := os.ReadFile(b.own(name))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}
