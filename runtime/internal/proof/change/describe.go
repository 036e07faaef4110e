package change

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// Description is a change as a team's rules see it.
type Description struct {
	Kind         string             `json:"kind"`
	Files        []FileChange       `json:"files"`
	Dependencies []DependencyChange `json:"dependencies"`
	Commits      []CommitSummary    `json:"commits"`
	// Unread are the changed manifests that cannot be read, so that Dependencies may lack some.
	Unread []string `json:"unread"`
}

// FileChange is one file of a change.
type FileChange struct {
	Path string `json:"path"`
	// Status is added, modified, deleted or renamed. A renamed file's old path is From, and is also
	// listed as deleted, so that moving a file does not get it past a rule.
	Status string `json:"status"`
	From   string `json:"from"`
	Role   Role   `json:"role"`
	// Added and Removed count lines.
	Added   int `json:"added"`
	Removed int `json:"removed"`
}

// DependencyChange is one dependency that a manifest adds, removes or gives another version.
type DependencyChange struct {
	Name string `json:"name"`
	// Status is added, removed or bumped.
	Status   string `json:"status"`
	From     string `json:"from"`
	To       string `json:"to"`
	Manifest string `json:"manifest"`
}

// CommitSummary is one commit of a change.
type CommitSummary struct {
	Subject string `json:"subject"`
	// Trailers holds each value under its key as written, and with only the first letter a capital.
	Trailers map[string]string `json:"trailers"`
}

// Describe gives the change as data.
func (c *Change) Describe(kind string) Description {
	d := Description{Kind: kind}
	movedFrom := c.renames()
	moved := map[*File]bool{}
	for _, from := range movedFrom {
		moved[from] = true
	}
	for _, f := range c.Files {
		d.Files = append(d.Files, f.describe(movedFrom[f], moved[f]))
		if f.New != nil && f.New.Outline.Manifest != "" && f.New.Outline.Dependencies == nil {
			d.Unread = append(d.Unread, f.Path)
		} else {
			d.Dependencies = append(d.Dependencies, f.dependencies()...)
		}
	}
	for _, name := range c.Submodules {
		d.Files = append(d.Files, FileChange{Path: name, Status: "modified", Role: RoleBuild})
	}
	for _, name := range c.Policies {
		if c.File(name) == nil {
			d.Files = append(d.Files, FileChange{Path: name, Status: "modified", Role: "policy"})
		}
	}
	for _, commit := range c.Commits {
		summary := CommitSummary{Subject: commit.Subject, Trailers: map[string]string{}}
		for _, written := range commit.Keys {
			key := strings.ToLower(written)
			value := strings.Join(commit.Trailers[key], "; ")
			summary.Trailers[written], summary.Trailers[strings.ToUpper(key[:1])+key[1:]] = value, value
		}
		d.Commits = append(d.Commits, summary)
	}
	return d
}

// renames finds, for each added file, a deleted one with the same content or else the same name.
func (c *Change) renames() map[*File]*File {
	movedFrom, taken := map[*File]*File{}, map[*File]bool{}
	byContent := func(_ *File, v *Version) string { return string(v.Data) }
	byName := func(f *File, _ *Version) string { return path.Base(f.Path) }
	for _, key := range []func(*File, *Version) string{byContent, byName} {
		deleted := map[string]*File{}
		for _, f := range c.Files {
			if f.New == nil && !taken[f] && key(f, f.Old) != "" {
				deleted[key(f, f.Old)] = f
			}
		}
		for _, f := range c.Files {
			if f.Old != nil || movedFrom[f] != nil {
				continue
			}
			if from := deleted[key(f, f.New)]; from != nil && !taken[from] {
				movedFrom[f], taken[from] = from, true
			}
		}
	}
	return movedFrom
}

func (f *File) describe(from *File, movedAway bool) FileChange {
	described, hunks := FileChange{Path: f.Path, Status: "modified", Role: f.Role}, f.Hunks
	switch {
	case from != nil:
		described.Status, described.From, hunks = "renamed", from.Path, diff(from.Old, f.New)
	case f.Old == nil:
		described.Status = "added"
	case movedAway:
		described.Status, hunks = "deleted", nil
	case f.New == nil:
		described.Status = "deleted"
	}
	for _, h := range hunks {
		described.Added += h.New.Last - h.New.First + 1
		described.Removed += h.Old.Last - h.Old.First + 1
	}
	return described
}

func (f *File) dependencies() []DependencyChange {
	before, after := f.Old.versions(), f.New.versions()
	var changes []DependencyChange
	for name, to := range after {
		from, had := before[name]
		if !had {
			changes = append(changes, DependencyChange{Name: name, Status: "added", To: to, Manifest: f.Path})
		} else if from != to {
			changes = append(changes, DependencyChange{Name: name, Status: "bumped", From: from, To: to, Manifest: f.Path})
		}
	}
	maps.DeleteFunc(before, func(name, _ string) bool { _, kept := after[name]; return kept })
	for name, from := range before {
		changes = append(changes, DependencyChange{Name: name, Status: "removed", From: from, Manifest: f.Path})
	}
	slices.SortFunc(changes, func(a, b DependencyChange) int { return cmp.Compare(a.Name, b.Name) })
	return changes
}

// versions joins the constraints on each dependency, since several groups may name one.
func (v *Version) versions() map[string]string {
	versions := map[string]string{}
	if v == nil {
		return versions
	}
	for _, d := range v.Outline.Dependencies {
		if known := versions[d.Name]; known != d.Version {
			d.Version = strings.Trim(known+", "+d.Version, ", ")
		}
		versions[d.Name] = d.Version
	}
	return versions
}
