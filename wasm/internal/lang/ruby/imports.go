package ruby

import (
	"path"
	"strings"

	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/resolve"
)

type resolver struct {
	*resolve.Builder
	constants resolve.Table
	// features gives the files that each argument of require may load.
	features resolve.Table
}

// A repository that reopens one of Ruby's own classes does not define it.
const rubyCore = " Object BasicObject Kernel Module Class String Symbol Array Hash Integer Float Numeric Range Regexp Time Date File IO Dir " +
	"Set Struct Proc Thread Exception StandardError NilClass TrueClass FalseClass Enumerable Comparable "

// isPatch reports whether a file lies where Rails applications reopen their libraries' classes.
func isPatch(file string) bool {
	return strings.Contains("/"+file, "/config/initializers/") || strings.Contains(file, "/core_ext/")
}

func newResolver(b *resolve.Builder) func(from int) {
	r := &resolver{b, resolve.Table{}, resolve.Table{}}
	for i := range b.Files {
		file := &b.Files[i]
		if file.Syntax != "ruby" {
			continue
		}
		b.EachSymbol(i, func(s *outline.Symbol, d resolve.Definition) {
			name := outline.Join(s.Scope, s.Name)
			if s.Kind != "function" && !strings.Contains(rubyCore, " "+name+" ") && !isPatch(file.Path) {
				r.constants.Add(name, d)
			}
		})
		for _, folder := range resolve.Above(file.Path) {
			if name := path.Base(folder); name == "lib" || name == "test" || name == "spec" {
				r.features.Add(strings.TrimSuffix(file.Path[len(folder)+1:], ".rb"), resolve.Definition{File: i, Symbol: -1})
			}
		}
	}
	// Many files open a namespace, and patches reopen a library's class: the definition is the one
	// that an autoloader would find, or else the only one outside such a patch.
	for name, all := range r.constants {
		var kept []resolve.Definition
		for _, d := range all {
			if file := &b.Files[d.File]; resolve.NamedAfter(file.Path, file.Outline.Symbols[d.Symbol].Name) {
				kept = append(kept, d)
			}
		}
		file := &b.Files[all[0].File]
		if kept == nil && len(all) == 1 && (strings.Contains(name, ".") || file.Outline.Symbols[all[0].Symbol].Kind != "module") {
			kept = all
		}
		r.constants[name] = kept
	}
	return r.resolve
}

func (r *resolver) resolve(from int) {
	file := &r.Files[from]
	for _, imported := range file.Outline.Imports {
		name := strings.TrimSuffix(imported.Path, ".rb")
		if imported.Form == outline.Relative {
			if target := path.Join(path.Dir(file.Path), name) + ".rb"; r.Tree.Has(target) {
				r.AddEdge(from, target, imported.Line, imported.Weak)
			} else {
				r.Unresolved++
			}
		} else if d, ok := r.Choose(from, r.features[name]); ok {
			r.AddEdge(from, r.Files[d.File].Path, imported.Line, imported.Weak)
		}
	}
	for _, ref := range file.Outline.Refs {
		if d, ok := r.Choose(from, r.lookup(ref)); ok {
			r.Refer(from, d, ref.Line, true)
		}
	}
}

// lookup finds the first part of a constant in the scopes around it, and then as much of the rest as is known.
func (r *resolver) lookup(ref outline.Ref) []resolve.Definition {
	name, absolute := strings.CutPrefix(ref.Name, ".")
	head, _, _ := strings.Cut(name, ".")
	scope := ref.Scope
	for ; scope != ""; scope, _ = outline.Split(scope) {
		if _, known := r.constants[scope+"."+head]; known && !absolute {
			break
		}
	}
	for name = outline.Join(scope, name); len(name) > len(scope); name, _ = outline.Split(name) {
		if found, known := r.constants[name]; known {
			return found
		}
	}
	return nil
}
