package wasm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/tetratelabs/wazero"
)

// codeCache is the folder in which wazero keeps this module's machine code. What it holds is wazero's business,
// but wazero leaves it to us to guard it against changes, so a checksum of the whole folder lies beside it.
type codeCache string

func cacheIn(cacheDir string) codeCache {
	return codeCache(filepath.Join(cacheDir, "compiled", fmt.Sprintf("%08x", moduleSum())))
}

// compileCached loads the module from a cache, and fills one that is empty or damaged.
// Of the processes that find it so, one compiles and the others wait.
func compileCached(ctx context.Context, config wazero.RuntimeConfig, cacheDir string) (*Scanner, error) {
	cache := cacheIn(cacheDir)
	if scanner, err := cache.load(ctx, config); err == nil {
		return scanner, nil
	}
	root := filepath.Dir(string(cache))
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(string(cache) + ".lock")
	defer lock.Close()
	// A holder that was stopped must not hold up every other workspace for good.
	patience, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if _, err := lock.TryLockContext(patience, 20*time.Millisecond); err != nil {
		return nil, err
	}
	if scanner, err := cache.load(ctx, config); err == nil {
		return scanner, nil
	}
	if err := os.RemoveAll(string(cache)); err != nil {
		return nil, err
	}
	dropOld(root)
	return cache.compile(ctx, config)
}

// load compiles with the folder only if it matches its checksum, since damaged machine code crashes the process.
func (c codeCache) load(ctx context.Context, config wazero.RuntimeConfig) (*Scanner, error) {
	want, err := os.ReadFile(c.checksumFile())
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(want, c.checksum()) {
		return nil, errors.New("the cache has changed")
	}
	return c.compile(ctx, config)
}

// compile renews the checksum if wazero adds to the folder: at first, and for another processor or version of wazero.
func (c codeCache) compile(ctx context.Context, config wazero.RuntimeConfig) (*Scanner, error) {
	before := c.files()
	cache, err := wazero.NewCompilationCacheWithDir(string(c))
	if err != nil {
		return nil, err
	}
	scanner, err := compile(ctx, config.WithCompilationCache(cache))
	if err != nil {
		return nil, errors.Join(err, cache.Close(ctx))
	}
	scanner.cache = cache
	if !slices.Equal(before, c.files()) {
		_ = os.WriteFile(c.checksumFile(), c.checksum(), 0o600) // without it, the next run compiles again
	}
	return scanner, nil
}

func (c codeCache) checksumFile() string { return string(c) + ".sum" }

// checksum passes over what cannot be read, which changes the sum as any other damage does.
func (c codeCache) checksum() []byte {
	sum := crc32.NewIEEE()
	for _, name := range c.files() {
		if file, err := os.Open(name); err == nil {
			_, _ = io.Copy(sum, file)
			_ = file.Close()
		}
	}
	return sum.Sum(nil)
}

func (c codeCache) files() (names []string) {
	_ = filepath.WalkDir(string(c), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// dropOld removes what other versions compiled long ago, which is tens of megabytes each.
func dropOld(root string) {
	const kept = 14 * 24 * time.Hour
	versions, _ := os.ReadDir(root)
	for _, entry := range versions {
		if info, err := entry.Info(); err == nil && entry.IsDir() && time.Since(info.ModTime()) > kept {
			_ = os.RemoveAll(filepath.Join(root, entry.Name())) // one that stays only takes room
		}
	}
}
