package git

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

// Head returns the commit that is checked out, or "" before the first commit.
func (r *Repo) Head(ctx context.Context) (string, error) { return r.resolve(ctx, "HEAD") }

// resolve returns the commit that ref names, or "". Only its results are passed on to other commands.
func (r *Repo) resolve(ctx context.Context, ref string) (string, error) {
	if ref == "" || strings.ContainsAny(ref[:1], "-^") {
		return "", nil
	}
	if _, known := r.resolved.Load(ref); known {
		return ref, nil
	}
	commit, err := r.ask(ctx, "rev-parse", "--quiet", "--verify", ref+"^{commit}")
	if said(err, "promisor") {
		return "", nil
	}
	r.resolved.Store(commit, true)
	return commit, err
}

// require is resolve for a ref that must be there.
func (r *Repo) require(ctx context.Context, ref string) (string, error) {
	commit, err := r.resolve(ctx, ref)
	if err == nil && commit == "" {
		return "", r.unknown(ctx, ref)
	}
	return commit, err
}

func (r *Repo) shallow(ctx context.Context) bool {
	answer, _ := r.ask(ctx, "rev-parse", "--is-shallow-repository") // it only words another error
	return answer == "true"
}

var fullID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// unknown says how to get a ref that the clone lacks.
func (r *Repo) unknown(ctx context.Context, ref string) error {
	name := ref
	if i := strings.IndexAny(ref, "^~"); i >= 0 {
		name = ref[:i]
	}
	if name == "" || name[0] == '-' {
		return fmt.Errorf("%q is not the name of a branch, tag or commit", ref)
	}
	fetch := []string{"git", "fetch"}
	shallow := r.shallow(ctx)
	if shallow {
		fetch = append(fetch, "--unshallow")
	}
	if start, _ := r.resolve(ctx, name); start != "" {
		if shallow {
			return fmt.Errorf("this shallow clone does not reach back to %q; run `git fetch --unshallow`", ref)
		}
		return fmt.Errorf("the history does not reach back to %q; name a later commit", ref)
	}
	listed, _ := r.ask(ctx, "remote")
	remotes := strings.Fields(listed)
	if len(remotes) == 0 {
		return fmt.Errorf("there is no branch, tag or commit %q, and no remote to fetch it from; "+
			"`git branch` lists the branches", ref)
	}
	remote := remotes[max(0, slices.Index(remotes, "origin"))]
	if there, _ := r.resolve(ctx, remote+"/"+name); there != "" {
		return fmt.Errorf("this clone has no %q; name %q instead", ref, remote+"/"+ref)
	}
	first, branch, _ := strings.Cut(strings.TrimPrefix(name, "refs/remotes/"), "/")
	switch {
	case fullID.MatchString(name):
		fetch = append(fetch, remote, name)
	case slices.Contains(remotes, first) && branch != "":
		fetch = append(fetch, first, branch+":refs/remotes/"+first+"/"+branch)
	default:
		fetch = append(fetch, remote, name+":"+name)
	}
	return fmt.Errorf("this clone has no %q; if the name is right, run `%s`", ref, shellquote.Join(fetch...))
}

// defaultBranch returns the ref that stands for the default branch and the branch's bare name, or "".
func (r *Repo) defaultBranch(ctx context.Context) (ref, name string, err error) {
	const remote, local = "refs/remotes/origin/", "refs/heads/"
	candidates := []string{
		remote + "HEAD", remote + "main", remote + "master", local + "main", local + "master", remote + "trunk", local + "trunk",
	}
	out, err := r.run(ctx, append([]string{"for-each-ref", "--format=%(refname) %(symref)"}, candidates...)...)
	targets := map[string]string{}
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		targets[fields[0]] = fields[len(fields)-1]
	}
	for _, candidate := range candidates {
		if target, ok := targets[candidate]; ok {
			return target, strings.TrimPrefix(strings.TrimPrefix(target, remote), local), nil
		}
	}
	return "", "", err
}

// Fork returns the merge base of HEAD and ref. With "", it is where the branch left the default branch.
func (r *Repo) Fork(ctx context.Context, ref string) (string, error) {
	head, err := r.Head(ctx)
	if err != nil {
		return "", err
	}
	if head == "" {
		return "", errors.New("there is no commit yet to compare with; commit first")
	}
	if ref == "" {
		ref, _, err = r.defaultBranch(ctx)
		if err != nil {
			return "", err
		}
	}
	if ref == "" {
		return "", fmt.Errorf("found no default branch, so name the base, or get that branch: %w", r.unknown(ctx, "origin/main"))
	}
	commit, err := r.require(ctx, ref)
	if err != nil {
		return "", err
	}
	base, err := r.ask(ctx, "merge-base", head, commit)
	switch {
	case err != nil || base != "":
		return base, err
	case r.shallow(ctx):
		return "", fmt.Errorf("this shallow clone lacks the commit where HEAD left %q; run `git fetch --unshallow`", ref)
	}
	return "", fmt.Errorf("HEAD and %q have no commit in common; name another base", ref)
}

// Follow returns the present base of work that began at commit, or "" if this clone cannot tell. That is
// commit itself; after an amend or a reset, its merge base with HEAD; and on a branch that has since
// taken in a newer default branch, the newer fork point.
func (r *Repo) Follow(ctx context.Context, commit string) (string, error) {
	head, err := r.Head(ctx)
	if err != nil || head == "" {
		return "", err
	}
	commit, err = r.resolve(ctx, commit)
	if err != nil || commit == "" || commit == head {
		return commit, err
	}
	base, err := r.ask(ctx, "merge-base", head, commit)
	if err != nil || base == "" {
		return "", err
	}
	ref, name, err := r.defaultBranch(ctx)
	if err != nil || ref == "" {
		return base, err
	}
	branch, err := r.ask(ctx, "symbolic-ref", "--quiet", "HEAD")
	if err != nil || branch == "" || branch == "refs/heads/"+name {
		return base, err
	}
	// The local default branch may be ahead of the remote one.
	for _, ref := range slices.Compact([]string{ref, "refs/heads/" + name}) {
		base, err = r.newerFork(ctx, base, head, ref)
		if err != nil {
			return "", err
		}
	}
	return base, nil
}

// newerFork returns the commit where head left ref if base lacks it, and otherwise base.
func (r *Repo) newerFork(ctx context.Context, base, head, ref string) (string, error) {
	tip, err := r.resolve(ctx, ref)
	if err != nil || tip == "" {
		return base, err
	}
	fork, err := r.ask(ctx, "merge-base", head, tip)
	if err != nil || fork == "" {
		return base, err
	}
	// A fork point off the first-parent line is the work itself, merged into the default branch.
	newer, err := r.run(ctx, "rev-list", "--first-parent", tip, "^"+base, "--")
	if strings.Contains(newer, fork) {
		return fork, nil
	}
	return base, err
}

// Before returns the last first-parent commit that was made no later than t's second, or "".
func (r *Repo) Before(ctx context.Context, t time.Time) (string, error) {
	head, err := r.Head(ctx)
	if err != nil || head == "" || t.Unix() < 0 {
		return "", err
	}
	return r.ask(ctx, "rev-list", "--first-parent", "--max-count=1", fmt.Sprint("--min-age=", t.Unix()), head, "--")
}
