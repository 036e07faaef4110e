package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/source"
)

// repository reads commits without checking them out.
type repository struct {
	dir   string
	git   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
	blobs map[string][]byte
	// summaries are those of the last commit, most of which hold for the next.
	summaries string
}

func openRepository(dir string) (*repository, error) {
	git := exec.Command("git", "-C", dir, "cat-file", "--batch=%(objectsize)")
	in, inErr := git.StdinPipe()
	out, outErr := git.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &repository{dir: dir, git: git, in: in, out: bufio.NewReader(out), blobs: map[string][]byte{}}, git.Start()
}

func (r *repository) close() error { return errors.Join(r.in.Close(), r.git.Wait()) }

func (r *repository) blob(id string) ([]byte, error) {
	if data, known := r.blobs[id]; known {
		return data, nil
	}
	if _, err := fmt.Fprintln(r.in, id); err != nil {
		return nil, err
	}
	header, err := r.out.ReadString('\n')
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header))
	if err != nil {
		return nil, fs.ErrNotExist
	}
	data := make([]byte, size+1)
	if _, err := io.ReadFull(r.out, data); err != nil {
		return nil, err
	}
	r.blobs[id] = data[:size]
	return data[:size], nil
}

// history returns the commits up to the given one, as a host would.
func (r *repository) history(commit string, most int) ([]abi.Commit, error) {
	out, err := exec.Command("git", "-C", r.dir, "log", "-z", "--name-only", "--no-renames", "--no-merges", "--format=%x01%s",
		fmt.Sprint("--max-count=", most), "--end-of-options", commit).Output()
	var commits []abi.Commit
	for record := range strings.SplitSeq(string(out), "\x01") {
		message, files, _ := strings.Cut(strings.TrimSuffix(record, "\x00"), "\x00\n")
		if names := strings.Split(files, "\x00"); files != "" && len(names) <= abi.MostCommitFiles {
			commits = append(commits, abi.Commit{Message: message, Files: names})
		}
	}
	return commits, err
}

// snapshot is a commit's tree. It loads a file when that is opened.
type snapshot struct {
	repo    *repository
	blobs   map[string]string
	folders map[string][]fs.DirEntry
}

func (r *repository) at(commit string) (*snapshot, error) {
	listing, err := exec.Command("git", "-C", r.dir, "ls-tree", "-rtz", "--end-of-options", commit).Output()
	if err != nil {
		return nil, fmt.Errorf("list commit %s of %s: %w", commit, r.dir, err)
	}
	s := &snapshot{r, map[string]string{}, map[string][]fs.DirEntry{}}
	for line := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		file := &fstest.MapFile{}
		if strings.HasPrefix(about, "100") {
			s.blobs[name] = strings.Fields(about)[2]
		} else if file.Mode = fs.ModeDir; !strings.HasPrefix(about, "040") {
			continue
		}
		if info, err := (fstest.MapFS{path.Base(name): file}).Stat(path.Base(name)); err == nil {
			s.folders[path.Dir(name)] = append(s.folders[path.Dir(name)], fs.FileInfoToDirEntry(info))
		}
	}
	return s, nil
}

func (s *snapshot) ReadDir(name string) ([]fs.DirEntry, error) {
	if s.folders[name] == nil {
		return nil, fs.ErrNotExist
	}
	return slices.SortedFunc(slices.Values(s.folders[name]), func(a, b fs.DirEntry) int {
		return strings.Compare(a.Name(), b.Name())
	}), nil
}

func (s *snapshot) Open(name string) (fs.File, error) {
	if s.folders[name] != nil {
		return fstest.MapFS{}.Open(".")
	}
	if s.blobs[name] == "" {
		return nil, fs.ErrNotExist
	}
	data, err := s.repo.blob(s.blobs[name])
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{"file": {Data: data}}.Open("file")
}

// Count and Do make a snapshot its own helper, so that summaries are kept.
func (s *snapshot) Count() int { return 1 }

func (s *snapshot) Do(jobs []string) ([]source.Part, error) {
	var part strings.Builder
	err := source.Summarize(&part, s, jobs[0], s.repo.summaries)
	s.repo.summaries = part.String()
	return []source.Part{{part.String()}}, err
}
