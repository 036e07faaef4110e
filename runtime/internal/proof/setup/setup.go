// Package setup chooses the steps that get a clone ready for its tests, refuses those that would
// reach beyond it, and says what is missing from the machine. docs/setup.md gives the rules.
package setup

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/abi"
)

// For returns the set-up of the packages that the commands run in or, with no command, of all.
// Each step that may not run says why.
func For(scan *abi.Scan, commands []testrun.Command) abi.Setup {
	chosen := abi.Setup{Steps: []abi.SetupStep{}, Needs: []abi.Need{}, Contributing: []abi.ContributionRule{}}
	if scan.Setup == nil {
		return chosen
	}
	manifests := manifestsOf(scan, commands)
	serves := func(served []string) bool {
		return len(manifests) == 0 || len(served) == 0 ||
			slices.ContainsFunc(served, func(name string) bool { return manifests[name] })
	}
	for _, step := range scan.Setup.Steps {
		if serves(step.Manifests) {
			step.NotRun = cmp.Or(Refusal(step), step.NotRun, databaseReason(step))
			chosen.Steps = append(chosen.Steps, step)
		}
	}
	for _, need := range scan.Setup.Needs {
		if serves(need.Manifests) {
			chosen.Needs = append(chosen.Needs, need)
		}
	}
	chosen.Contributing = scan.Setup.Contributing
	return chosen
}

// Suites returns the test commands of all packages.
func Suites(scan *abi.Scan, rules *testrun.Rules) []testrun.Command {
	var folders []string
	for _, p := range scan.Packages {
		folders = append(folders, p.Path)
	}
	return testrun.Cover(scan, rules, nil, folders, 0)
}

// WithSuites adds to a plan's commands the suites that verify runs besides. scope is the policy's proof.suite.
func WithSuites(scan *abi.Scan, rules *testrun.Rules, scope string, commands []testrun.Command) []testrun.Command {
	if scope == "affected" || len(commands) == 0 {
		return commands
	}
	return slices.Concat(commands, Suites(scan, rules))
}

// Owns says whether a command is the package's own of its kind.
func Owns(p abi.Package, command testrun.Command) bool {
	own := p.Commands[command.Kind]
	return command.Run != "" && own.Run == command.Run && cmp.Or(own.Dir, p.Path) == command.Dir
}

// manifestsOf finds the packages whose commands these are. Where a folder has none of those, as with a
// narrowed command or a Makefile's, every package there counts.
func manifestsOf(scan *abi.Scan, commands []testrun.Command) map[string]bool {
	manifests, settled := map[string]bool{}, map[string]bool{}
	for _, command := range commands {
		for _, p := range scan.Packages {
			if Owns(p, command) {
				manifests[p.Manifest], settled[command.Dir] = true, true
			}
		}
	}
	for _, command := range commands {
		for _, p := range scan.Packages {
			if command.Run != "" && p.Path == command.Dir && !settled[command.Dir] {
				manifests[p.Manifest] = true
			}
		}
	}
	return manifests
}

const statePath = store.Local + "/setup.json"

// State is what has been set up in this copy of the workspace.
type State struct {
	// Ended holds the folder and the command of each step that passed, or that the user skipped.
	Ended [][2]string `json:"ended"`
	// Byproducts are the files and folders that the steps created and git does not ignore.
	Byproducts []string `json:"byproducts"`
	// Due says that the latest apply found a step to run, and no set-up has come to its end since. It spares next a scan.
	Due bool `json:"due,omitempty"`
}

// ReadState takes a damaged file for none, since setting up again writes it afresh.
func ReadState(disk afero.Fs) State {
	var state State
	data, _ := store.ReadLocal(disk, statePath)
	if json.Unmarshal(data, &state) != nil {
		return State{}
	}
	return state
}

// Save writes the state at once.
func (s *State) Save(disk afero.Fs) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return store.WriteLocal(disk, statePath, data)
}

// End notes that a step has passed or was skipped.
func (s *State) End(step abi.SetupStep) {
	if s.Lacks(step) {
		s.Ended = append(s.Ended, [2]string{step.Dir, step.Run})
	}
}

// Lacks reports whether a step is still to be run.
func (s *State) Lacks(step abi.SetupStep) bool {
	return step.NotRun == "" && !slices.Contains(s.Ended, [2]string{step.Dir, step.Run})
}
