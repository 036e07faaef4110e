package walk

import (
	"path"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
)

// leavesOut says whether a folder that holds a ".git" is no part of the checkout around it, and notes why.
func (t *Tree) leavesOut(folder string) bool {
	link, _ := t.ReadIgnored(folder + "/.git") // a clone has a folder there
	gitDir := strings.ReplaceAll(strings.TrimSpace(link), `\`, "/")
	switch {
	case !t.inCheckout(path.Dir(folder)) || t.isSubmodule(folder):
		return false
	case path.Base(path.Dir(gitDir)) == "worktrees":
		t.Foreign = append(t.Foreign, abi.Skipped{Path: folder, Reason: "a git worktree"})
		return true
	case t.clones || strings.Contains(gitDir, "/modules/"): // its .gitmodules may lie above the root
		return false
	}
	t.Foreign = append(t.Foreign, abi.Skipped{Path: folder, Reason: "another repository"})
	t.Checkouts, t.HasClones = append(t.Checkouts, folder), true
	return true
}

func (t *Tree) inCheckout(folder string) bool {
	return t.Exists(path.Join(folder, ".git")) || folder == "." && t.belowCheckout ||
		folder != "." && t.inCheckout(path.Dir(folder))
}

// isSubmodule looks in the .gitmodules of each folder above.
func (t *Tree) isSubmodule(folder string) bool {
	for above := folder; above != "."; {
		above = path.Dir(above)
		if !t.submodulesRead[above] {
			t.submodulesRead[above] = true
			text, _ := t.ReadIgnored(path.Join(above, ".gitmodules")) // most folders have none
			for _, entry := range manifest.SubmodulePaths(text) {
				t.submodules[path.Join(above, entry.Value)] = true
			}
		}
	}
	return t.submodules[folder]
}
