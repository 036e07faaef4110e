package javascript

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/walk"
)

const (
	// outputFolders hold a package's built files. formatFolders may lie within them, as in dist/types/index.d.ts.
	outputFolders = " dist build out lib es esm cjs umd "
	formatFolders = outputFolders + "types src "
	// outputSuffixes end the names of built files, as in index.esm.min.js.
	outputSuffixes = " .js .mjs .cjs .jsx .ts .mts .cts .d .es .esm .umd .min .modern .module .development .production "
)

// findPackages looks at every manifest, since a workspace may list one that the scan takes for a sample.
func (s *resolver) findPackages() {
	var listed []string
	for i, p := range s.Project.Scan.Packages {
		if s.Project.Packages[i].Workspace >= 0 {
			s.addMember(p.Path)
		}
		for _, m := range s.Project.Packages[i].Manifests {
			for _, member := range m.Members {
				listed = append(listed, path.Join(p.Path, member))
			}
		}
	}
	for _, file := range s.Tree.Files {
		folder, isManifest := strings.CutSuffix(file, "/package.json")
		if !isManifest || strings.Contains(file, "node_modules/") {
			continue
		}
		s.manifests = append(s.manifests, file)
		// A wide pattern also fits the fixtures of tests, which are named after published packages.
		isListed := slices.ContainsFunc(listed, func(pattern string) bool {
			return !strings.Contains(pattern, "**") && glob.Match(pattern, folder)
		})
		if isListed {
			s.addMember(folder)
		}
	}
}

func (s *resolver) addMember(folder string) {
	if name := s.Document(path.Join(folder, "package.json")).Text("name"); name != "" && s.members[name] == "" {
		s.members[name] = folder
	}
}

// folderOfPackage finds a package by its name, whether or not a known workspace lists it.
func (s *resolver) folderOfPackage(name string) string {
	for _, file := range s.manifests {
		if s.Document(file).Text("name") == name {
			return walk.Parent(file)
		}
	}
	return ""
}

// inPackage follows an import of a package that lies in the tree.
func (s *resolver) inPackage(folder, subpath string) lead {
	var files []string
	exports := s.Document(path.Join(folder, "package.json")).Get("exports")
	switch keys := exports.Keys(); {
	case len(keys) > 0 && strings.HasPrefix(keys[0], "."):
		entry, star := bestPattern(exports, subpath)
		files = s.conditional(folder, entry, star)
	case subpath != ".":
		files = s.built(folder, subpath)
	case exports != nil:
		files = s.conditional(folder, exports, "")
	default:
		files = s.inFolder(folder)
	}
	// A bundle is seldom named after its source.
	if !slices.ContainsFunc(files, isImplementation) {
		files = append(files, s.fileOrIndex(path.Join(folder, "src", subpath))...)
	}
	if !slices.ContainsFunc(files, isImplementation) {
		return lead{files: files, own: true, maybe: []string{folder}}
	}
	return lead{files: files, own: true}
}

// inFolder returns the entries that a folder's manifest names, or else its index.
func (s *resolver) inFolder(folder string) (files []string) {
	document := s.Document(path.Join(folder, "package.json"))
	for _, field := range []string{"source", "types", "typings", "module", "main", "browser"} {
		if entry := document.Text(field); entry != "" {
			files = append(files, s.built(folder, entry)...)
		}
	}
	if !slices.ContainsFunc(files, isImplementation) {
		files = append(files, s.withExtension(path.Join(folder, "index"))...)
	}
	return files
}

// conditional returns the targets of an entry of "exports" or "imports", those for a special platform last.
func (s *resolver) conditional(folder string, target *manifest.Node, star string) []string {
	if target.Text() != "" {
		return s.built(folder, strings.ReplaceAll(target.Value, "*", star))
	}
	var usual, special []string
	for _, choice := range target.All() {
		if files := s.conditional(folder, choice, star); choice.Key == "" || outline.Among(choice.Key, usualConditions) {
			usual = append(usual, files...)
		} else {
			special = append(special, files...)
		}
	}
	return append(usual, special...)
}

const usualConditions = " source types import require node default "

// built finds a package's entry and, if that is compiler output, the source that it is made from.
func (s *resolver) built(folder, entry string) []string {
	target := path.Join(folder, entry)
	files := slices.DeleteFunc(s.fileOrIndex(target), s.isUnreadCode)
	return append(files, s.sourceOf(folder, target)...)
}

// isUnreadCode reports whether a file is code that is not among the sources, as a committed bundle is.
func (s *resolver) isUnreadCode(file string) bool {
	return s.First(file) < 0 && outline.Among(path.Ext(file), outputSuffixes)
}

// builtAt follows a path that is no source, if it lies among the built files of the package around it.
func (s *resolver) builtAt(target string) lead {
	for _, folder := range resolve.Above(target) {
		if s.Document(path.Join(folder, "package.json")) == nil {
			continue
		}
		if files := s.sourceOf(folder, target); files != nil {
			return lead{files: files, own: true}
		}
		// A folder such as lib may as well hold sources, of which one is yet to be generated.
		if output := s.outputOf(folder, target); output != "" && !s.hasSources(output) {
			return lead{own: true, maybe: []string{folder}}
		}
		break
	}
	return lead{}
}

func (s *resolver) hasSources(folder string) bool {
	return slices.Contains(s.placesNamed(path.Base(folder)), folder)
}

// outputOf returns the package's folder of built files that holds a path, or "".
func (s *resolver) outputOf(folder, target string) string {
	if outDir := s.config(path.Join(folder, "tsconfig.json"), 0).outDir; outDir != "" && outDir != folder && walk.Within(target, outDir) {
		return outDir
	}
	if top, _, _ := strings.Cut(strings.TrimPrefix(target, folder+"/"), "/"); outline.Among(top, outputFolders) {
		return path.Join(folder, top)
	}
	return ""
}

// sourceOf finds the source that has the name of a built file.
func (s *resolver) sourceOf(folder, target string) []string {
	output := s.outputOf(folder, target)
	if output == "" {
		return nil
	}
	stem := strings.TrimPrefix(strings.TrimPrefix(target, output), "/")
	for path.Ext(stem) != "" && outline.Among(path.Ext(stem), outputSuffixes) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	for {
		for _, root := range []string{s.config(path.Join(folder, "tsconfig.json"), 0).rootDir, path.Join(folder, "src")} {
			if files := s.fileOrIndex(path.Join(root, stem)); root != "" && files != nil {
				return files
			}
		}
		format, rest, _ := strings.Cut(stem, "/")
		if format == "" || !outline.Among(format, formatFolders) {
			return nil
		}
		stem = rest
	}
}

// bestPattern finds the exact key, or else the one with the longest text before its "*".
func bestPattern(entries *manifest.Node, name string) (best *manifest.Node, star string) {
	longest := -1
	for _, entry := range entries.All() {
		if entry.Key == name {
			return entry, ""
		}
		prefix, suffix, wild := strings.Cut(entry.Key, "*")
		if wild && len(prefix) > longest && strings.HasPrefix(name, prefix) && strings.HasSuffix(name[len(prefix):], suffix) {
			best, longest, star = entry, len(prefix), name[len(prefix):len(name)-len(suffix)]
		}
	}
	return best, star
}
