package detect

import (
	"path"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
)

// findSetup returns nil if there is nothing to say.
func (s *scanner) findSetup() *abi.Setup {
	if s.tables.Setup == nil {
		return nil
	}
	found := &abi.Setup{Steps: []abi.SetupStep{}, Needs: []abi.Need{}, Contributing: s.contributionRules()}
	var installing, preparing stepList
	installs := rows(s.tables.Setup.Installs)
	for _, p := range s.packages {
		if p.workspace != nil || len(p.manifests) == 0 {
			continue
		}
		served := p.withMembers()
		var manifests []string
		for _, member := range served {
			manifests = append(manifests, member.manifest)
		}
		job := s.testJob(served)
		steps, needs := s.install(p, job, installs)
		for i := range steps {
			steps[i].Database = s.databaseCall(s.reachedByInstall(served, steps[i]))
		}
		before, asked := s.beforeTests(p, job)
		installing.add(steps, manifests)
		preparing.add(before, manifests)
		for _, need := range append(needs, asked...) {
			need.Manifests = manifests
			found.Needs = append(found.Needs, need)
		}
	}
	found.Steps, found.Needs = append(append(found.Steps, installing.steps...), preparing.steps...),
		append(found.Needs, s.composeServices()...)
	if len(found.Steps)+len(found.Needs)+len(found.Contributing) == 0 {
		return nil
	}
	return found
}

// stepList keeps once a step that several packages share.
type stepList struct {
	steps []abi.SetupStep
	index map[[2]string]int
}

func (l *stepList) add(steps []abi.SetupStep, manifests []string) {
	if l.index == nil {
		l.index = map[[2]string]int{}
	}
	for _, step := range steps {
		key := [2]string{step.Dir, step.Run}
		at, known := l.index[key]
		if !known {
			at = len(l.steps)
			l.index[key], l.steps = at, append(l.steps, step)
		}
		l.steps[at].Manifests = append(l.steps[at].Manifests, manifests...)
	}
}

func (p *pkg) withMembers() []*pkg {
	all := []*pkg{p}
	for _, member := range p.members {
		all = append(all, member.withMembers()...)
	}
	return all
}

// toolNeeds returns a need for each version of a tool that the package's manifests ask for, or one for any version.
func (s *scanner) toolNeeds(p *pkg, tool string, seen evidence) []abi.Need {
	needs := s.lowestVersion(p, tool)
	for _, key := range s.tables.Setup.Tools[tool].Keys {
		for _, m := range p.manifests {
			node := m.Document.Find(key)
			version, _, _ := strings.Cut(strings.TrimPrefix(node.Text(), tool+"@"), "+")
			if version != "" && !strings.Contains(version, "@") {
				needs = append(needs, abi.Need{
					Kind:     abi.NeedTool,
					Name:     tool,
					Version:  version,
					Evidence: evidence{file: m.Path, line: node.Line}.String(),
				})
			}
		}
	}
	if needs == nil {
		return []abi.Need{{Kind: abi.NeedTool, Name: tool, Evidence: seen.String()}}
	}
	return needs
}

// lowestVersion returns the need that the nearest of a tool's own files states, if there is one.
func (s *scanner) lowestVersion(p *pkg, tool string) []abi.Need {
	keys := s.tables.Setup.Tools[tool].AtLeast
	for f := p.folder; f != nil; f = f.parent {
		for _, name := range s.tree.Names(f.path) {
			if keys[name] == "" {
				continue
			}
			file := path.Join(f.path, name)
			text, _ := s.tree.Read(file)            // an unreadable file is listed as skipped
			document, _ := manifest.ParseJSON(text) // a broken one names no version
			if node := document.Find(keys[name]); node.Text() != "" {
				seen := evidence{file: file, line: node.Line}
				return []abi.Need{{Kind: abi.NeedTool, Name: tool, Version: ">=" + node.Value, Evidence: seen.String()}}
			}
		}
	}
	return nil
}

func (s *scanner) contributionRules() []abi.ContributionRule {
	rules := []abi.ContributionRule{}
	root := &pkg{folder: s.folder("."), manifests: []*manifest.Manifest{{}}}
	for _, sign := range rows(s.tables.Setup.Contributing) {
		for _, p := range append([]*pkg{root}, s.packages...) {
			if len(p.manifests) == 0 || p.workspace != nil {
				continue
			}
			if seen, ok := s.anySignal(p, sign.def.When); ok {
				_, demanded := s.anySignal(root, sign.def.Demanded)
				rules = append(rules, abi.ContributionRule{
					Name: sign.name, Text: sign.def.Text, Evidence: seen.String(), Demanded: demanded,
				})
				break
			}
		}
	}
	return rules
}
