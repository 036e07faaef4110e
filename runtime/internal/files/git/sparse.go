package git

import (
	"context"
	"fmt"
	"os"
	"strings"
)

// LeftOut lists, sorted, the tracked files that a sparse checkout has not put on disk, and gives the
// content of the regular ones among them that are wanted.
func (r *Repo) LeftOut(
	ctx context.Context, wanted func(name string) bool,
) (names []string, content map[string][]byte, err error) {
	out, err := r.run(ctx, "ls-files", "-z", "-t", "--stage")
	if err != nil {
		return nil, nil, err
	}
	store, done, err := r.objects(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer done()
	content = map[string][]byte{}
	for _, entry := range records(out) {
		header, name, _ := strings.Cut(entry, "\t")
		if !strings.HasPrefix(header, "S ") {
			continue
		}
		if _, err := os.Lstat(r.path(name)); err == nil {
			continue
		}
		names = append(names, name)
		if fields := strings.Fields(header); wanted(name) && strings.HasPrefix(fields[1], "100") {
			if _, content[name], err = store.read(fields[2]); err != nil {
				top, _, _ := strings.Cut(name, "/")
				return nil, nil, fmt.Errorf("%q is not checked out, and this clone lacks its content; "+
					"run `git sparse-checkout add %s%s`", name, r.prefix, top)
			}
		}
	}
	return names, content, nil
}
