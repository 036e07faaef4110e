package process

import (
	"context"
	"fmt"
	"io"
	"os/exec"
)

// Shell runs lines of the system's shell. The zero value works.
type Shell struct {
	// Start, if set, takes the place of [exec.Cmd.Start].
	Start func(*exec.Cmd) error
}

// Run returns a line's exit code, and whether the end of ctx killed it.
func (s Shell) Run(ctx context.Context, line, dir string, env []string, out io.Writer) (exit int, killed bool, err error) {
	cmd := shellCommand(ctx, line)
	cmd.Dir, cmd.Env = dir, env
	cmd.Stdout, cmd.Stderr = out, out
	Group(cmd)
	kill := cmd.Cancel
	cmd.Cancel = func() error {
		killed = true
		return kill()
	}
	if s.Start == nil {
		s.Start = (*exec.Cmd).Start
	}
	if err := s.Start(cmd); err != nil {
		return 0, false, fmt.Errorf("cannot start the command: %w", err)
	}
	if err := Wait(cmd); cmd.ProcessState == nil {
		return 0, false, err
	}
	return cmd.ProcessState.ExitCode(), killed, nil
}
