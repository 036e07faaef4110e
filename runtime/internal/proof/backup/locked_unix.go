//go:build unix

package backup

import (
	"os"

	"golang.org/x/sys/unix"
)

// locked reports whether another process holds a record lock on the file, as SQLite does on a database in use.
func locked(name string) bool {
	file, err := os.OpenFile(name, os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	return unix.FcntlFlock(file.Fd(), unix.F_GETLK, &lock) == nil && lock.Type != unix.F_UNLCK
}
