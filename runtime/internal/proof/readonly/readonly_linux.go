package readonly

import (
	"context"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// New returns a guard for an absolute path without links, or nil if the kernel offers none.
// A read-only mount comes first, because it closes that folder and nothing else. Containers and
// some distributions refuse the namespace that it needs, and Landlock serves there.
func New(ctx context.Context, dir string) *Guard {
	if guard := newMountGuard(ctx, dir); guard != nil {
		return guard
	}
	return newLandlockGuard(dir)
}

const mountScript = `mount -n --rbind "$0" "$0" && mount -n -o remount,bind,ro "$0" && exec "$@"`

func newMountGuard(ctx context.Context, dir string) *Guard {
	guard := &Guard{Start: func(cmd *exec.Cmd) error {
		cmd.Args = append([]string{"sh", "-c", mountScript, dir, cmd.Path}, cmd.Args[1:]...)
		cmd.Path = "/bin/sh"
		unshareMounts(cmd)
		return cmd.Start()
	}}
	trial := exec.CommandContext(ctx, "/bin/sh", "-c", `test ! -w "$0"`, dir)
	if guard.Start(trial) != nil || trial.Wait() != nil {
		return nil
	}
	return guard
}

// unshareMounts gives a command mounts of its own. Its user stays the same.
func unshareMounts(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	attr := cmd.SysProcAttr
	attr.Unshareflags = unix.CLONE_NEWNS
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		attr.Cloneflags = unix.CLONE_NEWUSER
		attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}
	}
}
