package operation

import (
	"bufio"
	"io"
	"io/fs"
	"slices"
	"unsafe"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/source"
)

// host offers workers over stdin and stdout, as [abi.Helped] describes.
type host struct {
	count int
	in    *bufio.Reader
	out   io.Writer
}

func (h *host) Count() int { return h.count }

func (h *host) Do(jobs []string) ([]source.Part, error) {
	for _, job := range jobs {
		if _, err := io.Copy(h.out, abi.Frame([]byte(job))); err != nil {
			return nil, err
		}
	}
	// The summaries are most of the heap, and stay. Only with a huge tree's is collecting worth its time.
	const huge = 48 << 20
	SetGCPercent(-1)
	frames, err := readFrames(h.in, len(jobs))
	if err == nil && len(frames[0])*len(frames) > huge {
		SetGCPercent(40)
	} else {
		SetGCPercent(3000)
	}
	return slices.Collect(slices.Chunk(source.Part(frames), 1)), err
}

func readFrames(in io.Reader, count int) ([]string, error) {
	frames := make([]string, count)
	for i := range frames {
		frame, err := abi.ReadFrame(in)
		if err != nil {
			return nil, err
		}
		frames[i] = unsafe.String(unsafe.SliceData(frame), len(frame)) // nothing else has the bytes
	}
	return frames, nil
}

// work is all that a worker does.
func work(fsys fs.FS, stdin io.Reader, stdout io.Writer) error {
	frames, err := readFrames(stdin, 2)
	if err != nil {
		return err
	}
	SetGCPercent(80) // what a worker keeps has few pointers, so collecting is cheap
	return source.Summarize(stdout, fsys, frames[0], frames[1])
}
