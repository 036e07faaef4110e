package policy

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"

	"example.com/runner/runtime/internal/base/fault"
)

const extendsForm = `write it at the top level as a plain list, such as extends: ["policy/org.cue"]`

// parent is one entry of a file's extends.
type parent struct{ name, place string }

// takeExtends removes extends from a file, since each file has a list of its own, and returns its entries.
func takeExtends(syntax *ast.File) (parents []parent, err error) {
	var rest []ast.Decl
	for _, decl := range syntax.Decls {
		field, ok := decl.(*ast.Field)
		if ok {
			name, _, _ := ast.LabelName(field.Label)
			ok = name == "extends"
		}
		if !ok {
			rest = append(rest, decl)
			continue
		}
		list, ok := field.Value.(*ast.ListLit)
		if !ok {
			return nil, fault.Usage("%s: extends: %s", place(field.Pos()), extendsForm)
		}
		for _, element := range list.Elts {
			entry, err := parentOf(element)
			if err != nil {
				return nil, err
			}
			parents = append(parents, entry)
		}
	}
	syntax.Decls = rest
	return parents, nil
}

func parentOf(element ast.Expr) (parent, error) {
	at := place(element.Pos())
	var quoted string
	if value, ok := element.(*ast.BasicLit); ok {
		quoted = value.Value
	}
	given, err := literal.Unquote(quoted)
	if err != nil {
		return parent{}, fault.Usage("%s: extends: %s", at, extendsForm)
	}
	name := path.Clean(given)
	if !fs.ValidPath(name) || !strings.EqualFold(path.Ext(name), ".cue") {
		return parent{}, fault.Usage("%s: extends: %q is no .cue file within the repository; give its path from the root", at, given)
	}
	return parent{name, at}, nil
}

// Extend puts before each file those that it extends, each once. read gives nil for a file that is absent.
func Extend(files []File, read func(name string) ([]byte, error)) ([]File, error) {
	var layers []File
	var visit func(file File, trail []string) error
	visit = func(file File, trail []string) error {
		if slices.ContainsFunc(layers, file.equals) {
			return nil
		}
		trail = append(trail, file.Name)
		_, parents, _ := parse(file) // Load explains a mistake
		for _, p := range parents {
			if start := slices.Index(trail, p.name); start >= 0 {
				loop := strings.Join(trail[start:], " → ")
				return fault.Usage("%s: extends: the files extend each other: %s → %s; remove one link", p.place, loop, p.name)
			}
			data, err := read(p.name)
			if err != nil {
				return fault.Usage("%s: extends: %v", p.place, err)
			}
			if data == nil {
				return fault.Usage("%s: extends: there is no %q; give its path from the repository's root or, "+
					"if it is in a submodule, run `git submodule update --init`", p.place, p.name)
			}
			if err := visit(File{Name: p.name, Data: data, Extended: true}, trail); err != nil {
				return err
			}
		}
		layers = append(layers, file)
		return nil
	}
	for _, file := range files {
		if err := visit(file, nil); err != nil {
			return nil, err
		}
	}
	return layers, nil
}

func (f File) equals(other File) bool {
	return f.Name == other.Name && slices.Equal(f.Data, other.Data)
}
