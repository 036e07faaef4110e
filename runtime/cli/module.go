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
	var file, part string
	return &command{
		use:      "wasm [schema]",
		short:    "Write the scanner as a module that any WASI host can run, or the JSON Schema of its messages",
		example:  "  runner wasm -o runner.wasm\n  runner wasm schema -o runner.schema.json",
		options:  []option{{name: "output", short: "o", to: &file, help: "the file to write (default stdout)"}},
		argument: argument{name: "part", to: &part, choices: []string{"schema"}},
		run: func(context.Context) error {
			content := wasm.Module()
			switch toStdout := file == "" || file == "-"; {
			case part == "schema" && toStdout:
				c.printf("%s", wasm.Schema())
				return nil
			case part == "schema":
				content = []byte(wasm.Schema())
			case part != "":
				return usagef("wasm takes only the word schema; to name a file, give -o %s", line(part))
			case toStdout:
				return c.pipeModule()
			}
			if err := replaceFile(file, content); err != nil {
				return fmt.Errorf("cannot write %s: %w; name a file in a folder that you can write to", file, err)
			}
			return show(
				c,
				&savedModule{file, len(content), fmt.Sprintf("%x", sha256.Sum256(content))},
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
