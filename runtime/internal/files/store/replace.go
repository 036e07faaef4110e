package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/spf13/afero"
)

// Replace swaps one file for new content in one step, and keeps its permissions.
// The temporary name is fixed, so that a later run clears away what a killed one left.
func Replace(disk afero.Fs, name string, data []byte) error {
	flush, err := writeTemp(disk, name, data)
	if err == nil {
		err = flush()
	}
	if err == nil {
		err = swapIn(disk, name)
	}
	if err != nil {
		clearTemp(disk, name)
	}
	return err
}

// writeTemp puts a file's new content beside it. flush waits until the disk has that, and may run beside other work.
func writeTemp(disk afero.Fs, name string, data []byte) (flush func() error, err error) {
	old, err := inspect(disk, name)
	if err != nil {
		return nil, err
	}
	temp := tempFor(name)
	_ = disk.Remove(temp) // if it stays, the exclusive open below says so
	file, err := disk.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, writeError(name, err)
	}
	if _, err = file.Write(data); err == nil && old != nil {
		err = disk.Chmod(temp, old.Mode().Perm())
	}
	if err != nil {
		_ = file.Close() // the first error is the one to report
		return nil, writeError(name, err)
	}
	return func() error { return writeError(name, cmp.Or(file.Sync(), file.Close())) }, nil
}

func swapIn(disk afero.Fs, name string) error {
	return writeError(name, disk.Rename(tempFor(name), name))
}

func writeError(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("write %s: %w", name, cause(err))
}

// cause drops the temporary file's name from an error.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

func tempFor(name string) string { return path.Join(path.Dir(name), "."+path.Base(name)+".tmp") }

// clearTemp removes what a killed or failed [Replace] left of a file.
func clearTemp(disk afero.Fs, name string) {
	if info, _ := inspect(disk, tempFor(name)); info != nil {
		_ = disk.Remove(tempFor(name)) // the next write of the file tries again
	}
}
