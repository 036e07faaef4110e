package javascript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/walk"
)

// resolver resolves JavaScript and TypeScript.
type resolver struct {
	*resolve.Builder
	// members gives the folder of each workspace package, and manifests lists each package.json below the root.
	members      map[string]string
	manifests    []string
	configs      map[string]*tsconfig
	configFiles  map[string][]string
	aliasConfigs map[string][]*aliasConfig
	// apps gives the Nuxt application in each folder that was asked for, or nil.
	apps map[string]*nuxtApp
	// leads remembers where a specifier leads from a folder.
	leads map[question]lead
	// places is nil until it is first asked for.
	places map[string][]string
}

// question asks where a specifier leads from a folder, under a test runner or not.
type question struct {
	folder, name string
	tested       bool
}

// lead is where a specifier leads.
type lead struct {
	// files are all that it may load, as the platform or the tool decides. The usual one is first.
	files []string
	// own is set if it is known to name the repository's own code, and foreign if it is known not to.
	own, foreign bool
	// open is set if an alias may apply whose target is not known.
	open bool
	// maybe are the files and folders that it may stand for, where its code was not found.
	maybe []string
}

func (l *lead) add(other lead) {
	l.files, l.maybe = append(l.files, other.files...), append(l.maybe, other.maybe...)
	l.own, l.foreign, l.open = l.own || other.own, l.foreign || other.foreign, l.open || other.open
}

const (
	// dataExtensions mark the files, besides code, whose import is an edge.
	dataExtensions  = " .json .json5 .jsonc .yaml .yml .toml .csv .tsv .txt .xml .md .sql .graphql .gql .html "
	assetExtensions = " .css .scss .sass .less .styl .svg .png .jpg .jpeg .gif .webp .ico .woff .woff2 .ttf .wasm .node "
)

func newResolver(b *resolve.Builder) func(from int) {
	s := &resolver{
		Builder:      b,
		members:      map[string]string{},
		configs:      map[string]*tsconfig{},
		configFiles:  map[string][]string{},
		aliasConfigs: map[string][]*aliasConfig{},
		apps:         map[string]*nuxtApp{},
		leads:        map[question]lead{},
	}
	s.findPackages()
	return s.resolve
}

func (s *resolver) resolve(from int) {
	file := &s.Files[from]
	for _, imported := range file.Outline.Imports {
		name, query, _ := strings.Cut(imported.Path, "?")
		isText := query == "raw" // a bundler reads the file, and does not run it
		found := s.locate(file.Path, name, s.UnderTest || file.Test)
		for _, target := range found.files {
			if to := s.First(target); outline.Among(path.Ext(target), dataExtensions) {
				s.AddEdge(from, target, imported.Line, imported.Weak)
			} else if to >= 0 && !isText {
				passesOn := imported.Form == outline.Reexport
				s.AddLink(from, &imported, resolve.Link{To: to, Alias: imported.Alias, Names: imported.Names, PassesOn: passesOn})
			}
			imported.Weak = true // at most one of them runs
		}
		if found.own && len(found.files) == 0 && !isText {
			s.Unresolved++
		}
		if len(found.maybe) > 0 && !isAsset(name) && isImplementation(file.Path) {
			s.AddGap(from, name, found.maybe)
		}
	}
	if app := s.nuxtAppOf(file.Path); app != nil {
		s.addAutoImports(from, app)
	}
}

func isAsset(name string) bool { return outline.Among(path.Ext(name), assetExtensions) }

func isImplementation(file string) bool {
	return !strings.HasSuffix(strings.TrimSuffix(file, path.Ext(file)), ".d")
}

func (s *resolver) locate(from, name string, tested bool) lead {
	if name == "." || name == ".." || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		return s.locateRelative(from, name)
	}
	key := question{walk.Parent(from), name, tested}
	found, known := s.leads[key]
	if !known {
		found = s.locateBare(from, name, tested)
		s.leads[key] = found
	}
	return found
}

func (s *resolver) locateRelative(from, name string) lead {
	target := path.Join(path.Dir(from), name)
	var files []string
	switch {
	case strings.HasSuffix(name, "/") || strings.HasSuffix(name, "."):
		files = s.inFolder(target)
	case strings.HasSuffix(from, "js") && s.Tree.Has(target):
		files = []string{target}
	default:
		files = s.fileOrFolder(target)
	}
	if !slices.ContainsFunc(files, isImplementation) && s.Tree.Has(path.Join(target, "package.json")) {
		return s.inPackage(target, ".")
	}
	found := lead{own: true}
	if len(files) == 0 || s.isUnreadCode(files[0]) {
		found.add(s.builtAt(target))
	}
	found.files = append(found.files, files...)
	return found
}

