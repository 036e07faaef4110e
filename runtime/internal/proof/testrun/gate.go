package testrun

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/wasm/abi"
)

const (
	testKind    = "test"
	runnerTrait = "runner"
)

// Kinds are the usual gates. A policy may declare more.
var Kinds = []string{testKind, "lint", "typecheck", "build"}

// Command is a shell line. It is stored in plans.
type Command struct {
	// Kind is test, lint, typecheck, build, a check of CI such as format, or the name of a team's own command.
	Kind string `json:"kind"`
	Run  string `json:"run"`
	// Dir is the folder to run it in, from the workspace's root, which is ".".
	Dir string `json:"dir"`
	// Runner names the row of the rules that can read its output, or is empty.
	Runner string `json:"runner"`
	// Expect is a grep pattern, with no quotes or backslashes, that the output of a pass holds; or empty.
	Expect string `json:"expect"`
	// Tests are the test files that it is narrowed to. With none, it runs the whole package.
	Tests []string `json:"tests"`
}

// Gate returns the command of a kind for the package that holds the file or, with no file, for the
// whole project. Its Run is empty if the repository has none.
func Gate(scan *abi.Scan, rules *Rules, kind, file string) Command {
	return rules.gate(rules.owner(scan, kind, file), kind)
}

// FromCI says whether a command is a gate only because the project's CI runs it.
func FromCI(scan *abi.Scan, command Command) bool {
	return slices.ContainsFunc(scan.Packages, func(p abi.Package) bool {
		found := p.Commands[command.Kind]
		return found.FromCI && found.Run == command.Run
	})
}

func (r *Rules) gate(p *abi.Package, kind string) Command {
	if p == nil {
		return Command{Kind: kind, Dir: ".", Tests: []string{}}
	}
	found := p.Commands[kind]
	gate := Command{Kind: kind, Run: found.Run, Dir: cmp.Or(found.Dir, p.Path), Tests: []string{}}
	if kind != testKind {
		return gate
	}
	// A script that does more than call the runner may print anything.
	name := p.Traits[runnerTrait]
	if s := r.read(found, r.Runners[name]); s.calls > 0 && !s.others {
		gate.Runner = name
		if !s.wrapped {
			gate.Expect = r.Runners[name].Expect
		}
	}
	return gate
}

// owner returns the nearest package around the file that has a command of the kind, or nil. Code
// belongs to its own ecosystem, or to a package that stands for no language, such as a Makefile's.
// A team's own command is for all that lies in its folder.
func (r *Rules) owner(scan *abi.Scan, kind, file string) *abi.Package {
	var nearest, first *abi.Package
	code := r.IsCode(file)
	for i := range scan.Packages {
		p := &scan.Packages[i]
		extensions, known := r.Sources[p.Ecosystem]
		command := p.Commands[kind]
		detected := slices.Contains(Kinds, kind) || command.FromCI
		if command.Run == "" || code && known && detected && !slices.Contains(extensions, extension(file)) {
			continue
		}
		// With no file, only the first package or one around it can speak for the project.
		if _, holds := paths.Within(p.Path, cmp.Or(file, scan.Packages[0].Path)); holds && (nearest == nil || depth(p.Path) > depth(nearest.Path)) {
			nearest = p
		}
		if !command.FromCI {
			first = cmp.Or(first, p)
		}
	}
	if nearest == nil && !code {
		return first
	}
	return nearest
}

// IsCode says whether a file has the extension of some ecosystem's code.
func (r *Rules) IsCode(file string) bool { return r.EcosystemOf(file) != "" }

// EcosystemOf returns the ecosystem whose code has a file's extension, or "". Of several, it is the last by name.
func (r *Rules) EcosystemOf(file string) string {
	found := ""
	for ecosystem, extensions := range r.Sources {
		if slices.Contains(extensions, extension(file)) {
			found = max(found, ecosystem)
		}
	}
	return found
}

func extension(file string) string { return strings.ToLower(path.Ext(file)) }

func depth(folder string) int {
	if folder == "." {
		return 0
	}
	return 1 + strings.Count(folder, "/")
}
