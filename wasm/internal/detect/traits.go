package detect

import (
	"strings"

	"example.com/runner/wasm/abi"
)

// testKind is the kind of command whose steps are reported, and tell the test runner.
const testKind = "test"

func (s *scanner) findTraits() {
	for _, p := range s.packages {
		p.traits = map[string]string{}
	}
	for name, table := range s.tables.Traits {
		values := rows(table)
		for _, p := range s.packages {
			if value := s.traitOf(p, values); value != "" {
				p.traits[name] = value
			}
		}
	}
}

// traitOf believes what the test command runs before what the package merely has.
func (s *scanner) traitOf(p *pkg, values []row[abi.Trait]) string {
	for _, value := range values {
		if p.mayHave(value.def) && p.testsWith(value.def.Runs) {
			return value.name
		}
	}
	var shown []string
	for _, value := range values {
		if !p.mayHave(value.def) || len(shown) > 0 && !value.def.Additive {
			continue
		}
		seen, ok := s.anySignal(p, value.def.When)
		for i := 0; !ok && i < len(value.def.Deps); i++ {
			seen, ok = p.findDependency(value.def.Deps[i], !value.def.Additive)
		}
		switch {
		case !ok:
		case value.def.Path:
			return seen.file
		case value.def.Additive:
			shown = append(shown, value.name)
		default:
			return value.name
		}
	}
	return strings.Join(shown, ", ")
}

func (p *pkg) mayHave(trait *abi.Trait) bool {
	// The policy can make a package that has no manifest to look into.
	return len(p.manifests) > 0 && (trait.Ecosystem == "" || trait.Ecosystem == p.ecosystem.name)
}

func (p *pkg) testsWith(patterns []string) bool {
	test := p.commands[testKind]
	for _, pattern := range patterns {
		lines := test.Steps
		if len(lines) == 0 {
			lines = []string{test.Run}
		}
		for _, line := range lines {
			for _, command := range splitScript(line) {
				if _, runs := command.words.after(pattern); runs {
					return true
				}
			}
		}
	}
	return false
}
