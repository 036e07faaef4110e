package javascript

import (
	"cmp"
	"path"
	"strings"

	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// resolver resolves JavaScript and TypeScript.
type resolver struct {
	*resolve.Builder
	// members gives the folder of each workspace package.
	members     map[string]string
	configs     map[string]*tsconfig
	configFiles map[string][]string
	// apps gives the Nuxt application in each folder that was asked for, or nil.
	apps map[string]*nuxtApp
}

// dataExtensions mark the files, besides code, whose import is an edge.
const dataExtensions = " .json .json5 .jsonc .yaml .yml .toml .csv .tsv .txt .xml .md .sql .graphql .gql .html "

func newResolver(b *resolve.Builder) func(from int) {
	s := &resolver{
		Builder:     b,
		members:     map[string]string{},
		configs:     map[string]*tsconfig{},
		configFiles: map[string][]string{},
		apps:        map[string]*nuxtApp{},
	}
	for i, p := range b.Project.Scan.Packages {
		if b.Project.Packages[i].Workspace < 0 {
			continue
		}
		if name := b.Document(path.Join(p.Path, "package.json")).Text("name"); name != "" && s.members[name] == "" {
			s.members[name] = p.Path
		}
	}
	return s.resolve
}

func (s *resolver) resolve(from int) {
	file := &s.Files[from]
	for i := range file.Outline.Imports {
		imported := &file.Outline.Imports[i]
		name, query, _ := strings.Cut(imported.Path, "?")
		target, own := s.locate(file.Path, name)
		switch to := s.First(target); {
		case outline.Among(path.Ext(target), dataExtensions):
			s.AddEdge(from, target, imported.Line, imported.Weak)
		case query == "raw": // a bundler reads the file as text
		case to >= 0:
			s.AddLink(from, imported, resolve.Link{
				To:       to,
				Alias:    imported.Alias,
				Names:    imported.Names,
				PassesOn: imported.Form == outline.Reexport,
			})
		case own && target == "":
			s.Unresolved++
		}
	}
	if app := s.nuxtAppOf(file.Path); app != nil {
		s.addAutoImports(from, app)
	}
}

// locate returns the file that a specifier names, and whether it names the repository's own code.
func (s *resolver) locate(from, name string) (file string, own bool) {
	if name == "." || name == ".." || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		return s.locateRelative(from, name), true
	}
	folders := resolve.Above(from)
	if file, own = s.aliased(folders, name); file != "" {
		return file, true
	}
	if app := s.nuxtAppOf(from); app != nil {
		if target, isAlias := app.alias(name); isAlias {
			return s.fileOrFolder(target), target != ""
		}
	}
	return s.locateByManifest(folders, name, own)
}

func (s *resolver) locateRelative(from, name string) string {
	target := path.Join(path.Dir(from), name)
	if strings.HasSuffix(name, "/") || strings.HasSuffix(name, ".") {
		return s.inFolder(target)
	}
	if strings.HasSuffix(from, "js") && s.Tree.Has(target) {
		return target
	}
	file := s.fileOrFolder(target)
	if s.First(file) >= 0 {
		return file
	}
	for _, folder := range resolve.Above(target) {
		if s.Document(path.Join(folder, "package.json")) != nil {
			return cmp.Or(s.sourceOf(folder, target), file)
		}
	}
	return file
}

// locateByManifest asks each package.json in the folders, and then the workspace.
// aliased is set if an alias fits the name but leads to no file.
func (s *resolver) locateByManifest(folders []string, name string, aliased bool) (file string, own bool) {
	pkg, rest := splitPackage(name)
	// No package can have such a name, and bundlers are nearly always told that it means src.
	meansSource := !aliased && (strings.HasPrefix(name, "@/") || strings.HasPrefix(name, "~/"))
	for _, folder := range folders {
		document := s.Document(path.Join(folder, "package.json"))
		switch {
		case document == nil:
			continue
		case strings.HasPrefix(name, "#"):
			return s.mapped(folder, document.Get("imports"), name), true
		case meansSource:
			inSource := s.fileOrFolder(path.Join(folder, "src", name[2:]))
			return cmp.Or(inSource, s.fileOrFolder(path.Join(folder, name[2:]))), true
		case pkg == "$lib":
			return s.fileOrFolder(path.Join(folder, "src/lib", rest)), true
		case document.Text("name") == pkg && document.Get("exports") != nil:
			return s.inPackage(folder, rest), true
		}
		version := document.Text("dependencies", pkg) + document.Text("devDependencies", pkg)
		switch protocol, local, _ := strings.Cut(version, ":"); protocol {
		case "file", "link":
			return s.inPackage(path.Join(folder, local), rest), true
		case "npm":
			return "", aliased
		}
	}
	if folder := s.members[pkg]; folder != "" {
		return s.inPackage(folder, rest), true
	}
	return "", aliased
}

