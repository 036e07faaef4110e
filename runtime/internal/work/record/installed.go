package record

import (
	"slices"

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
