package policy

import (
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/paths"
)

// CUE keeps a later layer from changing what an earlier one wrote. This file keeps it from undoing
// that through what the earlier one left unsaid.

// definingField is, for each table, the field that makes a new entry.
var definingField = map[string]string{"steps": "verb", "stages": "number", "rules": "that", "tasks": "title"}

// switches decide whether an entry has any effect.
var switches = []string{"enabled", "when", "on", "each", "needs", "onFailure", "skippable"}

// judging are the sections that decide which gates a change meets, and whether it passes them.
var judging = []string{"proof", "testing", "findings", "affected", "strength"}

// layer is one file together with all before it.
type layer struct {
	file    string
	value   cue.Value
	origins origins
	// ofTeam is set from the first team's file on.
	ofTeam bool
}

func (l layer) with(file File, value cue.Value, all origins) layer {
	return layer{file: file.Name, value: l.value.Unify(value), origins: maps.Clone(all), ofTeam: l.ofTeam || file.OfTeam}
}

func (l layer) names(path ...string) bool { return len(l.origins[pathKey(path)]) > 0 }

// placeOf returns where the layer's own file writes a field, or the closest one above it.
func (l layer) placeOf(path []string) string {
	for end := len(path); end > 0; end-- {
		if places := l.origins[pathKey(path[:end])]; len(places) > 0 && strings.HasPrefix(places[len(places)-1], l.file+":") {
			return places[len(places)-1]
		}
	}
	return l.file + ":1"
}

// sets says whether the files say anything of a field, by name or through a pattern.
func (l layer) sets(path ...string) bool {
	whole := fieldPath(path)
	return l.names(path...) || l.value.FillPath(fieldPath(path[:len(path)-1]), struct{}{}).LookupPath(whole).Exists()
}

// opens says whether the files leave a struct around the field to later ones, by giving it as _.
func (l layer) opens(path []string) bool {
	for end := 1; end < len(path); end++ {
		if value := l.value.LookupPath(fieldPath(path[:end])); value.Exists() && value.IncompleteKind() == cue.TopKind {
			return true
		}
	}
	return false
}

// bindsAt returns where the files first add a gate, a rule or a team, or set how a change is proved.
func (l layer) bindsAt() string {
	for _, section := range []string{"rules", "plans", "teams", "proof"} {
		if l.names(section) {
			return l.origins[section][0]
		}
	}
	return ""
}

func fieldPath(path []string) cue.Path {
	selectors := make([]cue.Selector, len(path))
	for i, name := range path {
		selectors[i] = cue.Str(name)
	}
	return cue.MakePath(selectors...)
}

// checkLayers refuses a value by which a later layer loosens an earlier one. chosen holds the
// sections that the files name, without the schema's defaults.
func (p *Policy) checkLayers(layers []layer, chosen []byte, schema cue.Value) error {
	if len(layers) < 2 && !layers[0].ofTeam {
		return nil
	}
	var now, stock tree
	if err := firstError(json.Unmarshal(chosen, &now), json.Unmarshal(builtinJSON, &stock)); err != nil {
		return err
	}
	defaults := lister{schema: func() (cue.Value, error) { return schema, nil }}
	return eachChange(nil, now, stock, func(path []string, value, builtin any) error {
		at := slices.IndexFunc(layers, func(l layer) bool { return l.sets(path...) || l.opens(path) })
		if at < 0 {
			at = len(layers) - 1
		}
		if path[0] == "teams" && layers[at].ofTeam {
			return p.Mistake(path, "a team's file cannot choose teams; move this to .runner/policy.cue")
		}
		if at == 0 {
			return nil
		}
		fixedAt := p.fixedBy(layers[at-1], path, value, builtin != nil)
		if fixedAt == "" && layers[at].ofTeam && isCommandOfBuiltinGate(path) {
			fixedAt = layers[at-1].bindsAt()
		}
		if fixedAt == "" || builtin == nil && reflect.DeepEqual(value, defaults.schemaDefault(path)) {
			return nil
		}
		return fault.Usage("%s: %s: this could loosen %s, which is an earlier layer; remove it, or set it there",
			layers[at].placeOf(path), showPath(path), fixedAt)
	})
}

// isCommandOfBuiltinGate is for a team, which may add gates. To correct a detected one is the repository's business.
func isCommandOfBuiltinGate(path []string) bool {
	if len(path) != 4 || path[0] != "detect" || path[1] != "commands" {
		return false
	}
	return slices.ContainsFunc(Builtin().Gates(names(Builtin().Plans)), func(gate []string) bool { return slices.Contains(gate, path[3]) })
}

// eachChange visits the scalars and lists that differ from the built-in ones.
func eachChange(path []string, now, stock any, visit func(path []string, now, stock any) error) error {
	fields, isStruct := now.(tree)
	if !isStruct && !reflect.DeepEqual(now, stock) {
		return visit(path, now, stock)
	}
	for _, name := range names(fields) {
		if err := eachChange(append(slices.Clone(path), name), fields[name], fieldsOf(stock)[name], visit); err != nil {
			return err
		}
	}
	return nil
}

