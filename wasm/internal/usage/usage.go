// Package usage says what source files offer to other code, and what they take from it.
package usage

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/source"
)

// Of answers the options from the tree's own code.
func Of(files []source.File, options *abi.UsageOptions) *abi.Usage {
	found := &abi.Usage{}
	for i := range files {
		file := &files[i]
		if file.Test || file.Sample {
			continue
		}
		for _, imported := range file.Outline.Imports {
			holds := func(name string) bool { return strings.Contains(prose.Letters(imported.Path), prose.Letters(name)) }
			if slices.ContainsFunc(options.Packages, holds) {
				found.Imports = append(found.Imports, importOf(file, imported))
			}
		}
		for _, symbol := range file.Outline.AllSymbols() {
			if symbol.Exported && symbol.Parent == "" && slices.Contains(options.Symbols, symbol.Name) {
				found.Definitions = append(found.Definitions, abi.Export{Name: symbol.Name, File: file.Path, Line: symbol.Line, Doc: symbol.Doc})
			}
		}
	}
	return found
}

// SurfaceOf lists what a file defines and imports.
func SurfaceOf(file *source.File) abi.Surface {
	surface := abi.Surface{Path: file.Path}
	for _, symbol := range file.Outline.AllSymbols() {
		name := symbol.Name
		if symbol.Parent != "" {
			name = symbol.Parent
		}
		surface.Symbols = appendNew(surface.Symbols, name)
	}
	for _, imported := range file.Outline.Imports {
		surface.Imports = append(surface.Imports, importOf(file, imported))
	}
	return surface
}

// importOf takes the names from the statement or, where that imports a whole module, from the code that uses it.
func importOf(file *source.File, imported outline.Import) abi.Import {
	found := abi.Import{File: file.Path, Line: imported.Line, Path: imported.Path, Names: []string{}}
	for _, binding := range imported.Names {
		if binding.Name != "*" && binding.Name != "default" {
			found.Names = appendNew(found.Names, binding.Name)
		}
	}
	module := imported.Alias
	if module == "" && len(imported.Names) == 0 {
		module = lastName(imported.Path)
	}
	for _, ref := range file.Outline.Whole().Refs {
		if rest, through := strings.CutPrefix(ref.Name, module+"."); through && module != "" {
			name, _, _ := strings.Cut(rest, ".")
			found.Names = appendNew(found.Names, name)
		}
	}
	return found
}

// lastName is the last part of an import's path that is not a major version, as in yaml/v2 and yaml.v3.
func lastName(imported string) string {
	unnumbered := strings.TrimRight(imported, "0123456789")
	if unnumbered != imported && (strings.HasSuffix(unnumbered, "/v") || strings.HasSuffix(unnumbered, ".v")) {
		imported = unnumbered[:len(unnumbered)-len("/v")]
	}
	return path.Base(imported)
}

func appendNew(list []string, name string) []string {
	if slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}
