package git

import (
	"context"
	"fmt"
	"strings"
)

// requireVersion is for the commands that use --path-format or --config-env. An older git takes the first for a revision.
func (r *Repo) requireVersion(ctx context.Context) error {
	out, err := r.run(ctx, "version")
	if err == nil && isTooOld(out) {
		return fmt.Errorf("this needs git 2.31 or later, and the PATH has %s; install a newer git", strings.TrimSpace(out))
	}
	return err
}

func isTooOld(version string) bool {
	var major, minor int
	_, err := fmt.Sscanf(version, "git version %d.%d", &major, &minor)
	return err == nil && (major < 2 || major == 2 && minor < 31)
}
