package replay

import (
	"path"
	"slices"

	"example.com/runner/runtime/internal/base/paths"
)

// Rules mirrors #Replay in cue/replay_schema.cue, which documents the fields.
type Rules struct {
	Linked       map[string]Folder   `json:"linked"`
	Whole        map[string]Folder   `json:"whole"`
	Omitted      map[string]Folder   `json:"omitted"`
	Kept         map[string]Folder   `json:"kept"`
	IgnoredFiles int                 `json:"ignoredFiles"`
	IgnoredBytes int64               `json:"ignoredBytes"`
	KeepDays     int                 `json:"keepDays"`
	Variables    map[string]Variable `json:"variables"`
	Built        map[string]Built    `json:"built"`
	Settings     []string            `json:"settings"`
	Manifests    []string            `json:"manifests"`
	Refusals     []string            `json:"refusals"`
	Tests        []string            `json:"tests"`
	Aliases      Aliases             `json:"aliases"`
}

// Folder mirrors #ReplayFolder.
type Folder struct {
	Names  []string `json:"names"`
	Beside []string `json:"beside"`
	Holds  []string `json:"holds"`
}

// Variable mirrors #ReplayVariable.
type Variable struct {
	Value string   `json:"value"`
	With  []string `json:"with"`
}

// Built mirrors #ReplayBuilt.
type Built struct {
	Sources   []string `json:"sources"`
	Outputs   []string `json:"outputs"`
	Manifests []string `json:"manifests"`
	Builders  []string `json:"builders"`
	Imported  bool     `json:"imported"`
}

// Aliases mirrors #Replay.aliases.
type Aliases struct {
	Files []string `json:"files"`
	Words []string `json:"words"`
}

// selects says whether one of the rules describes the file or folder at an absolute path.
func selects(rules map[string]Folder, file string) bool {
	dir, name := path.Split(file)
	has := func(dir string, names []string) bool {
		return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return exists(path.Join(dir, name)) })
	}
	for _, rule := range rules {
		if paths.Match(rule.Names, name) && has(dir, rule.Beside) && has(file, rule.Holds) {
			return true
		}
	}
	return false
}
