package secret

import (
	"bytes"
	"io"
	"sync"
)

// longestLine bounds what a [Writer] holds back while it waits for the end of a line.
const longestLine = 1 << 20

// Writer redacts a stream line by line, so that a secret which arrives in two writes is still found.
type Writer struct {
	redactor Redactor
	to       io.Writer

	mu      sync.Mutex
	pending []byte
}

// Writer takes out only the known values. The patterns are too slow for a test's whole output.
func (r *Redactor) Writer(to io.Writer) *Writer {
	return &Writer{redactor: Redactor{values: r.values}, to: to}
}

func (w *Writer) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	held := len(w.pending)
	w.pending = append(w.pending, data...)
	if at := bytes.LastIndexByte(data, '\n'); at >= 0 {
		return len(data), w.pass(held + at + 1)
	}
	if len(w.pending) >= longestLine {
		return len(data), w.pass(len(w.pending))
	}
	return len(data), nil
}

// Flush passes on a last line that has no end.
func (w *Writer) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.pass(len(w.pending))
}

func (w *Writer) pass(length int) error {
	_, err := io.WriteString(w.to, w.redactor.Text(string(w.pending[:length])))
	w.pending = append(w.pending[:0], w.pending[length:]...)
	return err
}
