package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// Watch notes on disk how the files change, until stop is called. After a kill, that tells the
// command's changes from those that the user made since.
func (b *Backup) Watch() (stop func()) {
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		var noted map[string]metadata
		for {
			start := time.Now()
			noted = b.note(noted)
			select {
			case <-done:
				return
			case <-time.After(max(25*time.Millisecond, 20*time.Since(start))): // a twentieth of a core at most
			}
		}
	})
	return func() {
		close(done)
		watcher.Wait()
	}
}

// note writes down the files that have changed, unless that is what it noted last.
func (b *Backup) note(last map[string]metadata) map[string]metadata {
	seen := map[string]metadata{}
	for _, e := range b.entries {
		if e.NoCopy || e.Leave {
			continue
		}
		if now := b.stat(e.File); now != e.Was {
			seen[e.Name] = now
		}
	}
	if !maps.Equal(seen, last) {
		_ = b.writeJSON(seenFile, seen) // without the note, a recovery keeps the copy and leaves the file
	}
	return seen
}

// Recover finishes the backups of runs that were killed. It puts back a file only if that is still as
// the run saw its command leave it. Of any other changed file it keeps the copy.
func Recover(root string) ([]Result, error) {
	folders, _ := os.ReadDir(filepath.Join(root, runningFolder)) // most often there is none
	var results []Result
	for _, folder := range slices.Backward(folders) {
		if !folder.IsDir() {
			continue
		}
		b := open(root, folder.Name())
		if ended, _ := b.lock.TryLock(); !ended {
			continue
		}
		result, err := b.recover()
		b.Close()
		if results = append(results, result); err != nil {
			return results, err
		}
	}
	return results, nil
}

func (b *Backup) recover() (result Result, err error) {
	err = b.readJSON(listFile, &b.entries)
	if errors.Is(err, fs.ErrNotExist) {
		return result, nil // the run was killed before its command began
	}
	if err != nil || slices.ContainsFunc(b.entries, func(e entry) bool { return !filepath.IsLocal(e.Name) }) {
		b.unfinished = true
		folder := path.Join(runningFolder, b.id)
		return result, fmt.Errorf("%s/%s is damaged; take what you need from %[1]s/files/, and remove %[1]s", folder, listFile)
	}
	var seen map[string]metadata
	_ = b.readJSON(seenFile, &seen) // with no note, nothing is known to be the command's change
	files := map[string]File{}
	for _, e := range b.entries {
		files[e.Name] = e.File
	}
	changedSince := func(name string) bool {
		noted, known := seen[name]
		return !known || noted != b.stat(files[name])
	}
	err = b.Restore(&result, changedSince)
	return result, err
}
