package matcher

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/walk"
)

// folderOf returns the outermost folder that a pattern ending in "/**" names, or else the file's own.
func folderOf(pattern, file string) string {
	folder := walk.Parent(file)
	if stem, whole := strings.CutSuffix(strings.TrimPrefix(pattern, "/"), "/**"); whole {
		for at := folder; at != "."; at = walk.Parent(at) {
			if glob.Match(stem, at) {
				folder = at
			}
		}
	}
	return folder
}

// candidates returns the files that share a fixed part of the pattern: a name, or else the extension.
func (f *Finder) candidates(pattern string) []int {
	if f.byPart == nil {
		f.byPart = map[string][]int{}
		for i, file := range f.tree.Files {
			for _, part := range append(strings.Split(file, "/"), path.Ext(file), "/") {
				f.byPart[part] = append(f.byPart[part], i)
			}
		}
	}
	best := f.byPart["/"]
	for _, part := range append(strings.Split(pattern, "/"), path.Ext(pattern)) {
		if part != "" && glob.IsLiteral(part) && !strings.Contains(part, "]") && len(f.byPart[part]) < len(best) {
			best = f.byPart[part]
		}
	}
	return best
}

// configs follows the sign's config patterns from the root and from each package's folder.
func (f *Finder) configs(sign *abi.Sign) []Place {
	if len(sign.Config) == 0 {
		return nil
	}
	var places []Place
	seen := map[string]bool{}
	follow := func(home, tool string) {
		if seen[home] || len(sign.Tools) > 0 && !slices.Contains(sign.Tools, tool) {
			return
		}
		seen[home] = true
		prefix := strings.TrimPrefix(home+"/", "./")
		for _, pattern := range sign.Config {
			for _, name := range f.below(home, prefix, pattern) {
				if glob.Match(pattern, name) {
					places = append(places, Place{
						Path: prefix + name, Folder: path.Join(home, folderOf(pattern, name)), Home: home, Tool: tool,
					})
				}
			}
		}
	}
	for i, p := range f.project.Scan.Packages {
		follow(p.Path, f.project.Packages[i].Tool)
	}
	follow(".", "")
	return places
}

// below returns the paths, from a folder, that start as the pattern does.
func (f *Finder) below(home, prefix, pattern string) []string {
	fixed, list := pattern[:strings.IndexAny(pattern+"*", `*?[\`)], f.tree.Files
	if !strings.Contains(pattern, "/") {
		list, prefix = f.tree.Names(home), ""
	}
	fixed = prefix + fixed
	var names []string
	for _, file := range list[sort.SearchStrings(list, fixed):] {
		if !strings.HasPrefix(file, fixed) {
			break
		}
		names = append(names, file[len(prefix):])
	}
	return names
}
