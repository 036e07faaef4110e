package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/spf13/afero"
)

// journalFile holds a whole commit. Once it is in place the commit has happened, whatever follows.
const journalFile = Local + "/journal.json"

type journal struct {
	Version int     `json:"version"`
	Writes  []write `json:"writes"`
	// Sum, where there is one, shows damage that still reads as JSON.
	Sum uint32 `json:"sum,omitempty"`
}

var errDamaged = errors.New(journalFile + " is damaged")

func checksum(writes []write) uint32 {
	sum := crc32.NewIEEE()
	for _, w := range writes {
		_, _ = fmt.Fprintln(sum, w.Path, w.Folder, w.Removed, w.Replaces, crc32.ChecksumIEEE(w.Data))
	}
	return sum.Sum32()
}

func writeJournal(disk afero.Fs, writes []write) error {
	for _, w := range writes {
		if !ours(w.Path) {
			return fmt.Errorf("%s is outside the folders that runner writes", w.Path)
		}
	}
	data, err := json.Marshal(journal{Version: 1, Writes: writes, Sum: checksum(writes)})
	if err != nil {
		return err
	}
	if err := Prepare(disk); err != nil {
		return err
	}
	return Replace(disk, journalFile, data)
}

// readJournal trusts nothing in the file, since a repository can ship one.
func readJournal(disk afero.Fs) ([]write, error) {
	data, err := readDisk(disk, journalFile)
	if data == nil {
		return nil, err
	}
	var j journal
	if err := json.Unmarshal(data, &j); err != nil {
		return nil, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	if len(j.Writes) == 0 || j.Sum != 0 && j.Sum != checksum(j.Writes) {
		return nil, fmt.Errorf("%w (it is not as it was written)", errDamaged)
	}
	for _, w := range j.Writes {
		if !ours(w.Path) {
			return nil, fmt.Errorf("%w (it names %q, which runner never writes)", errDamaged, w.Path)
		}
	}
	// A journal is no consent to write beyond the workspace. The next map makes those files again.
	return slices.DeleteFunc(j.Writes, func(w write) bool { return isOutside(w.Path) }), nil
}

func finishJournal(disk afero.Fs) (notices []string, err error) {
	clearTemp(disk, journalFile)
	writes, err := readJournal(disk)
	if errors.Is(err, errDamaged) {
		return setAside(disk, err)
	}
	if writes == nil {
		return nil, err
	}
	var made []string
	for _, w := range writes {
		if !w.Folder {
			clearTemp(disk, w.Path)
			now, err := readDisk(disk, w.Path)
			if err != nil {
				return notices, err
			}
			if digest := Digest(now); len(now) > 0 && digest != w.Replaces && digest != Digest(w.Data) {
				edit := write{Path: savedPath(w.Path, now), entry: entry{Data: now}}
				if err := apply(disk, edit, &made); err != nil {
					return notices, err
				}
				notices = append(notices, "a file was edited during an interrupted commit; your text is in "+edit.Path)
			}
		}
		if err := apply(disk, w, &made); err != nil {
			return notices, fmt.Errorf("finish an interrupted commit: %w; %s, then run the command again", err, Remedy)
		}
	}
	return notices, disk.Remove(journalFile)
}

// setAside gives up a commit that cannot be finished. Each file is whole all the same, old or new.
func setAside(disk afero.Fs, damage error) ([]string, error) {
	const kept = Local + "/journal.damaged"
	if err := disk.Rename(journalFile, kept); err != nil {
		return nil, fmt.Errorf("%w, and cannot be moved: %w; %s", damage, cause(err), Remedy)
	}
	return []string{fmt.Sprintf("%v, so it was moved to %s; "+
		"if a command was cut short, `runner check` shows what it left undone", damage, kept)}, nil
}
