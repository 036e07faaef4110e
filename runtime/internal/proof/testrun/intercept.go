package testrun

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// shimStart begins a script that stands in for a program. It takes the shims off PATH: what the program
// starts is not ours to change, and a version manager that looks along PATH would call the shim again.
const shimStart = `#!/bin/sh
shims=%s
PATH=":$PATH:"
while case $PATH in *":$shims:"*) true ;; *) false ;; esac; do PATH="${PATH%%%%":$shims:"*}:${PATH#*":$shims:"}"; done
PATH=${PATH#:}
PATH=${PATH%%:}
program=${0##*/}
words=" $* "
has() { case $words in *" $1 "* | *" $1="*) true ;; *) false ;; esac; }
`

const shimEnd = `exec "$program" "$@"` + "\n"

func (r *request) shims() string { return filepath.Join(r.folder, "bin") }

// intercept adds flags whenever a wrapper runs the program words[0] with the other words first.
func (r *request) intercept(words []string, rule ReportRule, flags []string) error {
	tests := startsWith(words[1:])
	for _, flag := range rule.When {
		tests = append(tests, "has "+quote(flag))
	}
	for _, flag := range rule.Unless {
		tests = append(tests, "! has "+quote(flag))
	}
	arguments := aroundArguments(flags, rule.First)
	return r.shim(words[0], fmt.Sprintf("if %s; then shift %d; exec \"$program\" %s; fi\n",
		strings.Join(tests, " && "), len(words)-1, line(quoteAll(words[1:]), arguments)))
}

// startsWith returns the shell's tests for a script's first arguments.
func startsWith(words []string) []string {
	tests := []string{"true"}
	for i, word := range words {
		tests = append(tests, fmt.Sprintf(`[ "${%d}" = %s ]`, i+1, quote(word)))
	}
	return tests
}

// aroundArguments puts flags before or after a script's own arguments.
func aroundArguments(flags []string, first bool) string {
	if first {
		return line(quoteAll(flags), `"$@"`)
	}
	return line(`"$@"`, quoteAll(flags))
}

// shim adds a step to the script that stands in for a program.
func (r *request) shim(program, step string) error {
	// A shim for a program that is not installed would make a wrapper believe that it is.
	if !r.env.finds(program) {
		return nil
	}
	file := filepath.Join(r.shims(), program)
	script, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		script, err = fmt.Appendf(nil, shimStart, quote(r.shims())), os.MkdirAll(r.shims(), 0o700)
	}
	if err != nil {
		return err
	}
	r.env.leadPath(r.shims())
	return os.WriteFile(file, []byte(strings.TrimSuffix(string(script), shimEnd)+step+shimEnd), 0o700)
}
