package job

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
)

const (
	viewsHeading = "# runner's views of the active plan, which `runner apply` makes again.\n"
	// ignoreItself keeps our ignore file out of `git status` too.
	ignoreItself = "# Delete the next line if you add rules of your own.\n/.gitignore\n"
)

// ignoreViews has git ignore the views, if one is about to be written. Where a person's ignore
// file has the place of ours, the rules go to the clone's own excludes.
func ignoreViews(w *workspace.Workspace, files *store.Overlay, dryRun bool) {
	writes := func(name string) bool {
		if !strings.HasPrefix(name, store.Views+"/") || !policy.IsView(name) {
			return false
		}
		data, _ := files.Read(name) // it is staged
		return data != nil
	}
	if !slices.ContainsFunc(files.Touched(), writes) {
		return
	}
	rules := viewsHeading
	for _, pattern := range policy.ViewPatterns() {
		rules += strings.TrimPrefix(pattern, store.Views) + "\n"
	}
	old, unreadable := files.Read(store.ViewsIgnore)
	switch found := text.LF(text.Decode(old)); {
	case old == nil && unreadable == nil:
		files.Write(store.ViewsIgnore, []byte(rules+ignoreItself))
	case !strings.Contains(found, rules):
		if excludes := w.Excludes(); excludes != nil && !dryRun {
			if err := excludes.Add("runner's views", policy.ViewPatterns()); err != nil {
				w.Noticef("git could not be told to ignore the views under %s/: %v", store.Views, err)
			}
		}
	case strings.TrimSpace(strings.Replace(found, rules+ignoreItself, "", 1)) != "" && strings.Contains(string(old), ignoreItself) && !w.IsLocal():
		// A person has added rules, which git must get to see.
		files.Write(store.ViewsIgnore, []byte(strings.Replace(string(old), ignoreItself, "", 1)))
	}
}
