package readonly

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The calls are made directly, since go-landlock links libpsx, which brings in cgo.

// Version 3, of Linux 6.2, is the first that can refuse to truncate a file.
const oldestLandlock = 3

const (
	fileWrites   = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	folderWrites = fileWrites | unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SYM |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO
)

func newLandlockGuard(dir string) *Guard {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 || version < oldestLandlock {
		return nil
	}
	return &Guard{ClosesParents: true, Start: func(cmd *exec.Cmd) error {
		started := make(chan error)
		go func() {
			// A restriction binds one thread and its children. A thread that stays locked ends with its goroutine.
			runtime.LockOSThread()
			if err := restrictThread(dir); err != nil {
				started <- fmt.Errorf("protect %s with Landlock: %w", dir, err)
				return
			}
			started <- cmd.Start()
		}()
		return <-started
	}}
}

// restrictThread allows writes everywhere but in dir. Landlock can only allow, and a rule covers all
// that lies below its folder, so each neighbour of dir and of its parents gets a rule.
func restrictThread(dir string) error {
	handled := unix.LandlockRulesetAttr{Handled_access_fs: folderWrites}
	size := unsafe.Sizeof(handled)
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), size, 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(ruleset))
	for ; dir != "/"; dir = filepath.Dir(dir) {
		neighbours, _ := os.ReadDir(filepath.Dir(dir)) // what cannot be listed stays read-only
		for _, entry := range neighbours {
			if entry.Name() != filepath.Base(dir) {
				allowWrites(ruleset, filepath.Join(filepath.Dir(dir), entry.Name()), entry.IsDir())
			}
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// allowWrites follows no link, since one may lead to the protected folder. If it fails, the file stays read-only.
func allowWrites(ruleset uintptr, file string, isFolder bool) {
	fd, err := unix.Open(file, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	rule := unix.LandlockPathBeneathAttr{Allowed_access: fileWrites, Parent_fd: int32(fd)}
	if isFolder {
		rule.Allowed_access = folderWrites
	}
	_, _, _ = unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
}
