package proof

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// FrozenVariable mirrors an entry of #Proof.frozen.
type FrozenVariable struct {
	Value   string   `json:"value"`
	With    []string `json:"with"`
	Without []string `json:"without,omitempty"`
}

// frozenEnv returns the variables, as NAME=value, that keep a command in dir from writing a lock file.
// One that the user has set is left as it is.
func (s *Session) frozenEnv(dir string) []string {
	near := func(name string) bool {
		for folder := path.Clean(dir); ; folder = path.Dir(folder) {
			if _, err := os.Stat(filepath.Join(s.Root, folder, name)); err == nil {
				return true
			}
			if folder == path.Dir(folder) {
				return false
			}
		}
	}
	var env []string
	for _, name := range slices.Sorted(maps.Keys(s.Filter.Rules.Frozen)) {
		variable := s.Filter.Rules.Frozen[name]
		if os.Getenv(name) == "" && slices.ContainsFunc(variable.With, near) && !slices.ContainsFunc(variable.Without, near) {
			env = append(env, name+"="+variable.Value)
		}
	}
	return env
}
