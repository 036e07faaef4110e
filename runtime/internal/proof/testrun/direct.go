package testrun

import (
	"cmp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
	"example.com/runner/wasm/abi"
)

// Direct returns a command that calls the runner of the first file's package itself, whatever the
// project's script does, on those of the files that it can take. Its Run is empty if there is none.
func Direct(scan *abi.Scan, rules *Rules, files []string) Command {
	none := rules.gate(nil, testKind)
	if len(files) == 0 {
		return none
	}
	p := rules.runnerOwner(scan, files[0])
	if p == nil {
		return none
	}
	name := p.Traits[runnerTrait]
	runner := rules.Runners[name]
	if runner.Direct == "" || strings.Contains(runner.Direct, "{name}") && (p.Name == "" || p.Name[0] == '-') {
		return none
	}
	command := Command{Kind: testKind, Dir: cmp.Or(p.Commands[testKind].Dir, p.Path)}
	var chosen []selection
	for _, file := range files {
		next, ok := runner.selection(p, command.Dir, file, false)
		if !ok || rules.runnerOwner(scan, file) != p {
			continue
		}
		command.Tests = append(command.Tests, file)
		if !slices.ContainsFunc(chosen, next.equal) {
			chosen = append(chosen, next)
		}
	}
	if len(chosen) == 0 {
		return none
	}
	folder, _ := paths.Within(command.Dir, p.Path)
	folder = quote(asPath(cmp.Or(folder, ".")))
	start := strings.NewReplacer("{exec}", p.Exec, "{name}", quote(p.Name), "{path}", folder).Replace(runner.Direct)
	return rules.narrowedTo(command, name, start, chosen)
}

// runnerOwner returns the nearest package around a file that is in its language and has a known runner.
func (r *Rules) runnerOwner(scan *abi.Scan, file string) *abi.Package {
	var nearest *abi.Package
	for i := range scan.Packages {
		p := &scan.Packages[i]
		_, holds := paths.Within(p.Path, file)
		if !holds || !r.Runners[p.Traits[runnerTrait]].Enabled || !slices.Contains(r.Sources[p.Ecosystem], extension(file)) {
			continue
		}
		if nearest == nil || depth(p.Path) > depth(nearest.Path) {
			nearest = p
		}
	}
	return nearest
}
