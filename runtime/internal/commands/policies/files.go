// Package policies has the policy commands: init, vet and show.
package policies

import (
	"errors"
	"fmt"
	"io/fs"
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
		), "// With team="+team+", runner adds this file to "+workspace.RepoPolicy+". Both must hold.\n"
		if known, err := w.TeamFile(team); err == nil {
			name = known.Name // in whatever letter case
		}
	}
	// This read refuses a link anywhere on the way.
	if _, err := store.ReadLocal(w.FS, name); err != nil {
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

// Vet checks the repository's policy, each team's on top of it, and [Options.Policy] on top
// of the repository's and [Options.Team]'s.
func Vet(w *workspace.Workspace) ([]VettedFile, error) {
	vetted := []VettedFile{}
	var base []policy.File
	var baseMistakes []string
	name := w.NameOnDisk(workspace.RepoPolicy)
	data, err := w.ReadFile(name)
	if err != nil {
		vetted = append(vetted, VettedFile{Path: name, Mistakes: []string{err.Error()}})
	} else if data != nil {
		base = []policy.File{{Name: name, Data: data}}
		vetted = append(vetted, vet(base...))
		baseMistakes = vetted[0].Mistakes
	}
	open := len(baseMistakes) == 1 && strings.Contains(baseMistakes[0], "; give a value")
	onBase := func(files ...policy.File) VettedFile {
		verdict := vet(slices.Concat(base, files)...)
		if !open && len(baseMistakes) > 0 && slices.Equal(verdict.Mistakes, baseMistakes) {
			// The repository's mistake would hide this file's own.
			verdict = vet(files...)
			verdict.Note = "checked without " + name + "; vet again once that is fixed"
		}
		return verdict
	}

	teams, filled := w.Teams(), 0
	for _, team := range teams {
		file := policy.File{Name: w.TeamPath(team)}
		if file.Data, err = w.ReadFile(file.Name); err != nil {
			vetted = append(vetted, VettedFile{Path: file.Name, Mistakes: []string{err.Error()}})
			continue
		}
		verdict := onBase(file)
		vetted = append(vetted, verdict)
		if len(verdict.Mistakes) == 0 {
			filled++
		}
	}
	if open && filled > 0 && filled == len(teams) {
		vetted[0].Mistakes = []string{}
		vetted[0].Note = "it leaves open a value that every team gives, so a run needs team=NAME; without one: " + baseMistakes[0]
	}

	var last []policy.File
	if w.Options.Team != "" {
		file, err := w.TeamFile(w.Options.Team)
		if err != nil {
			return nil, err
		}
		last = append(last, file)
	}
	if extra := w.Options.Policy; extra != nil {
		vetted = append(vetted, onBase(append(last, policy.File{Name: extra.Name, Data: extra.Source})...))
	}
	return vetted, nil
}

// vet gives the verdict on the last of the files, loaded on top of the others.
func vet(files ...policy.File) VettedFile {
	verdict := VettedFile{Path: files[len(files)-1].Name, Mistakes: []string{}}
	p, err := policy.Load(files...)
	if err != nil {
		verdict.Mistakes = []string{err.Error()}
		return verdict
	}
	if err := p.CheckTemplates(); err != nil {
		verdict.Mistakes = strings.Split(err.Error(), "\n")
	}
	for _, warning := range p.Warnings {
		if strings.HasPrefix(warning, verdict.Path+":") {
			verdict.Warnings = append(verdict.Warnings, warning)
		}
	}
	return verdict
}
