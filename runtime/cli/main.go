// Package cli is runner's command line: its flags, its MCP server and all that it prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"example.com/runner/runtime/internal/base/fault"
)

// The exit codes.
const (
	exitDone         = 0
	exitFailed       = 1
	exitUsage        = 2
	exitWaiting      = 3
	exitInconclusive = 4
)

// Main runs the command that the arguments name, on the standard streams, and returns its exit code.
// It may end the process, if a policy runs away.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C ends the process at once; the next run finishes any commit.
	context.AfterFunc(ctx, stop)
	// A terminal that closes may send SIGHUP twice, so it stays caught. Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		var stopHangup func()
		ctx, stopHangup = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stopHangup()
	}

	c := &cli{out: inert{os.Stdout}, errOut: inert{os.Stderr}}
	root := c.root()
	c.inHook = commandOf(root, args).Name() == hookName
	args, err := expandKeys(root, args)
	if err == nil {
		root.SetArgs(args)
		err = root.ExecuteContext(ctx)
	}
	if err == nil {
		return exitDone
	}
	if code, ok := errors.AsType[reported](err); ok {
		return int(code)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; run the command again to go on")
	}
	c.fail(err)
	if _, own := errors.AsType[usageError](err); own || !c.started || errors.Is(err, fault.ErrUsage) {
		return c.exitCode(exitUsage)
	}
	return c.exitCode(exitFailed)
}

func (c *cli) fail(err error) {
	fmt.Fprintln(c.errOut, err)
	if c.json && !c.printedJSON {
		_ = c.printJSON(struct {
			Error string `json:"error"`
		}{err.Error()}) // stderr has the error already
	}
}

// reported ends a command, which has printed its result, with an exit code.
type reported int

func (r reported) Error() string { return fmt.Sprint("exit ", int(r)) }

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
