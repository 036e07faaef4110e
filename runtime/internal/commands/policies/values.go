package policies

import (
	"encoding/json"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/workspace"
)

// PolicyValues is a part of the policy in force.
type PolicyValues struct {
	Values []PolicyValue `json:"values"`
	// Sections are the paths one level below the one that was asked for.
	Sections []string `json:"sections"`
}

// PolicyValue is a scalar or a list.
type PolicyValue struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
	// Origin is "built-in" or "file:line".
	Origin string `json:"origin"`
}

// Values returns the values at or under a dotted path, such as caps.map. With no path, it
// returns those that the user's files set.
func Values(w *workspace.Workspace, path string) (*PolicyValues, error) {
	p, err := w.LoadPolicy(w.Options.Team)
	if err != nil {
		return nil, err
	}
	values, below, err := p.Values(path)
	if err != nil {
		return nil, err
	}
	shown := &PolicyValues{Values: []PolicyValue{}, Sections: append([]string{}, below...)}
	for _, value := range values {
		if path != "" || value.Origin != policy.BuiltIn {
			shown.Values = append(shown.Values, PolicyValue{Path: value.Path, Value: value.JSON, Origin: value.Origin})
		}
	}
	return shown, nil
}

// ScopeTable says which scopes run each stage.
type ScopeTable struct {
	DefaultScope string     `json:"defaultScope"`
	Scopes       []string   `json:"scopes"`
	Stages       []StageRow `json:"stages"`
}

// StageRow is a stage with the scopes that run it, if its When holds.
type StageRow struct {
	Number string   `json:"number"`
	Slug   string   `json:"slug"`
	When   string   `json:"when"`
	Scopes []string `json:"scopes"`
}

// Scopes returns the stages in order, under the policy in force.
func Scopes(w *workspace.Workspace) (*ScopeTable, error) {
	p, err := w.LoadPolicy(w.Options.Team)
	if err != nil {
		return nil, err
	}
	table := &ScopeTable{DefaultScope: p.DefaultScope, Scopes: p.ScopeNames()}
	for _, stage := range p.Lifecycle() {
		row := StageRow{Number: stage.Number, Slug: stage.Slug, When: stage.When, Scopes: []string{}}
		for _, name := range table.Scopes {
			if p.Scopes[name].Runs(stage) {
				row.Scopes = append(row.Scopes, name)
			}
		}
		table.Stages = append(table.Stages, row)
	}
	return table, nil
}
