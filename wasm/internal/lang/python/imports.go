package python

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

type resolver struct {
	*resolve.Builder
	// installed gives the folders that offer each top-level package to the whole repository.
	installed map[string][]string
	// roots remembers the results of projectRoots.
	roots map[string][]string
	// offPath gives the folders that would offer each top-level name, if they were on the module path.
	offPath map[string][]string
}

func newResolver(b *resolve.Builder) func(from int) {
	p := &resolver{Builder: b, installed: map[string][]string{}, roots: map[string][]string{}}
	roots := map[string]bool{}
	for _, pkg := range b.Project.Scan.Packages {
		for _, root := range p.projectRoots(pkg.Path) {
			roots[root] = true
		}
	}
	seen := map[string]bool{}
	for i := range b.Files {
		if file := &b.Files[i]; file.Syntax == "python" && !file.Test && !file.Sample {
			folders := resolve.Above(file.Path)
			for at, folder := range folders[:len(folders)-1] {
				if root := folders[at+1]; roots[root] && !roots[folder] && !seen[folder] {
					seen[folder] = true
					p.installed[path.Base(folder)] = append(p.installed[path.Base(folder)], root)
				}
			}
		}
	}
	// Where several projects offer one name, only a namespace package can be meant.
	for name, offering := range p.installed {
		if len(offering) > 1 {
			p.installed[name] = slices.DeleteFunc(offering, func(root string) bool { return p.module(root, name) >= 0 })
		}
	}
	return p.resolve
}

// projectRoots returns the folders that a project in a folder puts on the module path.
func (p *resolver) projectRoots(folder string) []string {
	roots, known := p.roots[folder]
	if !known {
		roots = p.findRoots(folder)
		p.roots[folder] = roots
	}
	return roots
}

func (p *resolver) findRoots(folder string) []string {
	isProject := folder == "."
	for _, name := range p.Tree.Names(folder) {
		switch name {
		case "pyproject.toml", "setup.py", "setup.cfg", "manage.py", "requirements.txt", "Pipfile":
			isProject = isProject || !p.isPackage(folder) || name == "manage.py" && p.isDetected(path.Join(folder, name))
		}
	}
	if !isProject {
		return nil
	}
	roots, tool := []string{folder}, p.Document(path.Join(folder, "pyproject.toml")).Get("tool")
	names := []string{"src", "lib"}
	for _, key := range []string{
		"setuptools.packages.find.where", "setuptools.package-dir.", "pytest.ini_options.pythonpath", "maturin.python-source",
	} {
		names = append(names, tool.Find(key).Strings()...)
	}
	for _, name := range names {
		if root := path.Join(folder, name); p.Tree.HasFolder(root) && !p.isPackage(root) {
			roots = append(roots, root)
		}
	}
	return roots
}

// isDetected reports whether the scan took a file for a package's manifest.
func (p *resolver) isDetected(file string) bool {
	return slices.ContainsFunc(p.Project.Scan.Packages, func(pkg abi.Package) bool { return pkg.Manifest == file })
}

func (p *resolver) isPackage(folder string) bool {
	return p.First(path.Join(folder, "__init__.py")) >= 0
}

// searchPath starts with the folder that holds the file's outermost package, or else the file.
func (p *resolver) searchPath(file string) []string {
	folders := resolve.Above(file)
	roots := []string{folders[0]}
	for at, folder := range folders {
		if p.isPackage(folder) {
			roots[0] = folders[min(at+1, len(folders)-1)]
		} else if found := p.projectRoots(folder); found != nil {
			return append(append(roots, found...), ".")
		}
	}
	return roots
}

func (p *resolver) module(root, dotted string) int {
	target := path.Join(root, strings.ReplaceAll(dotted, ".", "/"))
	if dotted == "" {
		return p.First(path.Join(target, "__init__.py"))
	}
	return p.First(target+"/__init__.py", target+".py")
}

func (p *resolver) resolve(from int) {
	file := &p.Files[from]
	roots := p.searchPath(file.Path)
	for i := range file.Outline.Imports {
		imported := &file.Outline.Imports[i]
		name := strings.TrimLeft(imported.Path, ".")
		if dots := len(imported.Path) - len(name); dots > 0 {
			if !p.importFrom(from, imported, path.Join(file.Path, strings.Repeat("../", dots)), name) {
				p.Unresolved++
			}
			continue
		}
		head, _, _ := strings.Cut(name, ".")
		if !p.search(from, imported, roots, head) && !p.search(from, imported, p.installed[head], head) {
			p.noteGap(from, imported, head)
		}
	}
}

// noteGap looks for a module that a change to the module path, at run time, could make an import find.
// It must define a name that the file uses, so that one which is only named after a library does not count.
func (p *resolver) noteGap(from int, imported *outline.Import, head string) {
	for _, root := range p.foldersOffering(head) {
		to := p.module(root, imported.Path)
		if to < 0 || to == from {
			continue
		}
		isImported := func(name outline.Binding) bool {
			return len(p.Defined(to, name.Name)) > 0 || p.module(root, outline.Join(imported.Path, name.Name)) >= 0
		}
		isUsed := func(ref outline.Ref) bool {
			name, inModule := strings.CutPrefix(ref.Name, imported.Alias+".")
			name, _, _ = strings.Cut(name, ".")
			return inModule && len(p.Defined(to, name)) > 0
		}
		if slices.ContainsFunc(imported.Names, isImported) || slices.ContainsFunc(p.Files[from].Outline.Refs, isUsed) {
			p.AddGap(from, imported.Path, []string{strings.TrimSuffix(p.Files[to].Path, "/__init__.py")})
		}
	}
}

func (p *resolver) foldersOffering(name string) []string {
	if p.offPath == nil {
		p.offPath = map[string][]string{}
		for i := range p.Files {
			module, isModule := strings.CutSuffix(p.Files[i].Path, ".py")
			module = strings.TrimSuffix(module, "/__init__")
			if folder := path.Dir(module); isModule && !p.isPackage(folder) {
				p.offPath[path.Base(module)] = append(p.offPath[path.Base(module)], folder)
			}
		}
	}
	return p.offPath[name]
}

// search links an absolute import to the first root that has it. It reports whether one has its top package.
func (p *resolver) search(from int, imported *outline.Import, roots []string, head string) bool {
	for _, root := range roots {
		top := p.module(root, head)
		if top == from && !strings.HasSuffix(p.Files[from].Path, "__init__.py") {
			continue // a script that is named after a library
		}
		if p.importFrom(from, imported, root, imported.Path) {
			return true
		}
		if top >= 0 {
			p.Unresolved++
			return true
		}
	}
	return false
}

// importFrom links a module, or the submodules that the import names. It reports whether any exist.
func (p *resolver) importFrom(from int, imported *outline.Import, root, name string) bool {
	var symbols []outline.Binding
	for _, binding := range imported.Names {
		if to := p.module(root, outline.Join(name, binding.Name)); to >= 0 {
			p.AddLink(from, imported, resolve.Link{To: to, Alias: binding.As})
		} else {
			symbols = append(symbols, binding)
		}
	}
	to := p.module(root, name)
	if to >= 0 && (len(symbols) > 0 || len(imported.Names) == 0) {
		p.AddLink(from, imported, resolve.Link{
			To:       to,
			Alias:    imported.Alias,
			Names:    symbols,
			PassesOn: len(symbols) > 0 && strings.HasSuffix(p.Files[from].Path, "__init__.py"),
		})
	}
	return to >= 0 || len(symbols) < len(imported.Names)
}
