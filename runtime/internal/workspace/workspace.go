// Package workspace opens a repository, locks it, loads its policy and holds its scanner.
package workspace

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/wasm"
	"example.com/runner/wasm/abi"
)

// Options configure a [Workspace]. The zero value works.
type Options struct {
	// Name is the project's name, where no manifest gives one.
	Name string
	// Space is the space of intents to work in; by default the active one.
	Space string
	// Team adds .runner/teams/TEAM.cue to the policy.
	Team string
	// Policies, and then Policy, are the layers before the repository's, which cannot loosen them.
	Policies []PolicyFile
	Policy   *PolicyFile
	// Now is the clock; by default time.Now.
	Now func() time.Time
	// Notice hears what the user should know and what does not stop the work.
	Notice func(message string)
	// Busy is called before work that may be long, with words for it, and done after it.
	Busy func(what string) (done func())
	// Watch is called before each evaluation of the user's policy, with its "file:line", and done after it.
	// CUE, expressions and templates cannot be cancelled: one that never ends or eats memory holds
	// the call until the caller ends the process.
	Watch func(place string) (done func())

	// CacheDir grants a folder of the operating system for the compiled scanner.
	CacheDir string
	// Native runs the scanner in this process and not as WebAssembly: faster, with the same results, and with no sandbox.
	Native bool
	// Dir is where the file system lies in the operating system. It grants Verify the running of commands there.
	Dir string
	// MemoryDir grants a folder of the operating system to the runs that ask for [MapOptions.Memory] "claude".
	MemoryDir string
	// Parent grants the folder around the workspace, for the neighbours that the user confirms.
	Parent neighbor.Parent
	// ChoiceFile grants a file of the operating system in which to remember that confirmation.
	ChoiceFile string
	// Lock keeps other processes from writing to the workspace until unlock is called.
	// Without it, only the calls on this Workspace are kept apart.
	Lock func(ctx context.Context) (unlock func(), err error)
	// Ignore holds git's ignore rules that lie outside the file system.
	Ignore []abi.IgnoreFile
}

// PolicyFile is CUE source. Errors refer to it by Name.
type PolicyFile struct {
	Name   string
	Source []byte
}

// Workspace is a repository. It is safe for concurrent use.
type Workspace struct {
	FS      afero.Fs
	Options Options
	writing sync.Mutex

	compiling sync.Mutex
	compiled  *wasm.Scanner
	closed    bool

	// evaluated holds what policy files have given, and readExtended reads one that another extends.
	evaluated    *sync.Map
	readExtended func(name string) ([]byte, error)
}

// New returns the workspace at the root of a file system.
func New(fsys afero.Fs, opts Options) *Workspace {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	if opts.Notice == nil {
		opts.Notice = func(string) {}
	}
	if opts.Busy == nil {
		opts.Busy = func(string) func() { return func() {} }
	}
	if opts.Watch == nil {
		opts.Watch = func(string) func() { return func() {} }
	}
	w := &Workspace{FS: fsys, Options: opts, evaluated: new(sync.Map)}
	w.readExtended = w.ReadFile
	return w
}

// Close releases the scanner.
func (w *Workspace) Close() error {
	w.compiling.Lock()
	defer w.compiling.Unlock()
	w.closed = true
	if w.compiled == nil {
		return nil
	}
	return w.compiled.Close()
}

// Scanner compiles the module on first use, so that commands which only read a record never pay.
func (w *Workspace) Scanner() (*wasm.Scanner, error) {
	defer w.Options.Busy("Compiling the scanner, once")()
	return w.compile()
}

func (w *Workspace) compile() (*wasm.Scanner, error) {
	w.compiling.Lock()
	defer w.compiling.Unlock()
	if w.closed {
		return nil, afero.ErrFileClosed
	}
	var err error
	if w.compiled == nil {
		w.compiled, err = wasm.New(
			context.Background(),
			wasm.Options{CacheDir: w.Options.CacheDir, Native: w.Options.Native},
		)
	}
	return w.compiled, err
}

// Warm compiles the scanner while the policy is evaluated and git is asked. Its user meets any error again.
func (w *Workspace) Warm() { go func() { _, _ = w.compile() }() }

// Noticef tells the user something that does not stop the work.
func (w *Workspace) Noticef(format string, args ...any) {
	w.Options.Notice(fmt.Sprintf(format, args...))
}

// LockForWriting locks the workspace and finishes any interrupted commit.
func (w *Workspace) LockForWriting(ctx context.Context, disk afero.Fs) (files *store.Overlay, release func(), err error) {
	w.writing.Lock()
	release = w.writing.Unlock
	if w.Options.Lock != nil {
		unlock, err := w.Options.Lock(ctx)
		if err != nil {
			release()
			return nil, nil, err
		}
		release = func() { unlock(); w.writing.Unlock() }
	}
	files, notices, err := store.Open(disk)
	for _, notice := range notices {
		w.Options.Notice(notice)
	}
	if err == nil {
		err = w.addLeftOut(files)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	w.watchTracked(files)
	files.Allow = func(paths []string) error { return w.refuseTracked(ctx, paths) }
	return files, release, nil
}
