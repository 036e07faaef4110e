package setup

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
)

const (
	python    = "python"
	makesVenv = "python3 -m venv "
)

var versionedPython = regexp.MustCompile(`^python3\.\d+$`)

// WithPython returns a step's command, and the Python that it uses if it is one that makes an environment.
// It takes the Python on the PATH that fits the most of the versions asked for, of which the first counts most.
// An environment that exists is kept, since another Python would leave its packages behind.
func (m Machine) WithPython(ctx context.Context, step abi.SetupStep, needs []abi.Need) (run, program string) {
	folder, makes := strings.CutPrefix(step.Run, makesVenv)
	if !makes {
		return step.Run, ""
	}
	if own, err := exec.LookPath(filepath.Join(m.Root, step.Dir, folder, "bin", python)); err == nil {
		return folder + "/bin/python -m ensurepip", own
	}
	var wanted []string
	for _, need := range needs {
		serves := len(need.Manifests) == 0 ||
			slices.ContainsFunc(need.Manifests, func(name string) bool { return slices.Contains(step.Manifests, name) })
		if serves && need.Kind == abi.NeedTool && m.ToolName(need.Name) == python && need.Version != "" {
			wanted = append(wanted, need.Version)
		}
	}
	program = m.bestPython(ctx, wanted)
	return program + " -m venv " + folder, program
}

func (m Machine) bestPython(ctx context.Context, wanted []string) string {
	best := "python3"
	if len(wanted) == 0 || !m.Ask {
		return best
	}
	var bestFit []int
	for _, program := range append([]string{best}, versionedPythons()...) {
		// A version manager's stand-in is on the PATH even where it cannot run.
		found := m.version(ctx, program, "--version")
		if found == "" {
			continue
		}
		var fit []int
		for _, version := range wanted {
			fit = append(fit, fitness(found, version))
		}
		if bestFit == nil || slices.Compare(fit, bestFit) > 0 {
			best, bestFit = program, fit
		}
		if slices.Min(fit) == fitsWhole {
			break
		}
	}
	return best
}

const (
	fitsNot = iota
	fitsMinor
	fitsWhole
)

var exactPatch = regexp.MustCompile(`^(\d+\.\d+)\.\d+$`)

// fitness takes 3.12.1 as the next best where 3.12.4 is asked for.
func fitness(found, wanted string) int {
	switch {
	case judgeVersion(found, wanted) != OtherVersion:
		return fitsWhole
	case judgeVersion(found, exactPatch.ReplaceAllString(wanted, "$1")) == Present:
		return fitsMinor
	}
	return fitsNot
}

// versionedPythons lists programs such as python3.12 on the PATH, the oldest first: it has the most ready-built packages.
func versionedPythons() []string {
	var names []string
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(folder) // the PATH may name folders that do not exist
		for _, entry := range entries {
			if versionedPython.MatchString(entry.Name()) {
				names = append(names, entry.Name())
			}
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return slices.Compact(names)
}
