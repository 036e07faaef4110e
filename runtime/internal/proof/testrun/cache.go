package testrun

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Cache mirrors #BuildCache.
type Cache struct {
	Match   string       `json:"match"`
	Message string       `json:"message"`
	Folder  *CacheFolder `json:"folder,omitempty"`
}

// CacheFolder is where a cache lies: where a variable says, or else in the user's cache folder.
type CacheFolder struct {
	Variable string `json:"variable"`
	Default  string `json:"default"`
}

// mayBeReadOnly is false if the cache's folder is known and takes a new file.
func (c Cache) mayBeReadOnly(env environment) bool {
	if c.Folder == nil {
		return true
	}
	caches, _ := os.UserCacheDir() // with none, the tool needs the variable too
	file, err := os.CreateTemp(cmp.Or(env.get(c.Folder.Variable), filepath.Join(caches, c.Folder.Default)), "runner-")
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	_ = errors.Join(file.Close(), os.Remove(file.Name())) // an empty file harms no cache
	return false
}
