package policy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/bmatcuk/doublestar/v4"

	"example.com/runner/runtime/internal/base/fault"
)

// Team mirrors #Team.
type Team struct {
	Paths []string `json:"paths"`
}

// Owns says whether a pattern of the team fits the file or a folder above it.
func (t Team) Owns(file string) bool {
	return slices.ContainsFunc(t.Paths, func(pattern string) bool {
		return doublestar.MatchUnvalidated(path.Join(".", strings.ToLower(pattern), "**"), strings.ToLower(file))
	})
}

// ReadTeams evaluates only teams, since the rest of the files may wait for a value from a team's file.
// known are the teams that have a file.
func ReadTeams(files []File, known []string) (map[string]Team, error) {
	ctx := cuecontext.New()
	p, user := &Policy{origins: origins{}}, ctx.CompileString("{}")
	for _, file := range files {
		syntax, _, err := parse(file)
		if err != nil {
			return nil, explained(err, files)
		}
		p.origins.index(nil, syntax)
		user = user.Unify(ctx.BuildFile(syntax))
	}
	if teams := user.LookupPath(cue.MakePath(cue.Str("teams"))); teams.Exists() || p.IsSet("teams") {
		if err := teams.Decode(&p.Teams); err != nil {
			return nil, explained(p.Mistake([]string{"teams"}, "give each team's paths as a plain list"), files)
		}
	}
	for _, name := range names(p.Teams) {
		if !slices.ContainsFunc(known, func(team string) bool { return strings.EqualFold(team, name) }) {
			return nil, p.Mistake([]string{"teams", name}, "there is no .runner/teams/%s.cue; %s", name,
				"write it with `runner policy init team="+name+"`")
		}
		for _, pattern := range p.Teams[name].Paths {
			if !doublestar.ValidatePattern(pattern) {
				return nil, p.Mistake([]string{"teams", name, "paths"}, "%q is no pattern; close its brackets", pattern)
			}
		}
	}
	return p.Teams, nil
}

// explained prefers the words that Load has for what is wrong with the files.
func explained(err error, files []File) error {
	_, loadErr := Load(files...)
	return cmp.Or(loadErr, fault.Usage("%v", err))
}
