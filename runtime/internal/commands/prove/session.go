package prove

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"time"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/proof"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/workspace"
)

// Run is one of the repository's commands, about to run.
type Run struct {
	// Task is the id of the task that it checks, if any.
	Task    string
	Command string
	Dir     string
	// Where says on which copy it runs, in words. It is empty for the workspace itself.
	Where string
}

// commandLog shows each of the repository's commands before it runs, and keeps all that they print.
type commandLog struct {
	w       *workspace.Workspace
	running func(Run)
	output  io.Writer
	// open makes the file at the first command, and returns its path.
	open func() (io.WriteCloser, string, error)

	task string
	file io.WriteCloser
	path string
	room int64
}

// logBytes bounds a log, so that a test which prints without end cannot fill the disk.
const logBytes = 256 << 20

// newLog keeps the log in the workspace's local folder, under a name that the next run uses again.
func newLog(w *workspace.Workspace, name string, running func(Run), output io.Writer) *commandLog {
	return &commandLog{
		w:       w,
		running: running,
		output:  cmp.Or(output, io.Discard),
		room:    logBytes,
		open: func() (io.WriteCloser, string, error) {
			file := store.Local + "/logs/" + name + ".log"
			if err := store.WriteLocal(w.FS, file, []byte{}); err != nil {
				return nil, "", err
			}
			// A log may hold secrets that are not known. The folder's mode also covers the logs that are there already.
			if err := errors.Join(w.FS.Chmod(path.Dir(file), 0o700), w.FS.Chmod(file, 0o600)); err != nil {
				return nil, "", err
			}
			opened, err := w.FS.OpenFile(file, os.O_WRONLY|os.O_APPEND, 0)
			return opened, file, err
		},
	}
}

func (l *commandLog) announce(command testrun.Command, where string) (io.Writer, func()) {
	if l.running != nil {
		l.running(Run{Task: l.task, Command: command.Run, Dir: command.Dir, Where: where})
	}
	if open := l.open; open != nil {
		l.open = nil
		if file, path, err := open(); err != nil {
			l.w.Noticef("no log is kept: %v", err)
		} else {
			l.file, l.path = file, path
		}
	}
	_, _ = fmt.Fprintf(l, "\n$ %s  (in %s) %s\n", command.Run, command.Dir, where)
	return io.MultiWriter(l, l.output), l.w.Options.Busy("Running " + text.Shorten(50, text.OneLine(command.Run)))
}

// Write never fails, since a full disk must not change a verdict.
func (l *commandLog) Write(data []byte) (int, error) {
	if l.file != nil && l.room > 0 {
		l.room -= int64(len(data))
		_, _ = l.file.Write(data)
		if l.room <= 0 {
			_, _ = fmt.Fprintf(l.file, "\nThe log ends here, at its limit of %d MiB.\n", logBytes>>20)
		}
	}
	return len(data), nil
}

func (l *commandLog) close() {
	if l.file != nil {
		_ = l.file.Close()
	}
}

func needDir(w *workspace.Workspace, command string) error {
	if w.Options.Dir == "" {
		return fault.Usage("%s runs commands, and this workspace was given no folder to run them in", command)
	}
	return nil
}

// proofConfig lacks only the base.
func proofConfig(w *workspace.Workspace, p *policy.Policy, log *commandLog, limit time.Duration) proof.Config {
	config := w.ProofConfig(p)
	config.Limit, config.Announce = limit, log.announce
	return config
}

// closeSession says so if the copy stays behind.
func closeSession(w *workspace.Workspace, session *proof.Session) {
	if err := session.Close(); err != nil {
		w.Noticef("the replay's copy could not be removed: %v", err)
	}
}
