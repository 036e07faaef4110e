package verbs

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/model/exchange"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

var scanner = sync.OnceValues(func() (*wasm.Scanner, error) { return wasm.New(context.Background(), wasm.Options{Native: true}) })

// workspace is a copy of the shop on which steps are run with the real module.
type workspace struct {
	*testing.T
	dir      string
	disk     afero.Fs
	memory   string
	choices  Choices
	exchange *exchange.Exchange
}

func newWorkspace(t *testing.T) *workspace {
	t.Helper()
	w := &workspace{T: t, dir: filepath.Join(t.TempDir(), "shop"), memory: store.Memory}
	w.must(os.CopyFS(w.dir, os.DirFS("../../../../fixtures/shop")))
	w.disk = afero.NewBasePathFs(afero.NewOsFs(), w.dir)
	return w
}

func (w *workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// try runs the named steps of a policy, and those before them, for a command.
func (w *workspace) try(command, source string, steps ...string) (*engine.Report, error) {
	w.Helper()
	p, err := policy.Load(policy.File{Name: "policy.cue", Data: []byte(source)})
	w.must(err)
	pipeline, err := p.Pipeline()
	w.must(err)
	wanted := map[string]policy.Step{}
	for _, step := range pipeline {
		for _, name := range steps {
			if step.Name == name {
				for _, kept := range append(step.Earlier, name) {
					wanted[kept] = p.Steps[kept]
				}
			}
		}
	}
	for name, step := range p.Steps {
		if _, kept := wanted[name]; !kept {
			step.On = nil
			p.Steps[name] = step
		}
	}
	files, _, err := store.Open(w.disk)
	w.must(err)
	env := &Env{
		Policy: p, Now: time.Date(2026, 10, 13, 12, 0, 0, 0, time.UTC), Scanner: scanner, Busy: func(string) func() { return func() {} },
		Source: w.disk, Tree: abi.Tree{Version: abi.Version}, Choices: w.choices, Parent: neighbor.Around(w.dir), Exchange: w.exchange,
	}
	run := engine.Run{
		Policy: p, Verbs: env.All(), Files: files, Commit: func() error { _, err := files.Commit(); return err },
		Facts: facts.Facts{Command: command, Project: "shop", Memory: w.memory, Scope: "bugfix", Request: "The cart total is short", Model: facts.Model{On: w.exchange != nil}},
	}
	return run.Do(w.Context())
}

func (w *workspace) run(command, source string, steps ...string) *engine.Report {
	w.Helper()
	report, err := w.try(command, source, steps...)
	w.must(err)
	return report
}

// read returns a file's text, or "" if it is missing.
func (w *workspace) read(name string) string {
	data, _ := afero.ReadFile(w.disk, name)
	return string(data)
}

func (w *workspace) write(name, content string) {
	w.Helper()
	name = filepath.Join(w.dir, name)
	w.must(os.MkdirAll(filepath.Dir(name), 0o777))
	w.must(os.WriteFile(name, []byte(content), 0o666))
}

func (w *workspace) holds(got string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			w.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

// answer gives every open request the same reply, and returns how many there were.
func (w *workspace) answer(reply string) int {
	open, _ := w.exchange.Take()
	for _, request := range open {
		w.write(request.Reply, reply)
	}
	return len(open)
}
