package neighbor

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/wasm/abi"
)

// Packages names what the links in one direction let code import.
func Packages(links []Link, direction string) []string {
	var names []string
	for _, link := range links {
		if link.Direction == direction && (link.Kind == "path" || link.Kind == "package") {
			names = append(names, link.Name)
		}
	}
	return names
}

// LeadsTo reports whether an import leads into a sibling: by one of its packages, or by a relative path.
func LeadsTo(imported abi.Import, sibling string, packages []string) bool {
	if target, relative := targetOf(imported); relative {
		return paths.Contains("../"+sibling, target)
	}
	return slices.ContainsFunc(packages, func(name string) bool {
		_, within := below(imported, name)
		return within
	})
}

// Package is one of the workspace's packages, as a neighbour imports it.
type Package struct {
	Name string
	// Folder holds its manifest, and Wrappers are the folders, such as src, that its imports leave out.
	Folder   string
	Wrappers []string
	// EntryFiles are the patterns of the files that an import of their whole folder runs.
	EntryFiles []string
}

// Takes reports whether a neighbour's import reaches a file of the package, and which of the file's names it takes.
func (p Package) Takes(imported abi.Import, file abi.Surface) (names []string, reaches bool) {
	wanted, within := below(imported, p.Name)
	inPackage, holds := paths.Within(p.Folder, file.Path)
	if !within || !holds {
		return nil, false
	}
	module := p.moduleOf(inPackage)
	folder := module[:max(0, len(module)-1)]
	// Some languages import a symbol by its own path.
	last := imported.Path[strings.LastIndexAny(imported.Path, separators)+1:]
	if len(wanted) > 0 && slices.Contains(file.Symbols, last) && startsWith(module, wanted[:len(wanted)-1]) {
		return []string{last}, true
	}
	isFile := len(wanted) > 0 && len(module) > 0 && endsWith(wanted, module)
	if !isFile && !startsWith(module, wanted) {
		return nil, false
	}
	names = slices.DeleteFunc(slices.Clone(imported.Names), func(name string) bool { return !slices.Contains(file.Symbols, name) })
	takesFile := slices.ContainsFunc(imported.Names, func(name string) bool {
		return slices.Equal(slices.Concat(wanted, parts(name)), module)
	})
	takesFolder := len(imported.Names) == 0 && slices.Equal(wanted, folder) && paths.Match(p.EntryFiles, path.Base(file.Path))
	return names, len(names) > 0 || isFile || takesFile || takesFolder
}

// moduleOf gives the parts by which an import names a file, after those of the package.
func (p Package) moduleOf(file string) []string {
	module, own := parts(strings.TrimSuffix(file, path.Ext(file))), parts(p.Name)
	for i := range module {
		if startsWith(module[i:], own) && i+len(own) < len(module) {
			return module[i+len(own):]
		}
	}
	for len(module) > 1 && paths.Match(p.Wrappers, module[0]) {
		module = module[1:]
	}
	return module
}

func targetOf(imported abi.Import) (target string, relative bool) {
	return path.Join(path.Dir(imported.File), imported.Path), strings.HasPrefix(imported.Path, ".")
}

// below gives the parts of an import's path that follow a package's name, without a file's extension.
func below(imported abi.Import, name string) (rest []string, within bool) {
	all, own := parts(imported.Path), parts(name)
	if _, relative := targetOf(imported); relative || len(own) == 0 || !startsWith(all, own) {
		return nil, false
	}
	rest = all[len(own):]
	if len(rest) > 1 && strings.Contains(imported.Path, "/") && path.Ext(imported.Path) != "" {
		rest = rest[:len(rest)-1]
	}
	return rest, true
}

const separators = `/.:\`

// parts splits a name so that a manifest's acme/my-types and the code's Acme\My_Types are the same.
func parts(name string) []string {
	name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

func startsWith(list, start []string) bool {
	return len(list) >= len(start) && slices.Equal(list[:len(start)], start)
}

func endsWith(list, end []string) bool {
	return len(list) >= len(end) && slices.Equal(list[len(list)-len(end):], end)
}
