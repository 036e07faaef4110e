package record

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/files/store"
)

// toolFolders are where AI-DLC installs itself, one for each harness.
var toolFolders = []string{".claude", ".kiro", ".codex", ".opencode", ".aidlc", ".cursor"}

// Installed says whether the workspace has AI-DLC itself, which expects its records to be committed.
func Installed(files *store.Overlay) bool {
	var signs []string
	for _, dir := range toolFolders {
		signs = append(signs, dir+"/tools/data/aidlc-projection.json", dir+"/skills/aidlc/SKILL.md")
	}
	spaces, _ := files.List(store.Records + "/spaces") // what cannot be read is no sign
	for _, space := range spaces {
		if files.IsFolder(store.Records + "/spaces/" + space + "/memory") {
			return true
		}
	}
	return slices.ContainsFunc(signs, func(name string) bool {
		data, _ := files.Read(name)
		return data != nil
	})
}

// InstalledScopes lists the scopes that the workspace's AI-DLC knows: it has a file for each. The list is empty if none is found.
func InstalledScopes(files *store.Overlay) []string {
	var scopes []string
	for _, dir := range toolFolders {
		names, _ := files.List(dir + "/scopes") // what cannot be read is no sign
		for _, name := range names {
			if scope, isOne := strings.CutPrefix(name, "aidlc-"); isOne && strings.HasSuffix(scope, ".md") {
				scopes = append(scopes, strings.TrimSuffix(scope, ".md"))
			}
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}
