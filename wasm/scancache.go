package wasm

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/spf13/afero"
	wasys "github.com/tetratelabs/wazero/sys"

	"example.com/runner/wasm/internal/source"
)

// cacheFile is the file that holds a worker's last answer, or "". Only what is unchanged
// by its metadata or by its content is taken from it, so losing one costs time and nothing else.
type cacheFile string

const maxCacheFiles = 64

var moduleSum = sync.OnceValue(func() uint32 { return crc32.ChecksumIEEE(module) })

// cacheFile names the file for one of a tree's workers. Only a folder of the operating system has a
// lasting name, and the graph reads too little of each file to gain.
func (s *Scanner) cacheFile(tree afero.Fs, op string, worker int) cacheFile {
	folder, lasting := tree.(rootFs)
	if !lasting || s.cacheDir == "" || op != "survey" && op != "locate" && op != "affected" {
		return ""
	}
	name := sha256.Sum256(fmt.Append(nil, folder.Name(), "\x00", s.native, worker, s.workerCount()))
	return cacheFile(filepath.Join(s.cacheDir, "scans", fmt.Sprintf("%x", name[:12])))
}

// cacheEntry is a cached part, and the hashes of its files' present metadata.
type cacheEntry struct {
	from       cacheFile
	part       string
	metaHashes map[string]uint64
}

// prefetch looks at the files of the cached part, which it can do while the module still walks the tree.
func (k cacheFile) prefetch(ctx context.Context, tree afero.Fs) cacheEntry {
	r, view := cacheEntry{k, k.load(), map[string]uint64{}}, newMount(ctx, tree)
	defer view.close()
	for path := range source.Paths(r.part) {
		r.metaHashes[path] = view.metadataHash(path)
	}
	return r
}

func (m *mount) metadataHash(path string) uint64 {
	now := time.Now()
	info, err := m.look(path)
	if err != nil {
		return 0
	}
	return metadataHash(info, now)
}

// metadataHash sums up what git's index trusts of a file. It is 0 for one that changed so lately that it
// could change again within the same tick of the file system's clock.
func metadataHash(info fs.FileInfo, now time.Time) uint64 {
	const tick = 2 * time.Second // FAT's, the coarsest
	stat := wasys.NewStat_t(info)
	if max(stat.Mtim, stat.Ctim) > now.Add(-tick).UnixNano() {
		return 0
	}
	var metaHash uint64
	for _, value := range []uint64{uint64(stat.Size), uint64(stat.Mtim), uint64(stat.Ctim), stat.Ino, uint64(stat.Mode)} {
		metaHash = bits.RotateLeft64((metaHash^value)*0x9e3779b97f4a7c15, 29)
	}
	return metaHash
}

// bytesOf lends a large text to a function that only reads it.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// checksum also fails for a part that another build of the module made.
func checksum(pieces ...string) []byte {
	sum := moduleSum()
	for _, piece := range pieces {
		sum = crc32.Update(sum, crc32.IEEETable, bytesOf(piece))
	}
	return binary.LittleEndian.AppendUint32(nil, sum)
}

func (k cacheFile) load() string {
	data, err := os.ReadFile(string(k))
	end := max(0, len(data)-crc32.Size)
	part := unsafe.String(unsafe.SliceData(data), end) // nothing else has the bytes
	if err != nil || !slices.Equal(data[end:], checksum(part)) {
		return ""
	}
	return part
}

// store also drops the oldest parts. A write that fails, or that two processes mix up, fails the checksum.
func (k cacheFile) store(part source.Part) {
	dir := filepath.Dir(string(k))
	if k == "" || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(string(k), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err == nil {
		out := bufio.NewWriterSize(file, 256<<10)
		for _, piece := range part {
			_, _ = out.WriteString(piece)
		}
		_, _ = out.Write(checksum(part...))
		_ = out.Flush()
		_ = file.Close()
	}
	infos, _ := afero.ReadDir(afero.NewOsFs(), dir)
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range infos[min(len(infos), maxCacheFiles):] {
		_ = os.Remove(filepath.Join(dir, old.Name()))
	}
}
