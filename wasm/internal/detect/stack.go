package detect

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
)

const unknownBuildSystem = "Unknown"

// chooseTool settles a package's tool, and before it that of its workspace.
func (s *scanner) chooseTool(p *pkg) {
	if p.tool.def != nil {
		return
	}
	if p.workspace != nil {
		s.chooseTool(p.workspace)
	}
	tools := slices.DeleteFunc(rows(p.ecosystem.def.Tools), func(tool row[abi.Tool]) bool { return p.manifestOf(tool.def) == "" })
	declared := func(tool row[abi.Tool]) bool { _, ok := s.anySignal(p, tool.def.Declared); return ok }
	locked := func(tool row[abi.Tool]) bool { return s.lockFile(p, tool.def) != "" }
	lockedAndInCI := func(tool row[abi.Tool]) bool {
		return locked(tool) && slices.ContainsFunc(s.ci[p.folder.path], func(c ciCommand) bool {
			return slices.Index(c.words, tool.name) == 0
		})
	}
	inherited := func(tool row[abi.Tool]) bool { return p.workspace != nil && p.workspace.tool.name == tool.name }
	signalled := func(tool row[abi.Tool]) bool { _, ok := s.anySignal(p, tool.def.When); return ok }
	byDefault := func(tool row[abi.Tool]) bool { return tool.def.Default }

	p.tool = row[abi.Tool]{p.ecosystem.name, &abi.Tool{}}
	for _, reason := range []func(row[abi.Tool]) bool{declared, lockedAndInCI, locked, inherited, signalled, byDefault} {
		if at := slices.IndexFunc(tools, reason); at >= 0 {
			p.tool = tools[at]
			break
		}
	}
	p.manifest, p.exec = p.manifestOf(p.tool.def), p.expand(p.tool.def.Exec, evidence{}, nil)
	if p.tool.def.Wrapper != "" {
		p.exec = cmp.Or(s.findWrapper(p.outermost().folder, p.tool.def.Wrapper), p.exec)
	}
	for _, other := range tools {
		if lock := s.lockFile(p, other.def); lock != "" && other.name != p.tool.name {
			s.warnings = append(s.warnings, abi.Warning{Path: lock, Message: fmt.Sprintf(
				"is %s's lock file, but this package uses %s; delete it if it is left over", other.name, p.tool.name)})
		}
	}
}

// findWrapper returns the way to call the nearest wrapper script at or above a folder, or "".
func (s *scanner) findWrapper(f *folder, name string) string {
	for up := ""; f != nil; f, up = f.parent, up+"../" {
		if s.tree.Has(path.Join(f.path, name)) {
			return cmp.Or(up, "./") + name
		}
	}
	return ""
}

// manifestOf returns the file that the tool would go by, or "" if the package has none.
func (p *pkg) manifestOf(tool *abi.Tool) string {
	for _, m := range p.manifests {
		if len(tool.Manifests) == 0 || glob.Any(tool.Manifests, relative(p.folder.path, m.Path)) {
			return m.Path
		}
	}
	return ""
}

func (s *scanner) lockFile(p *pkg, tool *abi.Tool) string {
	for _, name := range tool.Locks {
		if file := path.Join(p.folder.path, name); s.tree.Has(file) {
			return file
		}
	}
	return ""
}

func (p *pkg) buildSystem() string {
	if p.manifest == "" {
		return unknownBuildSystem
	}
	return cmp.Or(p.tool.def.Label, p.tool.name) + " (" + p.shownManifest() + ")"
}

// shownManifest is the manifest's path from the package's folder or, if it lies in a bundle, the bundle's.
func (p *pkg) shownManifest() string {
	name := relative(p.folder.path, p.manifest)
	if outer, _, nested := strings.Cut(name, "/"); nested && path.Ext(outer) != "" {
		return outer
	}
	return name
}

func (s *scanner) findFrameworks(p *pkg, frameworks []row[abi.Framework]) {
	p.frameworks, p.declarations = []string{}, map[string]Declaration{}
	for _, framework := range frameworks {
		if s.uses(p, framework.def) {
			p.frameworks = append(p.frameworks, framework.name)
			p.leads = p.leads || framework.def.Leads
			for _, name := range slices.Backward(framework.def.Deps) {
				if found, ok := p.findDependency(name, true); ok {
					p.declarations[framework.name] = Declaration{found.file, found.line}
				}
			}
		}
	}
}

func (s *scanner) uses(p *pkg, framework *abi.Framework) bool {
	if framework.Ecosystem != "" && framework.Ecosystem != p.ecosystem.name {
		return false
	}
	for _, name := range framework.Deps {
		if _, ok := p.findDependency(name, false); ok {
			return true
		}
	}
	for _, pattern := range framework.Files {
		if len(s.matching(p.folder.path, pattern)) > 0 {
			return true
		}
	}
	_, ok := s.anySignal(p, framework.When)
	return ok
}

// relative returns the way from a folder to a path; both start at the root.
func relative(from, to string) string {
	up := ""
	for ; from != "." && from != to && !strings.HasPrefix(to, from+"/"); from = path.Dir(from) {
		up += "../"
	}
	if from == to {
		return path.Clean(up)
	}
	return path.Clean(up + strings.TrimPrefix(to, from+"/"))
}
