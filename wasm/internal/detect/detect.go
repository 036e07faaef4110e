// Package detect says what a tree is made of: its languages, packages, frameworks and commands.
// What it knows of ecosystems comes from the tables; docs/detection.md gives the rules.
package detect

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/walk"
	"example.com/runner/wasm/shell"
)

// Result is a scan, with the detail that mapping and ranking build on.
type Result struct {
	Scan abi.Scan
	// Sources are the source files outside excluded folders, sorted by path.
	Sources []Source
	// Packages runs parallel to Scan.Packages.
	Packages []Package

	boilerplate []string
}

// OwnWords returns a sentence, or "" if a project's template left it behind.
func (r *Result) OwnWords(sentence string) string {
	if shell.Match(r.boilerplate, strings.ToLower(sentence)) {
		return ""
	}
	return sentence
}

// Source is a file written in a known language.
type Source struct {
	Path     string
	Language string
	Test     bool
	// Sample is set in folders of documentation, examples, fixtures, assets and copied code, which have no vote.
	Sample bool
	// Package indexes the nearest package of the language's ecosystem, or is -1.
	Package int
}

// Package is the detail behind an [abi.Package].
type Package struct {
	Manifests []*manifest.Manifest
	// Tool is the key of the package's tool in its ecosystem's table.
	Tool string
	// Exec runs a program that the package depends on ("pnpm exec"), or is the build tool ("./gradlew").
	// A wrapper's path starts from the workspace's folder. It is empty where programs run by name.
	Exec string
	// Workspace indexes the outermost package that has this one as a member, or is -1.
	Workspace int
	// Test is set for a package that lies among tests.
	Test bool
	// Declarations says where the frameworks that are dependencies are declared.
	Declarations map[string]Declaration
}

// Declaration is a line of a manifest.
type Declaration struct {
	File string
	Line int
}

type scanner struct {
	tree   *walk.Tree
	tables *abi.Detect

	ecosystems []row[abi.Ecosystem]
	watchers   []row[abi.Watcher]
	writers    []row[abi.Writer]
	// manifestNames and manifestPaths are patterns of the files that make a package.
	manifestNames glob.Set
	manifestPaths []string
	folders       map[string]*folder
	folderRules   []row[abi.FolderRule]
	rulesByName   map[string][]*abi.FolderRule
	sources       []*source
	packages      []*pkg
	// bundled lists, by the folder around them, the files within bundles such as App.xcodeproj.
	bundled map[string][]string
	// ci and stated hold what CI runs and what instruction files say, by the folder that it runs in.
	ci, stated calls
	jobs       []*ciJob
	warnings   []abi.Warning
}

// Project detects the stack of a tree. A fault in the tree is a warning, never a failure.
func Project(tree *walk.Tree, tables *abi.Detect) *Result {
	s := &scanner{
		tree: tree, tables: tables, warnings: append([]abi.Warning{}, tree.Warnings...),
		ecosystems: rows(tables.Ecosystems), watchers: rows(tables.Watchers), writers: rows(tables.Writers),
		folders: map[string]*folder{}, folderRules: rows(tables.Folders), rulesByName: map[string][]*abi.FolderRule{},
	}
	for _, pattern := range manifestPatterns(s.ecosystems) {
		if strings.Contains(pattern, "/") {
			s.manifestPaths = append(s.manifestPaths, pattern)
		} else {
			s.manifestNames.Add(pattern)
		}
	}
	s.findBundles()
	s.findSources()
	s.findPackages()
	s.readCI()
	s.readInstructions()
	frameworks, kinds := rows(tables.Frameworks), rows(tables.Kinds)
	for _, p := range s.packages {
		s.chooseTool(p)
		s.findFrameworks(p, frameworks)
	}
	languages := s.projectLanguages()
	s.putPrimaryFirst(languages)
	s.findCommands(kinds)
	s.findTraits()
	return s.result(languages)
}

