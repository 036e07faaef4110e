package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Borrow makes dir a checkout with the same commits, refs and index. It reads this one's objects in
// place, and has no remote and no hook, so what git is told to do there stays there.
func (r *Repo) Borrow(ctx context.Context, dir string) error {
	if err := r.requireVersion(ctx); err != nil {
		return err
	}
	out, err := r.run(ctx, "rev-parse", "--show-object-format", "--path-format=absolute", "--git-dir", "--git-common-dir")
	if err != nil {
		return err
	}
	answers := strings.Split(out, "\n")
	format, own, common := answers[0], answers[1], answers[2]
	refs, err := r.run(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes")
	if err != nil {
		return err
	}
	head, err := r.ask(ctx, "symbolic-ref", "--quiet", "HEAD")
	if head != "" {
		head = "ref: " + head
	} else if err == nil {
		head, err = r.Head(ctx)
	}
	if err != nil {
		return err
	}
	config := "[gc]\nauto = 0\n"
	if format != "sha1" {
		config += "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = " + format + "\n"
	}
	files := map[string]string{
		"HEAD":                    head + "\n",
		"config":                  config,
		"packed-refs":             refs,
		"objects/info/alternates": common + "/objects\n",
	}
	copied := map[string]string{"index": own, "shallow": common, "info/exclude": common}
	splitIndex, _ := fs.Glob(os.DirFS(own), "sharedindex.*") // the pattern is valid
	for _, name := range splitIndex {
		copied[name] = own
	}
	for name, from := range copied {
		data, err := os.ReadFile(filepath.Join(from, name))
		if err == nil {
			files[name] = string(data)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range []string{"refs", "info", "objects/info"} {
		if err := os.MkdirAll(filepath.Join(dir, ".git", name), 0o777); err != nil {
			return err
		}
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, ".git", name), []byte(data), 0o666); err != nil {
			return err
		}
	}
	return nil
}
