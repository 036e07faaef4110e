package golang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/walk"
)

type resolver struct {
	*resolve.Builder
	// modules gives the path of the module in a folder, and folders the reverse.
	modules map[string]string
	folders map[string][]string
	// names gives the name of the package that can be imported from a folder.
	names    map[string]string
	packages map[packageName]*goPackage
	// located remembers, within the module at home, where each import path leads: "" if outside, "/" if nowhere.
	home    string
	located map[string]string
}

func newResolver(b *resolve.Builder) func(from int) {
	g := &resolver{
		Builder:  b,
		modules:  map[string]string{},
		folders:  map[string][]string{},
		names:    map[string]string{},
		packages: map[packageName]*goPackage{},
	}
	for _, file := range b.Tree.Files {
		if file == "go.mod" || strings.HasSuffix(file, "/go.mod") {
			text, _ := b.Tree.Read(file)
			if name := modfile.ModulePath([]byte(text)); name != "" {
				g.modules[walk.Parent(file)] = name
				g.folders[name] = append(g.folders[name], walk.Parent(file))
			}
		}
	}
	for i := range b.Files {
		file := &b.Files[i]
		if file.Syntax != "go" {
			continue
		}
		folder, name := walk.Parent(file.Path), file.Outline.Package
		if known := g.names[folder]; known == "" || known == "main" || strings.HasSuffix(known, "_test") {
			g.names[folder] = name
		}
		key := packageName{folder, name}
		if g.packages[key] == nil {
			g.packages[key] = new(goPackage)
		}
		set := &g.packages[key].code
		if file.Test {
			set = &g.packages[key].tests
		}
		set.files = append(set.files, i)
	}
	return g.resolve
}

type packageName struct{ folder, name string }

type goPackage struct{ code, tests fileSet }

type fileSet struct {
	files []int
	// symbols is nil until one is looked for.
	symbols map[string]resolve.Definition
}

// find looks in a package, which may be nil, for a top-level symbol that a file can see.
func (g *resolver) find(p *goPackage, name string, from int) (d resolve.Definition, found bool) {
	if p == nil {
		return d, false
	}
	if d, found = g.symbolsOf(&p.code)[name]; !found && g.Files[from].Test {
		d, found = g.symbolsOf(&p.tests)[name]
	}
	return d, found
}

// symbolsOf keeps the first file's definition of a name that is defined once for each platform.
func (g *resolver) symbolsOf(set *fileSet) map[string]resolve.Definition {
	if set.symbols == nil {
		count := 0
		for _, file := range set.files {
			count += len(g.Files[file].Outline.AllSymbols())
		}
		set.symbols = make(map[string]resolve.Definition, count/2) // many are members, or repeat
		for _, file := range slices.Backward(set.files) {
			g.EachSymbol(file, func(s *outline.Symbol, d resolve.Definition) { set.symbols[s.Name] = d })
		}
	}
	return set.symbols
}

// locate finds the folder of an import path. Of several modules with one name, only the file's own counts.
func (g *resolver) locate(home, name string) (folder string, own bool) {
	if name == "." || name == "C" {
		return "", false
	}
	for _, prefix := range append([]string{name}, resolve.Above(name)...) {
		roots := g.folders[prefix]
		if g.modules[home] == prefix {
			roots = []string{home}
		}
		if len(roots) != 1 || roots[0] != home && strings.Contains(roots[0], "testdata/") {
			continue
		}
		rest := name[len(prefix):]
		if folder = path.Join(roots[0], rest); g.names[folder] != "" {
			return folder, true
		}
		own = true
	}
	// Go's own library is imported without the name of its module.
	if std := g.folders["std"]; len(std) == 1 && g.names[path.Join(std[0], name)] != "" {
		return path.Join(std[0], name), true
	}
	return "", own
}

func (g *resolver) resolve(from int) {
	file, home := &g.Files[from], ""
	for _, folder := range resolve.Above(file.Path) {
		if home == "" && g.modules[folder] != "" {
			home = folder
		}
	}
	packages := map[string]*goPackage{"": g.packages[packageName{walk.Parent(file.Path), file.Outline.Package}]}
	if g.located == nil || g.home != home {
		g.home, g.located = home, map[string]string{}
	}
	for _, imported := range file.Outline.Imports {
		folder, known := g.located[imported.Path]
		if !known {
			var own bool
			if folder, own = g.locate(home, imported.Path); folder == "" && own {
				folder = "/"
			}
			g.located[imported.Path] = folder
		}
		if folder == "/" {
			g.Unresolved++
		} else if folder != "" {
			g.AddEdge(from, folder, imported.Line, false)
			if len(file.Outline.Refs) > 0 {
				packages[cmp.Or(imported.Alias, g.names[folder])] = g.packages[packageName{folder, g.names[folder]}]
			}
		}
	}
	for _, ref := range file.Outline.Refs {
		pkg, name := outline.Split(ref.Name)
		d, found := g.find(packages[pkg], name, from)
		if pkg == "" && !found {
			d, found = g.find(packages["."], name, from)
		}
		if found {
			g.AddUse(from, d)
		}
	}
}
