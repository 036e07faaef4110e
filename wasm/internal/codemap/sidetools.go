package codemap

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/module"
	"example.com/runner/wasm/internal/prose"
	"example.com/runner/wasm/internal/walk"
)

// isNamedAsProgram tells a product's main file from a script that can also be run, such as fuzz.py.
func (m *mapper) isNamedAsProgram(file string) bool {
	name := prose.Letters(stem(file))
	isNamesake := slices.ContainsFunc(m.project.Scan.Packages, func(pkg abi.Package) bool {
		return prose.Letters(module.ShortName(pkg)) == name
	})
	folder := path.Base(walk.Parent(file))
	return isNamesake || isNamed(m.rules.ProgramNames, name) || isNamed(m.rules.ProgramNames, folder+"/")
}

// isSide reports whether a folder is, or lies in, one of tools for the project's developers.
func (m *mapper) isSide(folder string) bool {
	return slices.ContainsFunc(strings.Split(folder, "/"), func(name string) bool { return isNamed(m.rules.SideFolders, name) })
}

// markMinor marks the programs that run little, beside a larger one or in a large tree.
func (m *mapper) markMinor() {
	largest, languages := map[string]*program{}, tally{}
	for i := range m.files {
		if file := &m.files[i]; !file.Test && !file.Sample {
			languages[file.Language]++
		}
	}
	for i := range m.programs {
		p := &m.programs[i]
		home := m.packageFolder(p.path)
		switch main := largest[home]; {
		case p.side || m.runsLittle(p, len(largest) == 0, languages):
			p.side = true
		case main == nil:
			largest[home] = p
		case !p.declared:
			p.side = main.declared || p.size*2 < main.size
		default:
			p.side = p.order == main.order && (p.reach*2 < main.reach || main.scripted || main.reach == p.reach)
		}
	}
}

// runsLittle weighs a program against the whole tree. The first, and one that a framework starts, is spared
// if it is in a main language, since it may load the code without importing it.
func (m *mapper) runsLittle(p *program, first bool, languages tally) bool {
	const largeTree, smallShare = 50, 5
	code, own := languages.sum(), languages[p.language]
	inMainLanguage := own*smallShare >= code
	switch {
	case p.order < usualOrder:
		return false
	case p.order > usualOrder: // such as a browser's, which counts only where it is most of the project
		isMost := m.codeAround(p.path)*3 >= 2*code
		return !first || !isMost
	case code < largeTree, inMainLanguage && (first || p.declared):
		return false
	case !first && !p.declared && m.isInLibrary(p.path):
		return true
	}
	littleOfItsLanguage := p.size*smallShare < cmp.Or(own, code)
	littleOfTheTree := p.size*2*smallShare < code
	return littleOfItsLanguage || littleOfTheTree && !first
}

// isInLibrary reports whether other modules import a file's module. A program there is usually a tool for that library.
func (m *mapper) isInLibrary(file string) bool {
	u := m.unitOf(file)
	return u != nil && len(u.importers) > 0
}
