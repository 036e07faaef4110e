package wasm

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/spf13/afero"
	"github.com/spf13/afero/zipfs"

	"example.com/runner/wasm/abi"
)

const shop = "../fixtures/shop"

// TestMain gives the tests and the example one cache, since compiling takes seconds.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "runner-test")
	if err = errors.Join(err, os.Setenv("RUNNER_CACHE_DIR", dir)); err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

func cached() Options { return Options{CacheDir: os.Getenv("RUNNER_CACHE_DIR")} }

// shopCopies returns the shop in each kind of file system but a folder.
func shopCopies(t *testing.T) map[string]afero.Fs {
	memory := afero.NewMemMapFs()
	var listed, bare bytes.Buffer
	withFolders, filesOnly := zip.NewWriter(&listed), zip.NewWriter(&bare)
	must(t, withFolders.AddFS(os.DirFS(shop)))
	must(t, fs.WalkDir(os.DirFS(shop), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(shop + "/" + name)
		must(t, err)
		file, err := filesOnly.Create(name)
		must(t, err)
		_, err = file.Write(data)
		return errors.Join(err, afero.WriteFile(memory, name, data, 0o666))
	}))
	must(t, errors.Join(withFolders.Close(), filesOnly.Close()))
	open := func(archive bytes.Buffer) *zip.Reader {
		reader, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
		must(t, err)
		return reader
	}
	return map[string]afero.Fs{
		"memory": memory, "zip": zipfs.New(open(listed)), "zip without folders": zipfs.New(open(bare)),
		"io/fs": afero.FromIOFS{FS: os.DirFS(shop)},
	}
}

// answers runs each operation, and returns the replies as JSON.
func answers(ctx context.Context, s *Scanner, tree afero.Fs) (string, error) {
	scan, scanErr := s.Scan(ctx, tree, abi.ScanRequest{Files: true})
	graph, graphErr := s.Graph(ctx, tree, abi.GraphRequest{})
	located, locateErr := s.Locate(ctx, tree, abi.LocateRequest{Text: "The cart total is a cent short"})
	merged, mergeErr := s.Merge(ctx, abi.MergeRequest{Pages: []abi.MergePage{{Fresh: "# Shop\n\n## Cart\n\nSums.\n"}}})
	if err := errors.Join(scanErr, graphErr, locateErr, mergeErr); err != nil {
		return "", err
	}
	data, err := json.Marshal([]any{scan, graph, located, merged})
	if len(graph.Edges) == 0 || len(located.Files) == 0 || !strings.Contains(merged.Pages[0].Text, "Sums.") {
		err = fmt.Errorf("a reply is empty: %s", data)
	}
	return string(data), err
}

func TestEveryFileSystemGivesTheSameAnswersAtOnce(t *testing.T) {
	s := scanner(t)
	folder, err := OpenDir(shop)
	must(t, err)
	want, err := answers(t.Context(), s, folder)
	must(t, err)
	var group sync.WaitGroup
	for name, tree := range shopCopies(t) {
		for range 2 {
			group.Go(func() {
				if got, err := answers(t.Context(), s, tree); err != nil || got != want {
					t.Errorf("%s: %v\n got %s\nwant %s", name, err, got, want)
				}
			})
		}
	}
	group.Wait()
}

func TestThePackageLinksNoCUE(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	must(t, err)
	if deps := string(out); !strings.Contains(deps, "wazero") || strings.Contains(deps, "cuelang.org") {
		t.Error(deps)
	}
}

func TestTheMemoryCeilingGivesAClearError(t *testing.T) {
	scanner(t) // fills the cache
	opts := cached()
	opts.MemoryLimit = 32 << 20
	s, err := New(t.Context(), opts)
	must(t, err)
	defer s.Close()
	_, err = s.Merge(t.Context(), abi.MergeRequest{Pages: []abi.MergePage{{Old: strings.Repeat("a line\n", 2<<20)}}})
	if err == nil || !strings.Contains(err.Error(), "ran out of memory") {
		t.Errorf("past the ceiling: %v", err)
	}
	_, err = s.Scan(t.Context(), goModule(t), abi.ScanRequest{})
	must(t, err)
}

// watched hears of each file that is opened.
type watched struct {
	afero.Fs
	opened func(name string)
}

func (w watched) Open(name string) (afero.File, error) {
	w.opened(name)
	return w.Fs.Open(name)
}

func TestACallStopsReadingOnceCancelled(t *testing.T) {
	tree := afero.NewMemMapFs()
	for i := range 200 {
		must(t, afero.WriteFile(tree, fmt.Sprintf("p%d/f.py", i), []byte("import os\n"), 0o666))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var read atomic.Int32
	_, err := scanner(t).Graph(ctx, watched{tree, func(name string) {
		if strings.HasSuffix(name, ".py") {
			read.Add(1)
			cancel()
		}
	}}, abi.GraphRequest{})
	if !errors.Is(err, context.Canceled) || int(read.Load()) > new(Scanner).workerCount() {
		t.Errorf("read %d files: %v", read.Load(), err)
	}
}
