package wasm

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/spf13/afero"
	"golang.org/x/sync/errgroup"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/source"
)

// workerCount is how many share the reading of a large tree. More than four do not help: the walk is serial.
func (s *Scanner) workerCount() int {
	if s.native {
		return min(runtime.GOMAXPROCS(0), maxCacheFiles/2)
	}
	return min(runtime.GOMAXPROCS(0), 4)
}

// workerInput is the stdin of a call that may ask for workers: the request and then, when the module
// reads on, their answers to the jobs that it has written.
type workerInput struct {
	ctx     context.Context
	scanner *Scanner
	op      string
	tree    afero.Fs
	stdout  *bytes.Buffer

	// entries gives each worker its cached part, once. It is empty where none is cached.
	entries []chan cacheEntry
	pending io.Reader
	err     error
	// unread counts the bytes of the answers that the module has yet to take, and answered all of them.
	unread, answered int
}

// prefetch starts on the cached parts. stop ends that work, should the module not ask for workers.
func (in *workerInput) prefetch() (stop func()) {
	ctx, cancel := context.WithCancel(in.ctx)
	var group sync.WaitGroup
	for i := range in.scanner.workerCount() {
		if cached, ready := in.scanner.cacheFile(in.tree, in.op, i), make(chan cacheEntry, 1); cached != "" {
			in.entries = append(in.entries, ready)
			group.Go(func() { ready <- cached.prefetch(ctx, in.tree); close(ready) })
		}
	}
	return func() { cancel(); group.Wait() }
}

// hugeAnswers is the size from which the host gives memory back at once, since the module is about to need it.
const hugeAnswers = 64 << 20

func (in *workerInput) Read(p []byte) (int, error) {
	if in.stdout.Len() > 0 {
		if in.pending, in.err = in.answer(); in.err != nil {
			in.pending = new(bytes.Buffer)
		}
	}
	n, err := in.pending.Read(p)
	if in.unread -= n; in.answered > hugeAnswers && in.unread <= 0 {
		in.pending, in.answered = new(bytes.Buffer), 0
		debug.FreeOSMemory()
	}
	return n, err
}

func (in *workerInput) answer() (io.Reader, error) {
	var jobs []string
	for in.stdout.Len() > 0 {
		job, err := abi.ReadFrame(in.stdout)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, string(job))
	}
	parts, err := in.Do(jobs)
	const lengthBytes = 4 // before each frame
	var answers []io.Reader
	for _, part := range parts {
		answers, in.answered = append(answers, frame(part...)), in.answered+lengthBytes
		for _, piece := range part {
			in.answered += len(piece)
		}
	}
	if in.unread = in.answered; in.answered > hugeAnswers {
		debug.FreeOSMemory()
	}
	return io.MultiReader(answers...), err
}

// Count and Do make it the workers of a native run, which needs no frames.
func (in *workerInput) Count() int { return in.scanner.workerCount() }

func (in *workerInput) Do(jobs []string) ([]source.Part, error) {
	parts := make([]source.Part, len(jobs))
	group, ctx := errgroup.WithContext(in.ctx)
	for i, job := range jobs {
		group.Go(func() (err error) {
			var cached cacheEntry
			if i < len(in.entries) {
				cached = <-in.entries[i]
			}
			parts[i], err = in.do(ctx, job, cached)
			return err
		})
	}
	in.err = group.Wait()
	return parts, in.err
}

// do starts a worker only for the files that may have changed since the cached part was made.
func (in *workerInput) do(ctx context.Context, job string, cached cacheEntry) (source.Part, error) {
	// worthCaching is the number of files that it costs more to read again than to write the part.
	const worthCaching = 16
	work := func(job, earlier string) (string, error) {
		var out strings.Builder
		err := in.scanner.run(ctx, in.op, []string{abi.Help}, in.tree, io.MultiReader(frame(job), frame(earlier)), &out)
		return out.String(), err
	}
	if cached.from == "" {
		part, err := work(job, "")
		return source.Part{part}, err
	}
	tree := newMount(ctx, in.tree)
	defer tree.close()
	part, asked, err := source.Refresh(job, cached.part, func(path string) uint64 {
		if metaHash, taken := cached.metaHashes[path]; taken {
			return metaHash
		}
		return tree.metadataHash(path)
	}, work)
	if err == nil && (asked >= worthCaching || cached.part == "") && !isJoined(cached.part, part) {
		cached.from.store(part)
	}
	return part, err
}

func isJoined(whole string, pieces []string) bool {
	for _, piece := range pieces {
		var same bool
		if whole, same = strings.CutPrefix(whole, piece); !same {
			return false
		}
	}
	return whole == ""
}

// frame is [abi.Frame] for data in pieces.
func frame(pieces ...string) io.Reader {
	buffers, length := make(net.Buffers, 1, 1+len(pieces)), 0
	for _, piece := range pieces {
		buffers, length = append(buffers, bytesOf(piece)), length+len(piece)
	}
	buffers[0] = binary.LittleEndian.AppendUint32(nil, uint32(length))
	return &buffers
}
