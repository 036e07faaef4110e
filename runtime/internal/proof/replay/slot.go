package replay

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gofrs/flock"

	"example.com/runner/runtime/internal/base/paths"
)

// A slot is the folder of one replay at a time. A workspace gets the same one whenever it is free,
// because Go and cargo key their caches by path.
type slot struct {
	dir  string
	lock *flock.Flock
}

// scratch is removed with the copy.
func (s *slot) scratch() string { return path.Join(s.dir, "scratch") }

// mirror holds the copy, and links to what it needs from around the checkout.
func (s *slot) mirror() string { return path.Join(s.scratch(), "tree") }

// cache stays for the next copy.
func (s *slot) cache() string { return path.Join(s.dir, "cache") }

func takeSlot(top, prefix string, keepDays int) (*slot, error) {
	home, err := slotsFolder(top)
	if err != nil {
		return nil, err
	}
	// No one opens a slot's lock while another removes it.
	gate := flock.New(path.Join(home, "lock"))
	if err := gate.Lock(); err != nil {
		return nil, err
	}
	defer func() { _ = gate.Close() }()
	prune(home, keepDays)
	id := sha256.Sum256([]byte(path.Join(top, prefix)))
	for n := 0; ; n++ {
		s, err := trySlot(path.Join(home, fmt.Sprintf("%x-%d", id[:6], n)))
		if err != nil {
			return nil, err
		}
		if s == nil {
			continue
		}
		if err := errors.Join(removeAll(s.scratch()), os.MkdirAll(s.scratch(), 0o700)); err != nil {
			return nil, errors.Join(err, s.release())
		}
		return s, nil
	}
}

// trySlot returns nil if the slot is in use.
func trySlot(dir string) (*slot, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	s := &slot{dir, flock.New(path.Join(dir, "lock"))}
	free, err := s.lock.TryLock()
	if !free {
		return nil, err
	}
	return s, nil
}

func (s *slot) release() error {
	if !s.lock.Locked() {
		return nil
	}
	return errors.Join(removeAll(s.scratch()), s.lock.Close())
}

var slotName = regexp.MustCompile(`^[0-9a-f]{12}-[0-9]+$`)

// prune removes the copies that killed replays left, and the slots that are empty or long unused.
// What it cannot remove, the next replay tries again.
func prune(home string, keepDays int) {
	entries, _ := os.ReadDir(home)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !slotName.MatchString(entry.Name()) {
			continue
		}
		s, _ := trySlot(path.Join(home, entry.Name()))
		if s == nil {
			continue
		}
		_ = s.release()
		if !exists(s.cache()) || info.ModTime().Before(time.Now().AddDate(0, 0, -keepDays)) {
			_ = removeAll(s.dir)
		}
	}
}

// slotsFolder returns the first folder that is outside the checkout, private and writable. A sandbox
// often allows only the temporary one.
func slotsFolder(top string) (string, error) {
	var candidates []string
	if dir, err := filepath.Abs(os.Getenv("RUNNER_CACHE_DIR")); err == nil && os.Getenv("RUNNER_CACHE_DIR") != "" {
		candidates = append(candidates, filepath.Join(dir, "replay"))
	} else if dir, err := os.UserCacheDir(); err == nil {
		candidates = append(candidates, filepath.Join(dir, "runner", "replay"))
	}
	candidates = append(candidates, filepath.Join(os.TempDir(), fmt.Sprint("runner-replay-", os.Getuid())))
	var failures error
	for _, dir := range candidates {
		dir = path.Join(realPath(filepath.Dir(dir)), filepath.Base(dir))
		err := fmt.Errorf("%s is in the checkout", dir)
		if _, inside := paths.Within(top, dir); !inside {
			err = makePrivate(dir)
		}
		if err == nil {
			return dir, nil
		}
		failures = errors.Join(failures, err)
	}
	return "", failures
}

func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || !owned(info) {
		return fmt.Errorf("%s is not a folder of this user's", dir)
	}
	return os.Chmod(dir, 0o700) // fails too where the folder is read-only
}
