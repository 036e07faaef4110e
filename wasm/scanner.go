// Package wasm runs the scanner, a WASI module, over any afero file system. It links no CUE.
//
// The module sees the tree read-only and is given no clock, environment or network. No symbolic
// link is followed, provided that the file system reports links through afero.Lstater.
package wasm

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/afero"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"example.com/runner/wasm/abi"
)

//go:embed runner.wasm
var module []byte

const (
	pageBytes          = 64 << 10
	maxPages           = 1 << 16
	leastMemory        = 5 << 20
	defaultMemoryLimit = 2 << 30
)

// Options configure a [Scanner]. The zero value works.
type Options struct {
	// CacheDir keeps the compiled module between processes, which saves seconds on each start.
	// It also keeps what was read of a large folder from [OpenDir], which never changes a result.
	// It holds machine code, so nobody else should be able to write to it.
	CacheDir string
	// MemoryLimit is the most bytes that one instance may use. The default is 2 GiB, the most 4 GiB.
	// On a large tree, a call has up to four more instances read the files.
	MemoryLimit int64
	// Native runs the module's source in this process, which is several times faster and gives the same
	// replies. The tree is as confined, but there is no sandbox and no MemoryLimit: use it on a tree that you trust.
	Native bool
}

// Scanner is the compiled module. It is safe for concurrent use: each call gets its own instance.
type Scanner struct {
	runtime     wazero.Runtime
	compiled    wazero.CompiledModule
	cache       wazero.CompilationCache
	cacheDir    string
	memoryLimit int
	native      bool
}

// New compiles the module.
func New(ctx context.Context, opts Options) (scanner *Scanner, err error) {
	if opts.Native {
		return &Scanner{native: true, cacheDir: opts.CacheDir}, nil
	}
	if opts.MemoryLimit <= 0 {
		opts.MemoryLimit = defaultMemoryLimit
	}
	if opts.MemoryLimit < leastMemory {
		return nil, fmt.Errorf("a MemoryLimit of %d bytes is too little to start in; give at least %d MiB",
			opts.MemoryLimit, leastMemory>>20)
	}
	pages := min(opts.MemoryLimit/pageBytes, maxPages)
	defer func() {
		if err == nil {
			scanner.cacheDir, scanner.memoryLimit = opts.CacheDir, int(pages*pageBytes)
		}
	}()
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(uint32(pages)).WithDebugInfoEnabled(false)
	if opts.CacheDir != "" {
		// A cache that cannot be used at all only costs time.
		if scanner, err := compileCached(ctx, config, opts.CacheDir); err == nil {
			return scanner, nil
		}
	}
	return compile(ctx, config)
}

func compile(ctx context.Context, config wazero.RuntimeConfig) (*Scanner, error) {
	host := wazero.NewRuntimeWithConfig(ctx, config)
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, host); err != nil {
		return nil, errors.Join(err, host.Close(ctx))
	}
	compiled, err := host.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), module)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("compile the scanner: %w", err), host.Close(ctx))
	}
	return &Scanner{runtime: host, compiled: compiled}, nil
}

// Close releases the compiled module.
func (s *Scanner) Close() error {
	if s.native {
		return nil
	}
	err := s.runtime.Close(context.Background())
	if s.cache != nil {
		err = errors.Join(err, s.cache.Close(context.Background()))
	}
	return err
}

// Scan says what the tree is made of.
func (s *Scanner) Scan(ctx context.Context, tree afero.Fs, req abi.ScanRequest) (*abi.Scan, error) {
	return call[abi.Scan](ctx, s, "scan", tree, req)
}

// call runs one operation in a new instance. A nil tree mounts nothing.
func call[Reply any](ctx context.Context, s *Scanner, op string, tree afero.Fs, req any) (*Reply, error) {
	input, err := json.Marshal(req)
	if err != nil {
		return nil, err
	}
	var stdout bytes.Buffer
	stdin := &workerInput{
		ctx:     ctx,
		scanner: s,
		op:      op,
		tree:    tree,
		stdout:  &stdout,
		pending: bytes.NewReader(append(input, '\n')),
	}
	defer stdin.prefetch()()
	if err := s.run(ctx, op, []string{op, abi.Helped, strconv.Itoa(s.workerCount())}, tree, stdin, &stdout); err != nil {
		return nil, cmp.Or(stdin.err, err)
	}
	reply := new(Reply)
	if err := json.Unmarshal(stdout.Bytes(), reply); err != nil {
		return nil, fmt.Errorf("%s: read the scanner's reply: %w", op, err)
	}
	return reply, nil
}

// run runs one instance to its end.
func (s *Scanner) run(ctx context.Context, op string, args []string, tree afero.Fs, stdin io.Reader, stdout io.Writer) error {
	view := newMount(ctx, tree)
	defer view.close()
	if s.native {
		return runNatively(ctx, op, args, view, stdin, stdout)
	}
	var stderr bytes.Buffer
	config := wazero.NewModuleConfig().WithName("").WithArgs(append([]string{"runner"}, args...)...).
		WithStdin(stdin).WithStdout(stdout).WithStderr(&stderr)
	if tree != nil {
		mounts := wazero.NewFSConfig().(sysfs.FSConfig)
		config = config.WithFSConfig(mounts.WithSysFSMount(view, abi.Mount))
	}
	memory, release := withMemory(ctx, s.memoryLimit)
	defer release()
	instance, err := s.runtime.InstantiateModule(memory, s.compiled, config)
	if instance != nil {
		err = errors.Join(err, instance.Close(ctx))
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return guestError(op, stderr.String(), err)
	}
	return nil
}

func guestError(op, stderr string, exit error) error {
	if strings.Contains(stderr, "out of memory") {
		return fmt.Errorf("%s: the scanner ran out of memory; ignore the largest folders or raise its limit", op)
	}
	if cause, _, _ := strings.Cut(stderr, "\n"); cause != "" {
		return fmt.Errorf("%s: %s", op, cause)
	}
	return fmt.Errorf("%s: %w", op, exit)
}
