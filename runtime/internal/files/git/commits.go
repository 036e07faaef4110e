package git

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Logged is a commit with the files that it changes.
type Logged struct {
	ID, Message string
	// Paths is empty for a merge.
	Paths []string
}

// Log returns the commits that until has and since lacks, the oldest first, through any merge.
func (r *Repo) Log(ctx context.Context, since, until string) ([]Logged, error) {
	since, err := r.require(ctx, since)
	if err != nil {
		return nil, err
	}
	// A message cannot hold a NUL, so an empty record marks the start of a commit.
	const format = "--format=%x00%H%n%B"
	out, err := r.run(ctx, "log", "--reverse", "--encoding=UTF-8", "-z", "--name-only", "--no-renames", "--relative", format, since+".."+until, "--")
	var commits []Logged
	atStart := false
	for record := range strings.SplitSeq(out, "\x00") {
		switch {
		case record == "":
		case atStart:
			id, message, _ := strings.Cut(record, "\n")
			commits = append(commits, Logged{ID: id, Message: message})
		default:
			last := &commits[len(commits)-1]
			last.Paths = append(last.Paths, strings.TrimPrefix(record, "\n"))
		}
		atStart = record == ""
	}
	return commits, err
}

// Listed returns the files that a commit holds at or below the paths.
func (r *Repo) Listed(ctx context.Context, commit string, paths ...string) ([]string, error) {
	out, err := r.run(ctx, append([]string{"--literal-pathspecs", "ls-tree", "-r", "-z", "--name-only", commit, "--"}, paths...)...)
	return records(out), err
}

// Mainline returns the last commits of HEAD's first-parent line, the newest first. One with no parent is left out.
func (r *Repo) Mainline(ctx context.Context, most int) ([]string, error) {
	out, err := r.run(ctx, "rev-list", "--first-parent", "--min-parents=1", fmt.Sprint("--max-count=", most), "HEAD", "--")
	return strings.Fields(out), err
}

// Between lists, sorted, the paths that differ between two commits.
func (r *Repo) Between(ctx context.Context, from, to string) ([]string, error) {
	out, err := r.run(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", "--relative", from, to, "--")
	return slices.Sorted(slices.Values(records(out))), err
}