// fixedBy returns the place in the earlier layers that forbids a value for a field which they left unsaid, or "".
func (p *Policy) fixedBy(earlier layer, path []string, value any, builtin bool) string {
	if at := p.fixedByEntry(earlier, path); at != "" {
		return at
	}
	last := path[len(path)-1]
	switch section := path[0]; {
	case section == "scopes" && (last == "drop" || last == "stages"):
		return p.fixedByStage(earlier, path[1])
	case section == "detect" && len(path) == 4 && path[1] == "commands":
		return p.fixedByCommand(earlier, path[2], last)
	case section == "proof" && (path[1] == "productFiles" || path[1] == "waiver" && value == false):
		return "" // these only tighten
	case section == "strength" && path[1] == "trials" && isMore(value, Builtin().Strength.Trials):
		return ""
	case slices.Contains(judging, section), section == "plans" && builtin, section == "scopes" && last == "plan" && builtin:
		return earlier.bindsAt()
	case section == "plans" && len(path) == 3 && earlier.names("plans", path[1], "tasks"):
		return earlier.origins.nearest(path[:2])
	}
	return ""
}

func isMore(value any, than int) bool {
	number, _ := value.(float64)
	return number > float64(than)
}

// fixedByEntry fixes all of an entry that the earlier layers define, and the switches of one that they change or need.
func (p *Policy) fixedByEntry(earlier layer, path []string) string {
	end := 2
	if path[0] == "plans" {
		end = 4
	}
	if len(path) <= end || definingField[path[end-2]] == "" {
		return ""
	}
	entry, isSwitch := slices.Clone(path[:end]), slices.Contains(switches, path[end])
	if earlier.sets(append(entry, definingField[path[end-2]])...) {
		return earlier.origins.nearest(entry)
	}
	if !isSwitch || !isBuiltinEntry(entry) && path[0] != "steps" {
		return ""
	}
	if earlier.names(entry...) && isBuiltinEntry(entry) {
		return earlier.origins.nearest(entry)
	}
	for _, name := range names(p.Steps) {
		if path[0] == "steps" && p.stepNeeds(name, path[1], map[string]bool{}) && earlier.sets("steps", name, "verb") {
			return earlier.origins.nearest([]string{"steps", name})
		}
	}
	return p.fixedByScope(earlier, entry)
}

func isBuiltinEntry(entry []string) bool {
	_, step := Builtin().Steps[entry[1]]
	_, stage := Builtin().Stages[entry[1]]
	return entry[0] == "steps" && step || entry[0] == "stages" && stage
}

func (p *Policy) stepNeeds(step, needed string, seen map[string]bool) bool {
	if seen[step] {
		return false
	}
	seen[step] = true
	return slices.ContainsFunc(p.Steps[step].Needs, func(next string) bool {
		return next == needed || p.stepNeeds(next, needed, seen)
	})
}

// fixedByScope keeps a stage on that the earlier layers add to some scope.
func (p *Policy) fixedByScope(earlier layer, entry []string) string {
	for _, name := range names(p.Scopes) {
		if entry[0] == "stages" && p.addsStage(earlier, name, entry[1]) {
			return earlier.origins.nearest([]string{"scopes", name})
		}
	}
	return ""
}

func (p *Policy) addsStage(earlier layer, scope, stage string) bool {
	return slices.Contains(p.Scopes[scope].Add, stage) && earlier.sets("scopes", scope, "add") ||
		slices.Contains(p.Scopes[scope].Stages, stage) && earlier.sets("scopes", scope, "stages")
}

// fixedByStage keeps in a scope the stages that the earlier layers name.
func (p *Policy) fixedByStage(earlier layer, scope string) string {
	for _, slug := range slices.Concat(p.Scopes[scope].Drop, Builtin().Scopes[scope].Stages) {
		switch stage := p.Stage(slug); {
		case p.Scopes[scope].Runs(stage) || !stage.Enabled:
		case earlier.names("stages", slug):
			return earlier.origins.nearest([]string{"stages", slug})
		case p.addsStage(earlier, scope, slug):
			return earlier.origins.nearest([]string{"scopes", scope})
		}
	}
	return ""
}

// fixedByCommand keeps a command of the earlier layers in force in the folders below its own.
func (p *Policy) fixedByCommand(earlier layer, folder, kind string) string {
	if earlier.bindsAt() == "" {
		return ""
	}
	run := p.Detect.Commands[folder][kind]
	for _, above := range names(p.Detect.Commands) {
		field, theirs := []string{"detect", "commands", above, kind}, p.Detect.Commands[above][kind]
		if paths.Contains(path.Clean(above), path.Clean(folder)) && theirs != "" && theirs != run && earlier.sets(field...) {
			return earlier.origins.nearest(field)
		}
	}
	isGate := func(gate []string) bool { return slices.Contains(gate, kind) }
	if run == "" && slices.ContainsFunc(p.Gates(names(p.Plans)), isGate) {
		return earlier.bindsAt()
	}
	return ""
}
