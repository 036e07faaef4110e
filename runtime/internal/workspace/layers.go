package workspace

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/plan"
)

// LoadPolicy evaluates the caller's files, the repository's, and that of the team, if one is named.
func (w *Workspace) LoadPolicy(team string) (*policy.Policy, error) {
	return w.LoadTeams([]string{team}, nil)
}

// ActivePolicy is [Workspace.RecordPolicy] for the active intent, if there is one.
func (w *Workspace) ActivePolicy() (*policy.Policy, error) {
	return w.LoadTeams(w.ActiveTeams(), nil)
}

// RecordPolicy returns the policy with the teams that a record's folder remembers, and those that own one of the paths.
func (w *Workspace) RecordPolicy(dir string, paths []string) (*policy.Policy, error) {
	return w.LoadTeams(w.teamsOf(dir), paths)
}

// ActiveTeams names [Options.Team] and the teams that the active intent remembers.
func (w *Workspace) ActiveTeams() []string {
	if len(w.Teams()) > 0 {
		if active, err := w.ViewActive(); err == nil {
			return w.teamsOf(active.Path())
		}
	}
	return []string{w.Options.Team}
}

// teamsOf leaves any fault of the record to the command that reads it.
func (w *Workspace) teamsOf(dir string) []string {
	teams := []string{w.Options.Team}
	if files, err := w.View(w.FS); err == nil {
		if stored, _ := plan.Load(files, dir); stored != nil {
			teams = append(teams, w.ExistingTeams(stored.Teams)...)
		}
	}
	return teams
}

// ExistingTeams keeps the teams that still have a file.
func (w *Workspace) ExistingTeams(teams []string) []string {
	return slices.DeleteFunc(slices.Clone(teams), func(team string) bool { return !hasTeam(w.Teams(), team) })
}

func hasTeam(teams []string, team string) bool {
	return slices.ContainsFunc(teams, func(other string) bool { return strings.EqualFold(other, team) })
}

// LoadTeams evaluates the policy with the named teams, and those that own one of the paths.
func (w *Workspace) LoadTeams(named, paths []string) (*policy.Policy, error) {
	files, err := w.SharedLayers()
	if err != nil {
		return nil, err
	}
	teams, err := w.chooseTeams(files, named, paths)
	if err != nil {
		return nil, err
	}
	if files, err = w.WithTeams(files, teams...); err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return policy.Builtin(), nil
	}
	loaded, err := evaluateOnce(w, "policy", files, func() (*policy.Policy, error) { return policy.Load(files...) })
	if err != nil {
		return nil, err
	}
	p := *loaded
	p.Watch, p.AppliedTeams, p.Extended = w.Options.Watch, teams, w.extendedFiles(files)
	return &p, nil
}

// CallerFiles returns the policy files that do not come from the repository.
func (w *Workspace) CallerFiles() []policy.File {
	var files []policy.File
	for _, file := range w.Options.Policies {
		files = append(files, policy.File{Name: file.Name, Data: file.Source})
	}
	if file := w.Options.Policy; file != nil {
		files = append(files, policy.File{Name: file.Name, Data: file.Source})
	}
	return files
}

// SharedLayers returns the layers that hold for every team, the earliest first.
func (w *Workspace) SharedLayers() ([]policy.File, error) {
	files, name := w.CallerFiles(), w.NameOnDisk(RepoPolicy)
	data, err := w.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if data != nil {
		files = append(files, policy.File{Name: name, Data: data})
	}
	return w.Extend(files)
}

// Extend puts before each file those that it extends.
func (w *Workspace) Extend(files []policy.File) ([]policy.File, error) {
	return policy.Extend(files, w.readExtended)
}

// WithTeams adds the teams' files, and those that they extend, to the layers.
func (w *Workspace) WithTeams(layers []policy.File, teams ...string) ([]policy.File, error) {
	files := slices.Clone(layers)
	for _, team := range teams {
		file, err := w.TeamFile(team)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	files, err := w.Extend(files)
	for i := len(layers); i < len(files); i++ {
		files[i].OfTeam = true
	}
	return files, err
}

// chooseTeams returns the names in lower case, sorted.
func (w *Workspace) chooseTeams(shared []policy.File, named, paths []string) ([]string, error) {
	var teams []string
	for _, name := range named {
		if name != "" {
			teams = append(teams, strings.ToLower(name))
		}
	}
	if len(shared) > 0 {
		known := w.Teams()
		owners, err := evaluateOnce(w, fmt.Sprintf("teams %q", known), shared, func() (map[string]policy.Team, error) {
			return policy.ReadTeams(shared, known)
		})
		if err != nil {
			return nil, err
		}
		for name, team := range owners {
			if slices.ContainsFunc(paths, team.Owns) {
				teams = append(teams, strings.ToLower(name))
			}
		}
	}
	slices.Sort(teams)
	return slices.Compact(teams), nil
}

// extendedFiles names the files that the layers extend, or that any team's file does.
func (w *Workspace) extendedFiles(layers []policy.File) []string {
	var names []string
	for _, team := range w.Teams() {
		more, _ := w.WithTeams(nil, team) // a mistake there stops only that team's work
		layers = slices.Concat(layers, more)
	}
	for _, file := range layers {
		if file.Extended {
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// evaluateOnce keeps a result for as long as the files' content is the same.
func evaluateOnce[T any](w *Workspace, what string, files []policy.File, evaluate func() (T, error)) (T, error) {
	key := what
	var places []string
	for _, file := range files {
		key += fmt.Sprintf(" %q %t %x", file.Name, file.OfTeam, sha256.Sum256(file.Data))
		places = append(places, file.Name+":1")
	}
	once, _ := w.evaluated.LoadOrStore(key, sync.OnceValues(func() (T, error) {
		defer w.Options.Watch(strings.Join(places, " or "))() // they are evaluated as one, so each is named
		return evaluate()
	}))
	return once.(func() (T, error))()
}
