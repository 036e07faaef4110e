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

// helperCount is how many share the reading of a large tree. Past four instances, the rest of the work decides.
func (s *Scanner) helperCount() int {
	if s.native {
		return min(runtime.GOMAXPROCS(0), mostKept/2)
	}
	return min(runtime.GOMAXPROCS(0), 4)
}

// helped is the stdin of a call that may ask for helpers: the request and then, when the module
// reads on, their answers to the jobs that it has written.
type helped struct {
	ctx     context.Context
	scanner *Scanner
	op      string
	tree    afero.Fs
	stdout  *bytes.Buffer

	// recalls gives each helper its kept part, once. It is empty where none is kept.
	recalls []chan recalled
	pending io.Reader
	err     error
	// unread counts the bytes of the answers that the module has yet to take, and answered all of them.
	unread, answered int
}

// recall starts on the kept parts. stop ends that work, should the module not ask for helpers.
func (h *helped) recall() (stop func()) {
	ctx, cancel := context.WithCancel(h.ctx)
	var group sync.WaitGroup
	for i := range h.scanner.helperCount() {
		if kept, ready := h.scanner.keptPart(h.tree, h.op, i), make(chan recalled, 1); kept != "" {
			h.recalls = append(h.recalls, ready)
			group.Go(func() { ready <- kept.recall(ctx, h.tree); close(ready) })
		}
	}
	return func() { cancel(); group.Wait() }
}

// hugeAnswers is the size from which the host gives memory back at once, since the module is about to need it.
const hugeAnswers = 64 << 20

func (h *helped) Read(p []byte) (int, error) {
	if h.stdout.Len() > 0 {
		if h.pending, h.err = h.answer(); h.err != nil {
			h.pending = new(bytes.Buffer)
		}
	}
	n, err := h.pending.Read(p)
	if h.unread -= n; h.answered > hugeAnswers && h.unread <= 0 {
		h.pending, h.answered = new(bytes.Buffer), 0
		debug.FreeOSMemory()
	}
	return n, err
}

func (h *helped) answer() (io.Reader, error) {
	var jobs []string
	for h.stdout.Len() > 0 {
		job, err := abi.ReadFrame(h.stdout)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, string(job))
	}
	parts, err := h.Do(jobs)
	const lengthBytes = 4 // before each frame
	var answers []io.Reader
	for _, part := range parts {
		answers, h.answered = append(answers, frame(part...)), h.answered+lengthBytes
		for _, piece := range part {
			h.answered += len(piece)
		}
	}
	if h.unread = h.answered; h.answered > hugeAnswers {
		debug.FreeOSMemory()
	}
	return io.MultiReader(answers...), err
}

// Count and Do make it the helpers of a native run, which needs no frames.
func (h *helped) Count() int { return h.scanner.helperCount() }

func (h *helped) Do(jobs []string) ([]source.Part, error) {
	parts := make([]source.Part, len(jobs))
	group, ctx := errgroup.WithContext(h.ctx)
	for i, job := range jobs {
		group.Go(func() (err error) {
			var kept recalled
			if i < len(h.recalls) {
				kept = <-h.recalls[i]
			}
			parts[i], err = h.do(ctx, job, kept)
			return err
		})
	}
	h.err = group.Wait()
	return parts, h.err
}

// do starts a helper only for the files that may have changed since the kept part was made.
func (h *helped) do(ctx context.Context, job string, kept recalled) (source.Part, error) {
	// worthKeeping is the number of files that it costs more to read again than to write the part.
	const worthKeeping = 16
	help := func(job, earlier string) (string, error) {
		var out strings.Builder
		err := h.scanner.run(ctx, h.op, []string{abi.Help}, h.tree, io.MultiReader(frame(job), frame(earlier)), &out)
		return out.String(), err
	}
	if kept.from == "" {
		part, err := help(job, "")
		return source.Part{part}, err
	}
	tree := newMount(ctx, h.tree)
	defer tree.close()
	part, asked, err := source.Refresh(job, kept.part, func(path string) uint64 {
		if stamp, taken := kept.stamps[path]; taken {
			return stamp
		}
		return tree.stamp(path)
	}, help)
	if err == nil && (asked >= worthKeeping || kept.part == "") && !isJoined(kept.part, part) {
		kept.from.store(part)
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
