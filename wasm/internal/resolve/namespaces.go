package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/runner/wasm/internal/outline"
)

// Namespaces describes a language in which a file declares the full names of what it holds.
// Going by those names covers every layout of source folders.
type Namespaces struct {
	// Syntaxes can see each other's names.
	Syntaxes []string
	// Hidden, if set, reports whether other files cannot see a symbol.
	Hidden func(*File, *outline.Symbol) bool
	// SeesOuter is set where code sees the names of the namespaces around its own.
	SeesOuter bool
	// ExactNames is set where a longer name is never a member of a shorter one.
	ExactNames bool
	// RelativeImports is set where an import may start from any name in sight, unless it starts with ".".
	RelativeImports bool
	// Built are the last parts of names that a build makes, whose import is not unresolved.
	Built []string
	// Include resolves an import of the form [outline.Relative], where the language has one.
	Include func(b *Builder, from int, imported outline.Import)
}

type namespaces struct {
	*Builder
	Namespaces
	symbols Table
	// declared marks the namespaces that hold something, and global holds the project-wide imports by project.
	declared map[string]bool
	global   map[string][]string
}

// Resolver indexes the names, and returns the function that resolves one file's imports.
func (rules Namespaces) Resolver(b *Builder) func(from int) {
	n := &namespaces{b, rules, Table{}, map[string]bool{}, map[string][]string{}}
	for i := range b.Files {
		file := &b.Files[i]
		if !slices.Contains(rules.Syntaxes, file.Syntax) {
			continue
		}
		b.EachSymbol(i, func(s *outline.Symbol, d Definition) {
			namespace := cmp.Or(s.Scope, file.Outline.Package)
			n.declared[namespace] = namespace != ""
			if rules.Hidden == nil || !rules.Hidden(file, s) {
				n.symbols.Add(outline.Join(namespace, s.Name), d)
			}
		})
		for _, imported := range file.Outline.Imports {
			if imported.Form == outline.Global && imported.Alias == "*" {
				n.global[n.ProjectOf(i)] = append(n.global[n.ProjectOf(i)], imported.Path)
			}
		}
	}
	return n.resolve
}

// lookup finds a full name or, for a member or inner type, the type around it, which must be longer than minLength.
func (n *namespaces) lookup(name string, minLength int) []Definition {
	for ; len(name) > minLength; name, _ = outline.Split(name) {
		if found := n.symbols[name]; found != nil {
			return found
		}
	}
	return nil
}

func (n *namespaces) resolve(from int) {
	file := &n.Files[from]
	aliases, open := map[string]string{}, []string{file.Outline.Package}
	for outer := file.Outline.Package; n.SeesOuter && outer != ""; {
		outer, _ = outline.Split(outer)
		open = append(open, outer)
	}
	open = append(open, n.global[n.ProjectOf(from)]...)
	for _, imported := range file.Outline.Imports {
		if imported.Form == outline.Relative {
			n.Include(n.Builder, from, imported)
			continue
		}
		if n.RelativeImports {
			imported.Path = n.absolute(imported.Path, aliases, open)
		}
		aliases[imported.Alias] = imported.Path
		if imported.Alias == "*" && n.declared[imported.Path] {
			if !slices.Contains(open, imported.Path) {
				open = append(open, imported.Path)
			}
			continue
		}
		minLength := 0
		outer, last := outline.Split(imported.Path)
		if n.ExactNames {
			minLength = len(outer)
		}
		if d, ok := n.Choose(from, n.lookup(imported.Path, minLength)); ok {
			n.Refer(from, d, imported.Line, false)
		} else if n.declared[outer] && !n.declared[imported.Path] && imported.Alias != "*" {
			if !slices.Contains(n.Built, last) {
				n.Unresolved++
			}
		}
	}
	for _, ref := range file.Outline.Refs {
		d, ok := n.Choose(from, n.named(ref.Name, aliases, open))
		// A function may share its name with a type of the language's own.
		if ok && n.Files[d.File].Outline.Symbols[d.Symbol].Kind != "function" {
			n.Refer(from, d, ref.Line, n.Files[d.File].Outline.Package == file.Outline.Package)
		}
	}
}

// absolute returns the full name of what an import names.
func (n *namespaces) absolute(name string, aliases map[string]string, open []string) string {
	head, rest, _ := strings.Cut(name, ".")
	if full, imported := aliases[head]; head == "" {
		return rest
	} else if imported {
		return outline.Join(full, rest)
	}
	for _, namespace := range open {
		full := outline.Join(namespace, name)
		if namespace != "" && (n.declared[full] || n.lookup(full, len(namespace)) != nil) {
			return full
		}
	}
	return name
}

// named finds what a name in the code stands for.
func (n *namespaces) named(name string, aliases map[string]string, open []string) []Definition {
	head, rest, _ := strings.Cut(name, ".")
	switch full, imported := aliases[head]; {
	case imported || head == "":
		return n.symbols[outline.Join(full, rest)]
	case n.ExactNames:
		return n.symbols[outline.Join(open[0], name)]
	}
	for _, namespace := range open {
		if found := n.lookup(outline.Join(namespace, name), len(namespace)); found != nil && (head < "a" || namespace == "") {
			return found
		}
	}
	return n.lookup(name, len(head))
}
