package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/pipeline/policy"
)

// Where the user's policy files are.
const (
	RepoPolicy = ".runner/policy.cue"
	TeamsDir   = ".runner/teams"
)

// TeamFile reads a team's policy. The name may be in any letter case.
func (w *Workspace) TeamFile(team string) (policy.File, error) {
	teams := w.Teams()
	for _, known := range teams {
		if strings.EqualFold(known, team) {
			name := w.TeamPath(known)
			data, err := w.ReadFile(name)
			return policy.File{Name: name, Data: data}, err
		}
	}
	return policy.File{}, fault.Usage("there is no %s/%s.cue; %s", TeamsDir, team, fault.Hint(team, teams))
}

// Teams names the teams that have a policy file.
func (w *Workspace) Teams() []string {
	infos, _ := afero.ReadDir(w.FS, w.NameOnDisk(TeamsDir)) // no folder, no teams
	_, own, _ := w.LeftOut()                                // the read of the policy has met any error
	var names, teams []string
	for _, info := range infos {
		names = append(names, info.Name())
	}
	for name := range own {
		if path.Dir(name) == TeamsDir {
			names = append(names, path.Base(name))
		}
	}
	slices.Sort(names)
	for _, name := range names {
		if ext := path.Ext(name); strings.EqualFold(ext, ".cue") {
			teams = append(teams, strings.TrimSuffix(name, ext))
		}
	}
	return teams
}

// TeamPath returns the path of a team's policy file.
func (w *Workspace) TeamPath(team string) string {
	return w.NameOnDisk(w.NameOnDisk(TeamsDir) + "/" + team + ".cue")
}

// NameOnDisk returns a path with its last name in the letter case that it has on disk, so that a
// policy which loads on macOS loads on Linux too. Of several, the one that was asked for is taken.
func (w *Workspace) NameOnDisk(name string) string {
	dir := path.Dir(name)
	infos, _ := afero.ReadDir(w.FS, dir) // the read of the file meets any error again
	var found []string
	for _, info := range infos {
		if strings.EqualFold(info.Name(), path.Base(name)) {
			found = append(found, dir+"/"+info.Name())
		}
	}
	if len(found) > 0 && !slices.Contains(found, name) {
		name = found[0]
	}
	if len(found) > 1 {
		w.Noticef("%s differ only in letter case, and only %s is read; keep one", strings.Join(found, " and "), name)
	}
	return name
}

// ReadFile returns one of the user's small files, checked out or not, or nil. It reads just past the size of the largest
// policy, which is enough for a refusal.
func (w *Workspace) ReadFile(name string) ([]byte, error) {
	file, err := w.FS.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		_, own, err := w.LeftOut()
		return own[name], err
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, policy.MaxFileBytes+1))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	return data, nil
}
