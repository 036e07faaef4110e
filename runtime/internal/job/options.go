package job

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/workspace"
)

// MapOptions say what to map, and where to keep it.
type MapOptions struct {
	// Only narrows the map to these folders of the workspace.
	Only []string
	// Memory is "repo", the default, for .runner/memory; or "claude" for [Options.MemoryDir].
	Memory string
	// Neighbors are the siblings to scan: "none", or names, among which "referenced" stands for those
	// that a manifest names. By default, the last choice holds.
	Neighbors []string
	// Yes approves the estimate, with the siblings that a manifest names.
	Yes bool
	// Approve, if set, is asked when the run would go beyond the workspace and nothing else decides.
	Approve func(facts.Estimate) (Approval, error)
	ModelOptions
	// DryRun writes nothing, and gives each change with its diff.
	DryRun bool
}

// New makes a job for a command. The caller sets its policy.
func New(w *workspace.Workspace, command string, opts MapOptions) (*Job, error) {
	j := &Job{Facts: facts.Facts{Command: command, Memory: store.Memory}, Disk: w.FS, DryRun: opts.DryRun}
	memory, err := fault.Choose("memory", opts.Memory, []string{"repo", "claude"})
	if memory == "claude" {
		if w.Options.MemoryDir == "" {
			return nil, fault.Usage("memory=claude needs Claude Code's folder; set HOME or CLAUDE_CONFIG_DIR")
		}
		j.Facts.Memory, j.Disk = store.Outside, store.WithOutside(w.FS, w.Options.MemoryDir)
	}
	only, onlyErr := folders(w, opts.Only)
	j.Choices.Only = only
	return j, cmp.Or(err, onlyErr)
}

// folders cleans the folders of only=. The root among them means no narrowing.
func folders(w *workspace.Workspace, given []string) ([]string, error) {
	var folders []string
	for _, name := range given {
		folder := path.Clean(filepath.ToSlash(strings.TrimSpace(name)))
		if folder == "." {
			return nil, nil
		}
		if isFolder, _ := afero.IsDir(w.FS, folder); !isFolder || !filepath.IsLocal(folder) {
			infos, _ := afero.ReadDir(w.FS, path.Dir(folder)) // with none, the hint says so
			var near []string
			for _, info := range infos {
				if info.IsDir() && info.Name()[0] != '.' {
					near = append(near, path.Join(path.Dir(folder), info.Name()))
				}
			}
			return nil, fault.Usage("only=%s is not a folder of the workspace; %s", name, fault.Hint(folder, near))
		}
		folders = append(folders, folder)
	}
	slices.Sort(folders)
	return slices.Compact(folders), nil
}
