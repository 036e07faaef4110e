package proof

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/backup"
	"example.com/runner/runtime/internal/proof/change"
)

// FileRules mirror #ProofFiles.
type FileRules struct {
	Private   change.Patterns `json:"private"`
	Databases change.Patterns `json:"databases"`
	Locks     change.Patterns `json:"locks"`
	Rebuilt   change.Patterns `json:"rebuilt"`
	Authored  change.Patterns `json:"authored"`
	Generated []string        `json:"generated"`
	Foreign   []string        `json:"foreign"`
	MostFiles int             `json:"mostFiles"`
	MostBytes int64           `json:"mostBytes"`
}

// protects says whether a change to the file is undone even after a gate.
func (r *FileRules) protects(name string) bool {
	return r.Private.Match(name) || r.Databases.Match(name) || r.Locks.Match(name)
}

// userFiles tells the files that a person made from installs, build output and caches.
type userFiles struct {
	root   string
	rules  *Rules
	isCode func(name string) bool
	// sources holds the files that git does not ignore, and folders the folders that lead to them.
	sources, folders map[string]bool
	// stems holds the sources that are code, without their extensions.
	stems map[string]bool
}

func newUserFiles(root string, rules *Rules, isCode func(string) bool, sources []string) *userFiles {
	u := &userFiles{root: root, rules: rules, isCode: isCode}
	u.sources, u.folders, u.stems = map[string]bool{}, map[string]bool{".": true}, map[string]bool{}
	for _, name := range sources {
		u.sources[name] = true
		if isCode(name) {
			u.stems[stem(name)] = true
		}
		for folder := path.Dir(name); !u.folders[folder]; folder = path.Dir(folder) {
			u.folders[folder] = true
		}
	}
	return u
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// rebuilt says whether tools make the file or, with a last "/", the folder.
func (u *userFiles) rebuilt(name string) bool {
	return u.rules.Byproducts.Match(name) || u.rules.Files.Rebuilt.Match(name)
}

// generated says whether a file is a program, or its start says that a tool wrote it.
func (u *userFiles) generated(name string) bool {
	if info, err := os.Lstat(filepath.Join(u.root, name)); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(filepath.Join(u.root, name))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 512)) // what cannot be read shows no sign
	for _, magic := range []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "\x00asm"} {
		if bytes.HasPrefix(start, []byte(magic)) {
			return true
		}
	}
	lower := strings.ToLower(string(start))
	return slices.ContainsFunc(u.rules.Files.Generated, func(sign string) bool { return strings.Contains(lower, sign) })
}

// ignored lists the user's files that are no sources, protected ones first. With onlyProtected it lists no
// other, and keeps near the sources, so that a large folder of data does not slow every gate.
func (u *userFiles) ignored(onlyProtected bool) []backup.File {
	var protected, others []string
	// A folder that cannot be listed is passed over.
	_ = fs.WalkDir(os.DirFS(u.root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == "." || u.sources[name]:
		case entry.IsDir():
			far := onlyProtected && !u.folders[path.Dir(path.Dir(name))]
			if !u.folders[name] && (far || u.passedOver(name)) {
				return fs.SkipDir
			}
		case !entry.Type().IsRegular() && entry.Type() != fs.ModeSymlink || name == ".git":
		case u.rules.Files.Private.Match(name) || u.rules.Files.Databases.Match(name):
			protected = append(protected, name)
		case !onlyProtected && !u.isOutput(name) && !u.rules.Files.Locks.Match(name):
			others = append(others, name)
		}
		return nil
	})
	// Settings lie near the top, and data further down.
	slices.SortStableFunc(others, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	return u.withinLimits(append(protected, others...))
}

func (u *userFiles) passedOver(folder string) bool {
	holds := func(name string) bool {
		_, err := os.Lstat(filepath.Join(u.root, folder, name))
		return err == nil
	}
	return isOurs(folder) || path.Base(folder) == ".git" || u.rebuilt(folder+"/") || slices.ContainsFunc(u.rules.Files.Foreign, holds)
}

// isOutput says whether a file that is no source was made by a tool.
func (u *userFiles) isOutput(name string) bool {
	compiled := u.isCode(name) && u.stems[stem(name)] // as cart.js beside cart.ts
	return compiled || u.rebuilt(name) || u.generated(name)
}

func (u *userFiles) withinLimits(names []string) []backup.File {
	files := make([]backup.File, len(names))
	room := u.rules.Files.MostBytes
	for i, name := range names {
		files[i] = backup.File{Name: name, Follow: u.rules.Files.protects(name)}
		info, err := os.Stat(filepath.Join(u.root, name))
		switch {
		case err != nil || !info.Mode().IsRegular():
		case i >= u.rules.Files.MostFiles || info.Size() > room:
			files[i].NoCopy = true
		default:
			room -= info.Size()
		}
	}
	return files
}

// sortNew divides the files that appeared during a run. A person may have made any of them, so one is a
// by-product only if it does not look like a source. A new folder stands for its files only if tools make it.
func (u *userFiles) sortNew(names []string) (sources, byproducts []string) {
	for _, name := range names {
		written := u.isCode(name) || u.rules.Files.Authored.Match(name)
		switch folder := u.newRebuiltFolder(name); {
		case folder != "":
			byproducts = append(byproducts, folder)
		case written && !u.rules.Files.protects(name) && !u.rebuilt(path.Base(name)) && !u.generated(name):
			sources = append(sources, name)
		default:
			byproducts = append(byproducts, name)
		}
	}
	return sources, slices.Compact(byproducts)
}

// newRebuiltFolder returns the outermost folder of a file that had no source and that tools make, or "".
// Deep among the sources, a name such as build or gen is as likely a person's.
func (u *userFiles) newRebuiltFolder(name string) string {
	for folder := path.Dir(name); !u.folders[folder]; folder = path.Dir(folder) {
		parent := path.Dir(folder)
		if u.folders[parent] && u.isPackage(parent) && u.rebuilt(path.Base(folder)+"/") {
			return folder + "/"
		}
	}
	return ""
}

func (u *userFiles) isPackage(folder string) bool {
	entries, _ := os.ReadDir(filepath.Join(u.root, folder)) // one that cannot be listed shows no manifest
	return folder == "." || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return u.rules.Settings.Match(entry.Name()) })
}