func (s *scanner) result(languages []abi.Language) *Result {
	result := &Result{boilerplate: s.tables.Boilerplate, Scan: abi.Scan{
		Version: abi.Version, ProjectType: abi.Greenfield, BuildSystem: unknownBuildSystem,
		Languages: s.namedLanguages(languages), Frameworks: []string{}, Packages: []abi.Package{},
	}}
	scan := &result.Scan
	index := map[*pkg]int{}
	for i, p := range s.packages {
		index[p] = i
	}
	for _, p := range s.packages {
		scan.Packages = append(scan.Packages, abi.Package{
			Path: p.folder.path, Name: p.name(), Ecosystem: p.ecosystem.name, Manifest: p.manifest, BuildSystem: p.buildSystem(),
			Languages: s.withFairShare(byCount(p.files)), Frameworks: p.frameworks, Commands: p.commands,
			Traits: p.traits, Exec: p.exec,
		})
		detail := Package{
			Manifests:    p.manifests,
			Tool:         p.tool.name,
			Exec:         p.exec,
			Workspace:    -1,
			Test:         p.folder.test,
			Declarations: p.declarations,
		}
		if p.workspace != nil {
			detail.Workspace = index[p.outermost()]
		}
		result.Packages = append(result.Packages, detail)
		for _, name := range p.frameworks {
			if !p.folder.test && !slices.Contains(scan.Frameworks, name) {
				scan.Frameworks = append(scan.Frameworks, name)
			}
		}
	}
	result.Sources = make([]Source, 0, len(s.sources))
	for _, file := range s.sources {
		var kept bool
		if file.Package, kept = index[file.owner]; !kept {
			file.Package = -1
		}
		result.Sources = append(result.Sources, file.Source)
	}
	if len(scan.Packages) > 0 {
		scan.BuildSystem = scan.Packages[0].BuildSystem
	}
	scan.Setup = s.findSetup()
	scan.Submodules = s.submodules()
	scan.Repos = s.childRepos(scan.Submodules)
	var hasCode bool
	if scan.NestedRoots, hasCode = s.nestedRoots(); hasCode || len(scan.Submodules) > 0 {
		scan.ProjectType = abi.Brownfield
	}
	scan.Skipped = append(slices.Clone(s.tree.Skipped), s.tree.Foreign...)
	sort.Slice(scan.Skipped, func(i, j int) bool { return scan.Skipped[i].Path < scan.Skipped[j].Path })
	scan.Warnings = s.warnings
	sort.SliceStable(scan.Warnings, func(i, j int) bool { return scan.Warnings[i].Path < scan.Warnings[j].Path })
	return result
}

// parse reads a manifest. One that is broken or unreadable still counts, but says nothing.
func (s *scanner) parse(format, file string) *manifest.Manifest {
	if format == "opaque" {
		return &manifest.Manifest{Path: file}
	}
	text, err := s.tree.Read(file)
	if err != nil {
		return &manifest.Manifest{Path: file}
	}
	parsed, err := manifest.Parse(format, file, text)
	s.warnIfBroken(file, err)
	return parsed
}

func (s *scanner) warnIfBroken(file string, err error) {
	if syntax := new(manifest.SyntaxError); errors.As(err, &syntax) {
		s.warnings = append(s.warnings, abi.Warning{
			Path: file, Line: syntax.Line, Message: "cannot be parsed: " + syntax.Message,
		})
	}
}

type row[T any] struct {
	name string
	def  *T
}

// rows returns a table's enabled rows by order, then by name.
func rows[T interface{ Rank() abi.Row }](table map[string]T) []row[T] {
	var list []row[T]
	for name, def := range table {
		if def.Rank().Enabled {
			list = append(list, row[T]{name, &def})
		}
	}
	sort.Slice(list, func(i, j int) bool {
		a, b := (*list[i].def).Rank().Order, (*list[j].def).Rank().Order
		return a < b || a == b && list[i].name < list[j].name
	})
	return list
}