// splitPackage cuts "@scope/name/a" into "@scope/name" and "./a".
func splitPackage(name string) (pkg, rest string) {
	pkg, _, _ = strings.Cut(name, "/")
	if strings.HasPrefix(pkg, "@") && len(pkg) < len(name) {
		second, _, _ := strings.Cut(name[len(pkg)+1:], "/")
		pkg += "/" + second
	}
	return pkg, "." + name[len(pkg):]
}

// withExtension tries a path as TypeScript does, for which "a.js" may be written "a.ts".
func (s *resolver) withExtension(target string) string {
	extension := path.Ext(target)
	if flavour, found := strings.CutSuffix(strings.TrimSuffix(extension, "x"), "js"); found && len(flavour) <= 2 {
		for _, typed := range []string{flavour + "ts", ".tsx", ".d" + flavour + "ts"} {
			if file := strings.TrimSuffix(target, extension) + typed; s.First(file) >= 0 {
				return file
			}
		}
	}
	for _, extension := range []string{
		"", ".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".vue", ".svelte", ".json",
	} {
		if s.Tree.Has(target + extension) {
			return target + extension
		}
	}
	return ""
}

func (s *resolver) fileOrFolder(target string) string {
	if file := s.withExtension(target); file != "" || target == "" {
		return file
	}
	return s.inFolder(target)
}

func (s *resolver) inFolder(folder string) string {
	document := s.Document(path.Join(folder, "package.json"))
	for _, field := range []string{"source", "types", "typings", "module", "main"} {
		if entry := document.Text(field); entry != "" {
			if file := s.built(folder, entry); file != "" {
				return file
			}
		}
	}
	return s.withExtension(path.Join(folder, "index"))
}

func (s *resolver) inPackage(folder, subpath string) string {
	exports := s.Document(path.Join(folder, "package.json")).Get("exports")
	switch keys := exports.Keys(); {
	case len(keys) > 0 && strings.HasPrefix(keys[0], "."):
		return s.mapped(folder, exports, subpath)
	case subpath != ".":
		return s.built(folder, subpath)
	case exports != nil:
		return s.conditional(folder, exports, "")
	}
	return s.inFolder(folder)
}

// mapped looks a name up in a package's "exports" or "imports".
func (s *resolver) mapped(folder string, entries *manifest.Node, name string) string {
	entry, star := bestPattern(entries, name)
	return s.conditional(folder, entry, star)
}

// conditional takes the first target that exists, and one for a special platform only if there is no other.
func (s *resolver) conditional(folder string, target *manifest.Node, star string) string {
	if target.Text() != "" {
		return s.built(folder, strings.ReplaceAll(target.Value, "*", star))
	}
	other := ""
	for _, choice := range target.All() {
		file := s.conditional(folder, choice, star)
		switch choice.Key {
		case "", "source", "types", "import", "require", "node", "default":
			if file != "" {
				return file
			}
		}
		other = cmp.Or(other, file)
	}
	return other
}

// built finds a package's entry or, if that is compiler output, the source that it is made from.
func (s *resolver) built(folder, entry string) string {
	target := path.Join(folder, entry)
	if file := s.withExtension(target); s.First(file) >= 0 || file != "" && path.Ext(file) != ".js" && path.Ext(file) != ".ts" {
		return file
	}
	if file := s.withExtension(path.Join(target, "index")); s.First(file) >= 0 {
		return file
	}
	return s.sourceOf(folder, target)
}

func (s *resolver) sourceOf(folder, target string) string {
	config := s.config(path.Join(folder, "tsconfig.json"), 0)
	for _, layout := range [][2]string{
		{config.outDir, config.rootDir}, {config.outDir, path.Join(folder, "src")},
		{path.Join(folder, "dist"), path.Join(folder, "src")},
	} {
		if rest, found := strings.CutPrefix(target, layout[0]+"/"); found && layout[1] != "" {
			stem := path.Join(layout[1], strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), ".d"))
			if file := s.withExtension(stem); file != "" {
				return file
			}
		}
	}
	return ""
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
