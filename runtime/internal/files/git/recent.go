package git

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/runner/wasm/abi"
)

// Recent returns the latest commits that changed a few files under dir, the newest first. It returns
// none where git is missing, fails or is slow. cacheDir, if given, keeps git's answer until HEAD moves.
func Recent(ctx context.Context, dir string, most int, cacheDir string) []abi.Commit {
	const patience = 5 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r := &Repo{dir: dir}
	// To deepen a shallow clone adds commits and leaves HEAD where it is.
	state, err := r.run(ctx, "rev-parse", "--is-shallow-repository", "--show-prefix", "HEAD")
	if err != nil {
		return nil
	}
	if strings.HasPrefix(state, "true") {
		cacheDir = ""
	}
	kept := keptLog{cacheDir, fmt.Sprint(dir, "\n", most, "\n", state)}
	log, found := kept.load()
	if !found {
		log, err = r.run(ctx, "-c", "log.showRoot=true", "log", "-z", "--name-only",
			"--relative", "--no-renames", "--no-merges", "--no-ext-diff",
			"--no-textconv", "--no-notes", "--no-color", "--encoding=UTF-8",
			"--format=%x00%x01%<(200,trunc)%s", fmt.Sprint("--max-count=", most), "HEAD", "--")
		if err != nil {
			return nil
		}
		log = withoutLargeCommits(log)
		kept.store(log)
	}
	var commits []abi.Commit
	for record := range strings.SplitSeq(strings.ToValidUTF8(log, " "), commitStart) {
		if message, files, ok := strings.Cut(record, "\x00\n"); ok {
			commits = append(commits, abi.Commit{Message: strings.TrimSpace(message), Files: records(files)})
		}
	}
	return commits
}

const commitStart = "\x00\x01"

func withoutLargeCommits(log string) string {
	var small []string
	for record := range strings.SplitSeq(log, commitStart) {
		if strings.Count(record, "\x00") <= 1+abi.MostCommitFiles {
			small = append(small, record)
		}
	}
	return strings.Join(small, commitStart)
}

// keptLog is git's answer to a question, behind a digest of both.
type keptLog struct{ cacheDir, question string }

// path lets workspaces share a few files, so that the cache needs no pruning.
func (k keptLog) path() string {
	const slots = 32
	dir, _, _ := strings.Cut(k.question, "\n")
	return filepath.Join(k.cacheDir, "history", fmt.Sprint(sha256.Sum256([]byte(dir))[0]%slots))
}

func (k keptLog) digest(log string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(k.question+log)))
}

func (k keptLog) load() (string, bool) {
	if k.cacheDir == "" {
		return "", false
	}
	data, _ := os.ReadFile(k.path())
	digest, log, _ := strings.Cut(string(data), "\n")
	return log, digest == k.digest(log)
}

func (k keptLog) store(log string) {
	if k.cacheDir != "" && os.MkdirAll(filepath.Dir(k.path()), 0o700) == nil {
		_ = os.WriteFile(k.path(), []byte(k.digest(log)+"\n"+log), 0o600) // without it, git is asked again
	}
}
