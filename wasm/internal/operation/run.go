// Package operation is all that the scanner does, whether as WebAssembly or in the host's process.
package operation

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/source"
)

const maxRequestBytes = 128 << 20

// SetGCPercent is how a module, which has its collector to itself, lets an operation tune that.
var SetGCPercent = func(int) {}

// mounted is the tree, and the workers that the host offers for reading it, if any.
type mounted struct {
	fs.FS
	workers source.Workers
}

// An operation turns a JSON request into a reply.
type operation func(tree mounted, request []byte) (any, error)

// Run does the operation that the arguments name, with JSON on stdin and stdout.
// A host in the same process may offer its workers through stdin itself.
func Run(args []string, fsys fs.FS, stdin io.Reader, stdout io.Writer) (err error) {
	tree, limited := mounted{FS: fsys}, &io.LimitedReader{R: stdin, N: maxRequestBytes + 1}
	var request []byte
	switch {
	case len(args) == 1 && args[0] == abi.Help:
		return work(fsys, stdin, stdout)
	case len(args) == 3 && args[1] == abi.Helped && operations[args[0]] != nil:
		count, _ := strconv.Atoi(args[2])
		offered := &host{max(count, 1), bufio.NewReaderSize(limited, 64<<10), stdout}
		if tree.workers, _ = stdin.(source.Workers); tree.workers == nil {
			tree.workers = offered
		}
		request, err = offered.in.ReadBytes('\n')
	case len(args) == 1 && operations[args[0]] != nil:
		request, err = io.ReadAll(limited)
	default:
		return fmt.Errorf("give one operation: %s", strings.Join(slices.Sorted(maps.Keys(operations)), ", "))
	}
	if limited.N <= 0 {
		return fmt.Errorf("the request is longer than %d MiB; send less at a time", maxRequestBytes>>20)
	} else if err != nil {
		return fmt.Errorf("read the request: %w", err)
	}
	limited.N = math.MaxInt64 // what follows is the workers' answers
	request = bytes.TrimPrefix(request, []byte("\ufeff"))
	if len(bytes.TrimSpace(request)) == 0 {
		request = []byte("{}")
	}
	reply, err := operations[args[0]](tree, request)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(stdout)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(reply); err != nil {
		return fmt.Errorf("write the reply: %w", err)
	}
	return out.Flush()
}

func checkVersion(version int) error {
	if version > abi.Version {
		return fmt.Errorf("the request is version %d and this module speaks version %d; use a newer module", version, abi.Version)
	}
	return nil
}
