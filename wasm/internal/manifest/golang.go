package manifest

import (
	"errors"
	"path"

	"golang.org/x/mod/modfile"
)

func readGoMod(m *Manifest, text string) error {
	file, err := modfile.Parse(m.Path, []byte(text), nil)
	if err != nil {
		// The lax parser passes directives from a newer Go, but it drops "replace".
		if file, err = modfile.ParseLax(m.Path, []byte(text), nil); err != nil {
			return goSyntaxError(err)
		}
	}
	if file.Module == nil {
		return &SyntaxError{1, "no module directive"}
	}
	m.Name = file.Module.Mod.Path
	for _, required := range file.Require {
		if !required.Indirect {
			m.Dependencies = append(m.Dependencies, Dependency{
				Name: required.Mod.Path, Version: required.Mod.Version, Line: required.Syntax.Start.Line,
			})
		}
	}
	m.addReplacements(file.Replace)
	return nil
}

func readGoWork(m *Manifest, text string) error {
	file, err := modfile.ParseWork(m.Path, []byte(text), nil)
	if err != nil {
		return goSyntaxError(err)
	}
	for _, use := range file.Use {
		m.Members = append(m.Members, path.Clean(use.Path))
	}
	m.addReplacements(file.Replace)
	return nil
}

func (m *Manifest) addReplacements(replacements []*modfile.Replace) {
	for _, replacement := range replacements {
		if modfile.IsDirectoryPath(replacement.New.Path) {
			m.locate(replacement.Old.Path, replacement.New.Path, replacement.Syntax.Start.Line)
		}
	}
}

func goSyntaxError(err error) error {
	var list modfile.ErrorList
	if errors.As(err, &list) && len(list) > 0 {
		return &SyntaxError{list[0].Pos.Line, list[0].Err.Error()}
	}
	return &SyntaxError{1, err.Error()}
}