// locateBare follows a specifier that is no path.
func (s *resolver) locateBare(from, name string, tested bool) lead {
	folders := resolve.Above(from)
	found := s.byTypeScript(folders, name)
	if app := s.nuxtAppOf(from); app != nil && len(found.files) == 0 {
		if target, isAlias := app.alias(name); isAlias {
			return lead{files: s.fileOrFolder(target), own: target != ""}
		}
	}
	needsManifest := !slices.ContainsFunc(found.files, isImplementation)
	found.add(s.byAlias(folders, name, tested))
	// Test runners map styles and images to stubs, on which the code does not depend.
	if isAsset(name) {
		found.files = slices.DeleteFunc(found.files, func(file string) bool { return s.First(file) >= 0 })
	}
	if needsManifest {
		found.add(s.locateByManifest(folders, name))
	}
	// Where one tool is sent to a bundle and another to the source, the bundle is made from that.
	if slices.ContainsFunc(found.files, isImplementation) {
		found.maybe = nil
	}
	if len(found.files) > 0 || found.own || found.foreign {
		return found
	}
	// No package can have such a name, and bundlers are nearly always told that it means src.
	meansSource := strings.HasPrefix(name, "@/") || strings.HasPrefix(name, "~/")
	if home := s.packageAbove(folders); meansSource && home != "" {
		found.own = true
		found.files = s.firstOf([]string{path.Join(home, "src", name[2:]), path.Join(home, name[2:])})
	}
	if len(found.files) == 0 {
		found.maybe = s.guess(folders, name, found.open)
	}
	return found
}

func (s *resolver) packageAbove(folders []string) string {
	for _, folder := range folders {
		if s.Document(path.Join(folder, "package.json")) != nil {
			return folder
		}
	}
	return ""
}

// locateByManifest asks each package.json in the folders, and then the workspace.
func (s *resolver) locateByManifest(folders []string, name string) lead {
	pkg, rest := splitPackage(name)
	declared := isProvided(name)
	for _, folder := range folders {
		document := s.Document(path.Join(folder, "package.json"))
		switch entry, star := bestPattern(document.Get("imports"), name); {
		case document == nil:
			continue
		case entry != nil:
			return lead{files: s.conditional(folder, entry, star), own: true}
		case pkg == "$lib":
			return lead{files: s.fileOrFolder(path.Join(folder, "src/lib", rest)), own: true}
		case document.Text("name") == pkg && document.Get("exports") != nil:
			return s.inPackage(folder, rest)
		}
		version := ""
		for _, table := range dependencyTables {
			version = cmp.Or(version, document.Text(table, pkg))
			declared = declared || document.Get(table, pkg) != nil || document.Get(table, "@types/"+pkg) != nil
		}
		switch protocol, local, _ := strings.Cut(version, ":"); {
		case outline.Among(protocol, " file link portal "):
			return s.inPackage(path.Join(folder, local), rest)
		case protocol == "workspace" && s.members[pkg] == "" && s.folderOfPackage(pkg) != "":
			return s.inPackage(s.folderOfPackage(pkg), rest)
		case protocol == "npm":
			return lead{foreign: true}
		}
	}
	if folder := s.members[pkg]; folder != "" {
		return s.inPackage(folder, rest)
	}
	return lead{foreign: declared}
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
// A declaration is followed by the code that it describes.
func (s *resolver) withExtension(target string) (files []string) {
	extension := path.Ext(target)
	if flavour, found := strings.CutSuffix(strings.TrimSuffix(extension, "x"), "js"); found && len(flavour) <= 2 {
		stem := strings.TrimSuffix(target, extension)
		if i := s.First(stem+flavour+"ts", stem+".tsx", stem+".d"+flavour+"ts"); i >= 0 {
			files = append(files, s.Files[i].Path)
		}
	}
	for _, extension := range []string{
		"", ".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".vue", ".svelte", ".json",
	} {
		if slices.ContainsFunc(files, isImplementation) {
			break
		}
		if s.Tree.Has(target + extension) {
			files = append(files, target+extension)
		}
	}
	return files
}

// forPlatforms finds the files among which React Native chooses, such as a.ios.js and a.android.js.
func (s *resolver) forPlatforms(target string) (files []string) {
	for _, platform := range []string{".native", ".ios", ".android", ".web"} {
		files = append(files, s.withExtension(target+platform)...)
	}
	return files
}

func (s *resolver) fileOrIndex(target string) []string {
	if files := s.withExtension(target); files != nil {
		return files
	}
	return s.withExtension(path.Join(target, "index"))
}

func (s *resolver) fileOrFolder(target string) []string {
	if files := s.withExtension(target); files != nil || target == "" {
		return files
	}
	if files := s.inFolder(target); files != nil {
		return files
	}
	return s.forPlatforms(target)
}
