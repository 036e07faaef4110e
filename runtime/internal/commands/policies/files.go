// Package policies has the policy commands: init, vet and show.
package policies

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
)

var teamName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,63}$`)

// Init writes a commented policy file, the team's if [Options.Team] is set, and returns its
// path. It never replaces a file or writes through a link.
func Init(w *workspace.Workspace) (string, error) {
	name, heading := w.NameOnDisk(workspace.RepoPolicy), "// This repository's policy for runner.\n"
	if team := strings.ToLower(w.Options.Team); team != "" {
		if !teamName.MatchString(team) {
			return "", fault.Usage(
				"%q cannot name a team; use up to 64 letters, digits and hyphens, and start with a letter",
				w.Options.Team,
			)
		}
		name, heading = w.TeamPath(
			team,
		), "// runner adds this file to "+workspace.RepoPolicy+" for work on the paths in teams: "+team+": paths, and with team="+team+".\n"
		if known, err := w.TeamFile(team); err == nil {
			name = known.Name // in whatever letter case
		}
	}
	// This read refuses a link anywhere on the way.
	if _, err := store.ReadLocal(w.FS, name); err != nil {
		return "", err
	}
	if err := w.MakeRoom(policy.Builtin()); err != nil {
		return "", err
	}
	if err := w.FS.MkdirAll(path.Dir(name), 0o777); err != nil {
		return "", fmt.Errorf("write %s: %w", name, err)
	}
	file, err := w.FS.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s exists and is left as it is; edit it, then run `runner policy vet`", name)
	} else if err != nil {
		return "", fmt.Errorf("write %s: %w", name, err)
	}
	_, err = file.WriteString(heading + policy.Starter)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", fmt.Errorf("write %s: %w", name, errors.Join(err, w.FS.Remove(name)))
	}
	return name, nil
}

// VettedFile is the verdict on one policy file.
type VettedFile struct {
	Path string `json:"path"`
	// Mistakes is empty when the file is valid.
	Mistakes []string `json:"mistakes"`
	// Warnings are what loads and is unlikely to be meant, such as a field that a step ignores.
	Warnings []string `json:"warnings,omitempty"`
	Note     string   `json:"note,omitempty"`
}

// Vet checks the layers that hold for everyone, and each team's file on top of them.
func Vet(w *workspace.Workspace) ([]VettedFile, error) {
	if team := w.Options.Team; team != "" {
		if _, err := w.TeamFile(team); err != nil {
			return nil, err
		}
	}
	base, err := w.SharedLayers()
	if err != nil {
		return []VettedFile{{Path: w.NameOnDisk(workspace.RepoPolicy), Mistakes: []string{err.Error()}}}, nil
	}
	shared, teams := vet(base...), w.Teams()
	owners, err := policy.ReadTeams(base, teams)
	if err != nil {
		shared.Mistakes = []string{err.Error()}
	}
	open := len(shared.Mistakes) == 1 && strings.Contains(shared.Mistakes[0], "; give a value")

	var ofTeams []VettedFile
	filled := 0
	for _, team := range teams {
		verdict := vetTeams(w, base, team)
		if !open && len(shared.Mistakes) > 0 && slices.Equal(verdict.Mistakes, shared.Mistakes) {
			// The shared mistake would hide this file's own.
			verdict = vetTeams(w, nil, team)
			verdict.Note = "checked without " + base[len(base)-1].Name + "; vet again once that is fixed"
		}
		if _, hasPaths := owners[team]; !hasPaths && err == nil && len(verdict.Mistakes) == 0 {
			verdict.Note = fmt.Sprintf("it applies only with team=%[1]s; to apply it to the team's code, add teams: %[1]q: paths: [...] to %[2]s",
				team, workspace.RepoPolicy)
		}
		if ofTeams = append(ofTeams, verdict); len(verdict.Mistakes) == 0 {
			filled++
		}
	}
	if open && filled > 0 && filled == len(teams) {
		shared.Note = "it leaves open a value that every team gives, so a run needs team=NAME; without one: " + shared.Mistakes[0]
		shared.Mistakes = []string{}
	}
	if filled == len(teams) {
		vetTogether(w, base, slices.Sorted(maps.Keys(owners)), ofTeams)
	}
	return append(byFile(base, shared), ofTeams...), nil
}

// vetTogether finds a clash between the teams that have paths, since one change may touch them all.
func vetTogether(w *workspace.Workspace, base []policy.File, owners []string, verdicts []VettedFile) {
	if len(owners) < 2 {
		return
	}
	together := vetTeams(w, base, owners...)
	for i := range verdicts {
		if verdicts[i].Path == together.Path {
			verdicts[i].Mistakes = together.Mistakes
		}
	}
}

// vetTeams gives the verdict on the last team's file, loaded on top of the others.
func vetTeams(w *workspace.Workspace, base []policy.File, teams ...string) VettedFile {
	verdict := VettedFile{Path: w.TeamPath(teams[len(teams)-1])}
	files, err := w.WithTeams(base, teams...)
	if err != nil {
		verdict.Mistakes = []string{err.Error()}
		return verdict
	}
	all := vet(files...)
	verdict.Mistakes, verdict.Warnings = all.Mistakes, startingAt(verdict.Path, all.Warnings)
	return verdict
}

// byFile shares a verdict out among the files. A mistake that starts at none of them is the last one's.
func byFile(files []policy.File, all VettedFile) []VettedFile {
	vetted := []VettedFile{}
	for i, file := range files {
		one := VettedFile{Path: file.Name, Mistakes: startingAt(file.Name, all.Mistakes), Warnings: startingAt(file.Name, all.Warnings)}
		all.Mistakes = slices.DeleteFunc(all.Mistakes, func(mistake string) bool { return slices.Contains(one.Mistakes, mistake) })
		if i == len(files)-1 {
			one.Mistakes, one.Note = append(one.Mistakes, all.Mistakes...), all.Note
		}
		vetted = append(vetted, one)
	}
	return vetted
}

func startingAt(file string, messages []string) []string {
	return slices.DeleteFunc(append([]string{}, messages...), func(message string) bool { return !strings.HasPrefix(message, file+":") })
}

// vet gives one verdict on the files together.
func vet(files ...policy.File) VettedFile {
	verdict := VettedFile{Mistakes: []string{}}
	p, err := policy.Load(files...)
	if err != nil {
		verdict.Mistakes = []string{err.Error()}
		return verdict
	}
	if err := p.CheckTemplates(); err != nil {
		verdict.Mistakes = strings.Split(err.Error(), "\n")
	}
	verdict.Warnings = p.Warnings
	return verdict
}
