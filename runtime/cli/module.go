package cli

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"example.com/runner/wasm"
)

func (c *cli) wasmCommand() *command {
	var file string
	return &command{
		use:     "wasm",
		short:   "Write the scanner as a module that any WASI host can run",
		example: "  runner wasm -o runner.wasm\n  runner wasm | sha256sum",
		options: []option{{name: "output", short: "o", to: &file, help: "the file to write (default stdout)"}},
		run: func(context.Context) error {
			if file == "" || file == "-" {
				return c.pipeModule()
			}
			module := wasm.Module()
			if err := replaceFile(file, module); err != nil {
				return fmt.Errorf("cannot write %s: %w; name a file in a folder that you can write to", file, err)
			}
			return show(
				c,
				&savedModule{file, len(module), fmt.Sprintf("%x", sha256.Sum256(module))},
				nil,
				func(saved *savedModule) {
					c.printf("Wrote %s (%d bytes)\n", line(saved.Path), saved.Bytes)
				},
			)
		},
	}
}

type savedModule struct {
	Path   string `json:"path"`
	Bytes  int    `json:"bytes"`
	SHA256 string `json:"sha256"`
}

func (c *cli) pipeModule() error {
	switch {
	case c.json:
		return usagef("--json and the module cannot share stdout; add -o runner.wasm")
	case term.IsTerminal(int(os.Stdout.Fd())):
		return usagef("the module is binary; add -o runner.wasm, or redirect the output")
	}
	_, err := os.Stdout.Write(wasm.Module()) // c.out would rewrite its control characters
	return err
}

// replaceFile swaps a regular file by rename, so that a failure leaves the old one whole.
// A link, a device or a pipe is written through.
func replaceFile(name string, data []byte) (err error) {
	if info, statErr := os.Lstat(name); statErr == nil && !info.Mode().IsRegular() {
		err = os.WriteFile(name, data, 0o666)
	} else {
		next := name + "." + rand.Text()[:8]
		defer os.Remove(next)
		if err = os.WriteFile(next, data, 0o666); err == nil {
			err = os.Rename(next, name)
		}
	}
	return errors.Unwrap(err) // the cause, without the temporary name
}
