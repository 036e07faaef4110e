package job

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/record"
	"example.com/runner/runtime/internal/workspace"
)

// The blocks of our folders' ignore files.
const (
	cloneRules = `# What belongs to one clone.
/active-space
/active-memory/
/diagnostics/
.aidlc-*
/spaces/*/intents/active-intent
/spaces/*/intents/*/runtime-graph.json
`
	registryRule = `# Made again from the record folders. Committed, it would conflict in every merge.
/spaces/*/intents/intents.json
`
	// hideRecords names its files, since a project may have an aidlc/ of its own, and AI-DLC owns memory/.
	hideRecords = `# To commit the records, set share: records: true in .runner/policy.cue.
/.gitignore
/.gitattributes
/.npmignore
/spaces/*/*
!/spaces/*/memory/
`
	hideMap = `# To commit the map, set share: map: true in .runner/policy.cue.
*
`
)

// GitHub folds these in a diff. Notes, and what a stage produces, are for people to review, and stay open.
const (
	recordAttributes = `/spaces/*/intents/intents.json linguist-generated
/spaces/*/intents/*/aidlc-state.md linguist-generated
/spaces/*/intents/*/project-description.json linguist-generated
/spaces/*/intents/*/audit/* linguist-generated
/spaces/*/intents/*/initialization/* linguist-generated
/spaces/*/intents/*/verification/*.json linguist-generated
`
	mapAttributes = "* linguist-generated\n/cartographer/notes/* -linguist-generated\n"
)

// share stages the files that hide the records and the map from git, or that go with them if they are shared.
func share(w *workspace.Workspace, p *policy.Policy, files *store.Overlay) error {
	return cmp.Or(shareRecords(w, p, files), shareMap(w, p, files), skipPrettier(p, files))
}

// skipPrettier gives Prettier its settings in each folder that the commit writes to. AI-DLC's records are left as they are.
func skipPrettier(p *policy.Policy, files *store.Overlay) (err error) {
	if p.Records.Needs(policy.SkipPrettier, files) == "" {
		return nil
	}
	folders := []string{store.Memory}
	if !record.Installed(files) {
		spaces, _ := files.List(files.RecordsDir() + "/spaces") // whoever reads the records meets the error
		for _, space := range spaces {
			folders = append(folders, path.Join(files.RecordsDir(), "spaces", space, "intents"))
		}
	}
	for _, folder := range folders {
		if touches(files, folder) {
			err = cmp.Or(err, writeIfAbsent(files, folder+"/"+store.PrettierFile, store.PrettierSettings))
		}
	}
	return err
}

func touches(files *store.Overlay, dir string) bool {
	return slices.ContainsFunc(files.Touched(), func(name string) bool { return strings.HasPrefix(name, dir+"/") })
}

func shareRecords(w *workspace.Workspace, p *policy.Policy, files *store.Overlay) error {
	dir := files.RecordsDir()
	if !files.HasSpaces(dir) {
		return nil
	}
	installed := record.Installed(files)
	tracked := files.Tracks(dir+"/spaces") || files.Tracks(dir+"/.gitignore")
	shared := tracked || (p.Share.Records || installed) && !w.IsLocal()
	return stageSharing(w, files, dir, shared, recordAttributes, func(rules string) string {
		if rules == "" {
			rules = cloneRules
		}
		rules = withBlock(rules, registryRule, !installed)
		return withBlock(rules, hideRecords, !shared)
	})
}

// SharesMap says whether git is to see the map.
func SharesMap(w *workspace.Workspace, p *policy.Policy, files *store.Overlay) bool {
	return files.Tracks(store.Memory) || p.Share.Map && !w.IsLocal()
}

func shareMap(w *workspace.Workspace, p *policy.Policy, files *store.Overlay) error {
	if !files.IsFolder(store.Memory) {
		return nil
	}
	shared := SharesMap(w, p, files)
	return stageSharing(w, files, store.Memory, shared, mapAttributes, func(rules string) string {
		return withBlock(rules, hideMap, !shared)
	})
}

// stageSharing edits a folder's ignore file, unless it is committed, and adds what a shared folder lacks.
func stageSharing(
	w *workspace.Workspace,
	files *store.Overlay,
	dir string,
	shared bool,
	attributes string,
	edit func(string) string,
) error {
	changing := touches(files, dir)
	ignoreFile := dir + "/.gitignore"
	old, err := files.Read(ignoreFile)
	if err != nil {
		return err
	}
	before := text.LF(text.Decode(old))
	if after := edit(before); after != before && (old == nil || !files.Tracks(ignoreFile)) {
		changing = true
		if after == "" {
			files.Remove(ignoreFile)
		} else {
			files.Write(ignoreFile, []byte(after))
		}
	}
	if !shared || !changing || w.IsLocal() {
		return nil
	}
	// Without a list of files, npm publishes every folder that git does not ignore.
	if manifest, _ := files.Read("package.json"); manifest != nil {
		err = writeIfAbsent(files, dir+"/.npmignore", "*\n")
	}
	return cmp.Or(err, writeIfAbsent(files, dir+"/.gitattributes", attributes))
}

// withBlock adds or removes a block of lines, and keeps the rest.
func withBlock(rules, block string, wanted bool) string {
	switch {
	case !wanted:
		return strings.Replace(rules, block, "", 1)
	case strings.Contains(rules, block):
		return rules
	case rules == "":
		return block
	}
	return strings.TrimSuffix(rules, "\n") + "\n" + block
}

func writeIfAbsent(files *store.Overlay, name, content string) error {
	old, err := files.Read(name)
	if old == nil && err == nil {
		files.Write(name, []byte(content))
	}
	return err
}
