// Package walk lists the files that git's ignore rules leave, and reads them as text.
package walk

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/runner/wasm/abi"
)

// Walk lists the tree. It enters no ignored folder, follows no link and opens only regular files.
// outside holds the ignore rules from beyond fsys, weakest first.
func Walk(fsys fs.FS, outside []abi.IgnoreFile, limits abi.Limits) (*Tree, error) {
	return walk(fsys, outside, limits, false)
}

// WithClones is [Walk] for a checkout that only gathers other repositories: it enters them too.
func WithClones(fsys fs.FS, outside []abi.IgnoreFile, limits abi.Limits) (*Tree, error) {
	return walk(fsys, outside, limits, true)
}

func walk(fsys fs.FS, outside []abi.IgnoreFile, limits abi.Limits, clones bool) (*Tree, error) {
	tree := &Tree{
		Files: []string{}, Skipped: []abi.Skipped{},
		fsys: fsys, limits: limits, names: map[string][]string{}, skipped: map[string]bool{},
		clones: clones, belowCheckout: len(outside) > 0, submodules: map[string]bool{}, submodulesRead: map[string]bool{},
	}
	var inherited []ignoreFile
	for _, file := range outside {
		prefix := strings.Trim(file.Prefix, "/")
		if prefix != "" {
			prefix += "/"
		}
		inherited = append(inherited, ignoreFile{rules: parseRules(file.Text), prefix: prefix})
	}
	if err := tree.enter(".", 0, inherited); err != nil {
		return nil, err
	}
	slices.Sort(tree.Files)
	return tree, nil
}

func (t *Tree) enter(folder string, depth int, rules []ignoreFile) error {
	entries, err := fs.ReadDir(t.fsys, folder)
	if err != nil {
		if depth == 0 {
			return fmt.Errorf("cannot list the folder to scan: %w; give one that exists and can be read", err)
		}
		t.Skip(folder, "unreadable folder")
		return nil
	}
	prefix := ""
	if depth > 0 {
		if findEntry(entries, ".git") != nil && t.leavesOut(folder) {
			return nil
		}
		prefix = folder + "/"
	}
	rules = t.rulesIn(prefix, entries, rules)
	for _, entry := range entries {
		name, file := entry.Name(), prefix+entry.Name()
		switch {
		case name == ".git" || ignored(rules, file, entry.IsDir()):
		case !utf8.ValidString(name):
			t.Skip(strings.ToValidUTF8(file, "\ufffd"), "name is not UTF-8")
		case entry.IsDir() && depth >= t.limits.Depth:
			t.Skip(file, fmt.Sprintf("more than %d folders deep", t.limits.Depth))
		case entry.IsDir():
			if err := t.enter(file, depth+1, rules); err != nil {
				return err
			}
		case entry.Type().IsRegular():
			t.Files = append(t.Files, file)
			t.names[folder] = append(t.names[folder], name)
		case entry.Type()&fs.ModeSymlink != 0:
			t.Files = append(t.Files, file)
			t.Skip(file, Link)
		default:
			t.Skip(file, "not a regular file")
		}
		if len(t.Files) > t.limits.Files {
			return fmt.Errorf("more than %d files: start in a smaller folder, ignore some, or raise limits.files", t.limits.Files)
		}
	}
	return nil
}

// rulesIn adds a folder's own ignore files to those that it inherits.
func (t *Tree) rulesIn(prefix string, entries []fs.DirEntry, rules []ignoreFile) []ignoreFile {
	if findEntry(entries, ".git") != nil {
		if prefix != "" {
			// A checkout within a checkout answers to its own rules alone.
			t.Checkouts = append(t.Checkouts, strings.TrimSuffix(prefix, "/"))
			rules = nil
		}
		if text, ok := t.ReadIgnored(prefix + ".git/info/exclude"); ok {
			rules = append(slices.Clip(rules), ignoreFile{rules: parseRules(text), strip: len(prefix)})
		}
	}
	if entry := findEntry(entries, ".gitignore"); entry != nil && entry.Type().IsRegular() {
		if text, refusal := t.load(prefix+".gitignore", 0); refusal != "" {
			t.Skip(prefix+".gitignore", refusal)
		} else {
			t.warnOfUTF16(prefix+".gitignore", string(text))
			rules = append(slices.Clip(rules), ignoreFile{rules: parseRules(string(text)), strip: len(prefix)})
		}
	}
	return rules
}

// warnOfUTF16 looks for a zero byte and not for a byte order mark, since PowerShell's >> appends UTF-16 to any file.
func (t *Tree) warnOfUTF16(file, text string) {
	if before, _, found := strings.Cut(text, "\x00"); found {
		t.Warnings = append(t.Warnings, abi.Warning{
			Path: file, Line: strings.Count(before, "\n") + 1, Message: "git and runner read no ignore rule in UTF-16; " +
				"save the file as UTF-8",
		})
	}
}

func findEntry(sorted []fs.DirEntry, name string) fs.DirEntry {
	at, found := slices.BinarySearchFunc(sorted, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	if !found {
		return nil
	}
	return sorted[at]
}
