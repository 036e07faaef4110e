package proof

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/wasm/abi"
)

// A snapshot is the base of a workspace that git does not track. A larger one gets none.
const (
	snapshotPrefix = "snapshot-"
	snapshotFolder = store.Local + "/bases"
	snapshotFiles  = 5000
	snapshotBytes  = 32 << 20
	keptSnapshots  = 10
)

// IsSnapshot says whether a base's id names a snapshot and not a commit.
func IsSnapshot(id string) bool { return strings.HasPrefix(id, snapshotPrefix) }

// TakeSnapshot keeps a copy of the sources, and returns its id, or "" if they are too large.
func TakeSnapshot(disk afero.Fs, scan *abi.Scan, filter Filter) (string, error) {
	if len(scan.Files) > snapshotFiles {
		return "", nil
	}
	today := readSources(disk, scan, filter, snapshotBytes)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range today.files {
		header := &zip.FileHeader{Name: name}
		content, held := today.held[name]
		info, err := disk.Stat(name)
		switch {
		case held && err == nil:
			header.SetMode(info.Mode().Perm())
		case today.hashes[name] == hashOf(nil):
			header.SetMode(fs.ModeIrregular | fs.ModeSocket) // a link, or a file that cannot be read
		default:
			return "", nil
		}
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(content)
		}
		if err != nil {
			return "", err
		}
	}
	if err := archive.Close(); err != nil {
		return "", err
	}
	keepNewest(disk, snapshotFolder, keptSnapshots-1)
	id := snapshotPrefix + today.digest
	if err := store.WriteLocal(disk, path.Join(snapshotFolder, id+".zip"), packed.Bytes()); err != nil {
		return "", fmt.Errorf("keep a snapshot of the sources: %w; %s, then run the command again", err, store.Remedy)
	}
	return id, nil
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return string(sum[:])
}

// keepNewest prunes a folder of caches. What cannot be removed only takes room.
func keepNewest(disk afero.Fs, folder string, most int) {
	infos, _ := afero.ReadDir(disk, folder)
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range infos[min(most, len(infos)):] {
		_ = disk.Remove(path.Join(folder, info.Name()))
	}
}

// OpenSnapshot returns nil if the snapshot is gone or damaged, as in another copy of the workspace.
func OpenSnapshot(disk afero.Fs, id string) Base {
	data, _ := store.ReadLocal(disk, path.Join(snapshotFolder, path.Base(id)+".zip"))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil
	}
	opened := snapshot{id, map[string]git.File{}}
	for _, file := range archive.File {
		reader, err := file.Open()
		if err != nil || file.Method != zip.Store || !fs.ValidPath(file.Name) {
			return nil
		}
		content, err := io.ReadAll(reader)
		if err != nil {
			return nil
		}
		opened.files[file.Name] = git.File{Data: content, Mode: file.Mode()}
	}
	return opened
}

type snapshot struct {
	id    string
	files map[string]git.File
}

func (s snapshot) ID() string { return s.id }

func (s snapshot) changed(_ context.Context, today *sources) ([]string, error) {
	var paths []string
	for name, file := range s.files {
		if today.hashes[name] != hashOf(file.Data) {
			paths = append(paths, name)
		}
	}
	for _, name := range today.files {
		if _, had := s.files[name]; !had {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths, nil
}

func (s snapshot) read(_ context.Context, paths []string) (map[string]git.File, error) {
	found := map[string]git.File{}
	for _, name := range paths {
		if file, had := s.files[name]; had && file.Mode.IsRegular() {
			found[name] = file
		}
	}
	return found, nil
}

func (s snapshot) history(context.Context) ([]change.Commit, []string, error) { return nil, nil, nil }
