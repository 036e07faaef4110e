package git

import (
	"context"
	"crypto/sha1" //nolint:gosec // git names its objects by it
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Tracked lists the paths in the index, sorted. A submodule is one path.
func (r *Repo) Tracked(ctx context.Context) ([]string, error) {
	out, err := r.run(ctx, "ls-files", "-z")
	return slices.Compact(records(out)), err // a file in conflict is listed once for each side
}

// TrackedAt is Tracked for the given files and folders alone.
func (r *Repo) TrackedAt(ctx context.Context, paths []string) ([]string, error) {
	out, err := r.run(ctx, append([]string{"--literal-pathspecs", "ls-files", "-z", "--"}, paths...)...)
	return slices.Compact(records(out)), err
}

// Changed lists, sorted, the paths whose content in the working tree differs from commit's: edited,
// deleted, added, or untracked and not ignored. Submodules are left out.
func (r *Repo) Changed(ctx context.Context, commit string) ([]string, error) {
	commit, err := r.require(ctx, commit)
	if err != nil {
		return nil, err
	}
	var diff, others string
	var both errgroup.Group // each walks the whole tree
	both.Go(func() (err error) {
		// `git diff` would rewrite the index. This also lists files that were only touched, so they are hashed below.
		diff, err = r.unfiltered(ctx, "", "diff-index", "-z", "--raw", "--no-abbrev",
			"--no-renames", "--relative", "--ignore-submodules=all", commit, "--")
		return err
	})
	both.Go(func() (err error) {
		others, err = r.run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
		return err
	})
	if err := both.Wait(); err != nil {
		return nil, err
	}
	changed := map[string]bool{}
	for _, name := range records(others) {
		changed[name] = !strings.HasSuffix(name, "/") // a folder here is another repository
	}
	var edited []suspect
	for pair := range slices.Chunk(records(diff), 2) {
		fields, name := strings.Fields(pair[0][1:]), pair[1]
		oldMode, newMode, oldID := fields[0], fields[1], fields[2]
		onlyUntracked := changed[name]
		info, err := os.Lstat(r.path(name))
		switch {
		case oldMode == absentMode:
			changed[name] = err == nil
		case err != nil || oldMode != newMode && !onlyUntracked:
			changed[name] = true
		default:
			changed[name] = !r.holds(name, info, oldID)
			if changed[name] && info.Mode().IsRegular() {
				edited = append(edited, suspect{name, oldID})
			}
		}
	}
	same, err := r.sameOnceConverted(ctx, edited)
	if err != nil {
		return nil, err
	}
	var names []string
	for name, differs := range changed {
		if differs && !same[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

const absentMode = "000000"

// suspect is a file whose bytes are not those of the blob id.
type suspect struct{ name, id string }

func (r *Repo) path(name string) string { return filepath.Join(r.dir, filepath.FromSlash(name)) }

// holds says whether a file or link is the blob id, or is what that blob points to in Git LFS.
func (r *Repo) holds(name string, info os.FileInfo, id string) bool {
	is := func(size int64, content io.Reader) bool {
		sum := sha1.New() //nolint:gosec // as above
		if len(id) == 2*sha256.Size {
			sum = sha256.New()
		}
		_, _ = fmt.Fprintf(sum, "blob %d\x00", size)
		_, err := io.Copy(sum, content)
		return err == nil && hex.EncodeToString(sum.Sum(nil)) == id
	}
	if !info.Mode().IsRegular() {
		target, err := os.Readlink(r.path(name))
		return err == nil && is(int64(len(target)), strings.NewReader(filepath.ToSlash(target)))
	}
	file, err := os.Open(r.path(name))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	large := sha256.New()
	if is(info.Size(), io.TeeReader(file, large)) {
		return true
	}
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", large.Sum(nil), info.Size())
	return is(int64(len(pointer)), strings.NewReader(pointer))
}

// sameOnceConverted finds the files that differ only by what git converts itself, such as line endings.
func (r *Repo) sameOnceConverted(ctx context.Context, files []suspect) (map[string]bool, error) {
	if len(files) == 0 {
		return nil, nil
	}
	var input strings.Builder
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	for _, file := range files {
		input.WriteString(`"` + quote.Replace(r.prefix+file.name) + "\"\n") // read from the checkout's root
	}
	out, err := r.unfiltered(ctx, input.String(), "hash-object", "--stdin-paths")
	same := map[string]bool{}
	for i, id := range strings.Fields(out) {
		same[files[i].name] = id == files[i].id
	}
	return same, err
}

// unfiltered runs a command that reads working files, with every configured filter program turned off.
func (r *Repo) unfiltered(ctx context.Context, input string, args ...string) (string, error) {
	keys, err := r.ask(ctx, "config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(clean|process|required)$`)
	if err == nil && keys != "" {
		err = r.requireVersion(ctx)
	}
	if err != nil {
		return "", err
	}
	cmd := r.command(ctx, args...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Env = append(cmd.Env, "RUNNER_EMPTY=")
	for _, key := range records(keys) {
		// -c would misread a key that holds "=".
		cmd.Args = slices.Insert(cmd.Args, 1, "--config-env="+key+"=RUNNER_EMPTY")
	}
	return output(ctx, cmd)
}
