package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// The runtime's tests stop at every write. This one shows that a real kill, lock and disk agree with them.
func TestAKilledCommandNeedsNoRepair(t *testing.T) {
	t.Parallel()
	const (
		local  = ".runner/local"
		record = "aidlc/spaces/default/intents/261013-total"
	)
	type kill struct {
		args   []string
		folder string
	}
	for name, kills := range map[string][]kill{
		"once the journal is written": {{applyArgs, local}, {verifyArgs, local}, {stageArgs, local}},
		"once a file is replaced": {
			{applyArgs, ".claude"}, {verifyArgs, record + "/verification"}, {stageArgs, record + "/audit"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newTill(t)
			for _, kill := range kills {
				r.killAtRename(kill.folder, kill.args)
				if _, err := os.Stat(filepath.Join(r.dir, local, "journal.json")); err != nil {
					t.Fatalf("runner %s was not killed inside a commit: %v", kill.args[0], err)
				}
				r.run(kill.args...)
				r.wantSound()
			}
		})
	}
}

// killAtRename runs a command, and has the kernel kill it as it first renames a file in the folder.
// The signal comes before that call returns, so no disk can outrun it. See F_NOTIFY in fcntl(2).
func (r *till) killAtRename(folder string, args []string) {
	r.Helper()
	r.must(os.MkdirAll(filepath.Join(r.dir, folder), 0o777))
	watched, err := os.Open(filepath.Join(r.dir, folder))
	r.must(err)
	defer watched.Close()

	// The shell holds the command back until the watch is set.
	cmd := exec.Command("sh", append([]string{"-c", `read line; exec runner "$@"`, "sh"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, r.env
	hold, err := cmd.StdinPipe()
	r.must(err)
	r.must(cmd.Start())

	const onRename = 0x10 // DN_RENAME
	fcntl := func(command, arg int) {
		_, err := unix.FcntlInt(watched.Fd(), command, arg)
		r.must(err)
	}
	fcntl(unix.F_SETOWN, cmd.Process.Pid)
	fcntl(unix.F_SETSIG, int(unix.SIGKILL))
	fcntl(unix.F_NOTIFY, onRename)
	r.must(hold.Close())

	if err := cmd.Wait(); cmd.ProcessState.Exited() {
		r.Fatalf("runner %s ended (%v) and renamed nothing in %s", args[0], err, folder)
	}
}
