package rust

import (
	"cmp"
	"path"
	"strings"

	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

// A module is a file, or an inline module of one.
type module struct {
	file  int
	scope string
}

type resolver struct {
	*resolve.Builder
	// children is keyed by [resolver.key], and uses by the key of the name that each binds.
	children map[string]module
	uses     map[string][]*outline.Import
	parents  []module
	// libraries gives the root file of each crate that others can name, and targets marks all roots.
	libraries resolve.Table
	targets   map[string]bool
	// following holds the keys on the path that is being followed, to end a cycle.
	following map[string]bool
	// steps is what is left for the path that is being followed.
	steps int
}

//go:noinline
func (c *resolver) key(m module, name string) string {
	return c.Files[m.file].Path + " " + outline.Join(m.scope, name)
}

func newResolver(b *resolve.Builder) func(from int) {
	c := &resolver{Builder: b, children: map[string]module{}, uses: map[string][]*outline.Import{},
		parents: make([]module, len(b.Files)), libraries: resolve.Table{},
		targets: map[string]bool{}, following: map[string]bool{}}
	for _, file := range b.Tree.Files {
		if path.Base(file) == "Cargo.toml" {
			c.readManifest(file)
		}
	}
	for i := range c.parents {
		c.parents[i].file = -1
	}
	for i := range b.Files {
		if b.Files[i].Syntax == "rust" {
			c.declare(i)
		}
	}
	return c.resolve
}

func (c *resolver) readManifest(file string) {
	document, folder := c.Document(file), path.Dir(file)
	name := strings.ReplaceAll(cmp.Or(document.Text("lib", "name"), document.Text("package", "name")), "-", "_")
	library := path.Join(folder, cmp.Or(document.Text("lib", "path"), "src/lib.rs"))
	if root := c.First(library); root >= 0 {
		c.libraries.Add(name, resolve.Definition{File: root, Symbol: -1})
	}
	c.targets[library], c.targets[path.Join(folder, "build.rs")] = true, true
	for _, kind := range []string{"bin", "test", "example", "bench"} {
		for _, target := range document.Get(kind).All() {
			c.targets[path.Join(folder, target.Text("path"))] = true
		}
	}
	for _, name := range []string{"src/bin", "tests", "examples", "benches"} {
		c.targets[path.Join(folder, name)] = true
	}
}

func (c *resolver) declare(from int) {
	file := &c.Files[from]
	inline := func(scope string) {
		for ; scope != ""; scope, _ = outline.Split(scope) {
			c.children[c.key(module{from, scope}, "")] = module{from, scope}
		}
	}
	c.EachSymbol(from, func(s *outline.Symbol, _ resolve.Definition) { inline(s.Scope) })
	folder := strings.TrimSuffix(file.Path, ".rs")
	name := path.Base(folder)
	if name == "mod" || name == "lib" || name == "main" || c.targets[file.Path] || c.targets[path.Dir(folder)] {
		folder = path.Dir(folder)
	}
	for i := range file.Outline.Imports {
		imported := &file.Outline.Imports[i]
		inline(imported.Scope)
		in := module{from, imported.Scope}
		key, target := c.key(in, imported.Alias), path.Join(folder, strings.ReplaceAll(imported.Scope, ".", "/"), imported.Path)
		if imported.Form != outline.Child && imported.Form != outline.Relative {
			c.uses[key] = append(c.uses[key], imported)
			continue
		}
		if imported.Form == outline.Relative && imported.Scope == "" {
			target = path.Join(path.Dir(file.Path), imported.Path)
		}
		if to := c.First(target, target+".rs", target+"/mod.rs"); to >= 0 {
			c.children[key], c.parents[to] = module{file: to}, in
			c.AddEdge(from, c.Files[to].Path, imported.Line, true)
		} else {
			c.Unresolved++
		}
	}
}

func (c *resolver) resolve(from int) {
	file := &c.Files[from]
	for _, imported := range file.Outline.Imports {
		if imported.Form == outline.Child || imported.Form == outline.Relative {
			continue
		}
		if !c.record(module{from, imported.Scope}, imported.Path, imported.Line, imported.Weak, imported.Form == outline.Plain) &&
			strings.HasPrefix(imported.Path, "super.") {
			c.Unresolved++
		}
	}
	for _, ref := range file.Outline.Refs {
		c.record(module{from, ref.Scope}, ref.Name, ref.Line, true, true)
	}
}

// record links a file to the last module on a path, and counts the use of the item at its end.
func (c *resolver) record(in module, name string, line int, weak, uses bool) bool {
	c.steps = 200
	last, item, ok := c.follow(in, name)
	if !ok {
		return false
	}
	c.AddEdge(in.file, c.Files[last.file].Path, line, weak)
	if uses {
		c.AddUse(in.file, item...)
	}
	return true
}

// follow walks a path as far as it names modules. It fails for one that leaves the repository.
func (c *resolver) follow(in module, name string) (last module, item []resolve.Definition, ok bool) {
	parts := strings.Split(name, ".")
	last, item, ok = c.start(in, parts[0])
	for i, part := range parts[1:] {
		if !ok || len(item) > 0 {
			break
		}
		if part == "super" {
			last, ok = c.parent(last)
			continue
		}
		next, found, known := c.member(last, part, i == len(parts)-2)
		if item = found; !known || len(item) > 0 {
			break
		}
		last = next
	}
	return last, item, ok
}

func (c *resolver) start(in module, name string) (m module, item []resolve.Definition, ok bool) {
	switch name {
	case "self":
		return in, nil, true
	case "super":
		m, ok = c.parent(in)
		return m, nil, ok
	case "crate":
		root := in.file
		for hops := 0; c.parents[root].file >= 0 && hops < resolve.MaxHops; hops++ {
			root = c.parents[root].file
		}
		return module{file: root}, nil, true
	case "std":
		return m, nil, false
	}
	// A path goes on only from a module: a function of the same name is in another namespace.
	if m, item, ok = c.member(in, name, false); ok && (len(item) == 0 || name < "a") {
		return m, item, true
	}
	library, ok := c.Choose(in.file, c.libraries[name])
	return module{file: library.File}, nil, ok
}

func (c *resolver) parent(m module) (module, bool) {
	if m.scope == "" {
		return c.parents[m.file], c.parents[m.file].file >= 0
	}
	m.scope, _ = outline.Split(m.scope)
	return m, true
}

// member finds a name in a module: a module, or else an item, through any "use" that brings it in.
// At the end of a path, a function that is passed on comes before the module of the same name that defines it.
func (c *resolver) member(in module, name string, ends bool) (m module, item []resolve.Definition, ok bool) {
	if c.steps--; c.steps < 0 {
		return in, nil, false
	}
	key := c.key(in, name)
	if m, ok = c.children[key]; ok && (!ends || len(c.uses[key]) == 0) {
		return m, nil, true
	}
	if item = c.Defined(in.file, outline.Join(in.scope, name)); len(item) > 0 {
		return in, item, true
	}
	if c.following[key] {
		return in, nil, false
	}
	c.following[key] = true
	defer delete(c.following, key)
	if uses := c.uses[key]; len(uses) > 0 {
		outer, leaf := outline.Split(uses[0].Path)
		if outer == "" {
			return c.start(in, leaf)
		}
		if m, item, ok = c.follow(in, outer); ok && len(item) == 0 {
			return c.member(m, leaf, ends)
		}
		return in, nil, false
	}
	for _, glob := range c.uses[c.key(in, "*")] {
		if m, item, ok = c.follow(in, glob.Path); ok && len(item) == 0 {
			if m, item, ok = c.member(m, name, ends); ok {
				return m, item, true
			}
		}
	}
	return in, nil, false
}
