// Package outputs finds the files that steps have written. The paths come from the policy, whose
// built-in table is stages/outputs.cue; this package only names the rows that Go reads.
package outputs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/work/record"
)

// The rows of the table that Go reads.
const (
	Brief           = "brief"
	RecordPlan      = "record-plan"
	RecordFeatures  = "record-features"
	PlanView        = "plan-view"
	FeaturesView    = "features"
	MapPage         = "map-page"
	ConventionsPage = "conventions-page"
	LandminesPage   = "landmines-page"
	ModulePages     = "module-pages"
	MapInputs       = "map-inputs"
	MapNotes        = "map-notes"
	TopologyPage    = "topology-page"
	NeighborPages   = "neighbor-pages"
	NeighborsStored = "neighbors-stored"
	TopologyNotes   = "topology-notes"
)

// NotesFolder holds the notes of `runner note`. No step writes them, so they stay here wherever the map goes.
const NotesFolder = store.Memory + "/cartographer/notes"

// Read returns the one file that a step writes, or nil. A path that leads out of the workspace
// holds nothing, since no step can have written there.
func Read(files *store.Overlay, known *facts.Facts, step string) (name string, data []byte, err error) {
	name = known.Data().Output(step)
	if !Allowed(known, name) {
		return name, nil, nil
	}
	data, err = files.Read(name)
	return name, data, err
}

// Allowed says whether a step may write the path, and so whether a reader may follow the policy there.
func Allowed(known *facts.Facts, name string) bool {
	inRecord, isInRecord := strings.CutPrefix(name, known.Intent.Dir+"/")
	return store.Output(name, known.Intent.Dir, known.Memory) && (!isInRecord || !record.Reserves(inRecord) && !plan.Reserves(inRecord))
}

// ReadForIntent is Read for a file of an intent, which may be older than today's policy. It also
// looks where an earlier run would have written the file, and last in the built-in place.
func ReadForIntent(files *store.Overlay, known *facts.Facts, step string) (name string, data []byte, err error) {
	name, data, err = Read(files, known, step)
	if data != nil || err != nil {
		return name, data, err
	}
	earlier, err := Pages(files, known, step)
	if err != nil {
		return name, nil, err
	}
	slices.Reverse(earlier) // of paths with a date in them, the latest first
	builtin := *known
	builtin.Outputs = policy.BuiltinOutputs()
	for _, other := range append(earlier, builtin.Data().Output(step)) {
		if data, err := files.Read(other); data != nil || err != nil {
			return other, data, err
		}
	}
	return name, nil, nil
}

// List returns the paths that match a pattern, in order, among those that a step may write.
func List(files *store.Overlay, known *facts.Facts, pattern string) ([]string, error) {
	if !Allowed(known, pattern) {
		return nil, nil
	}
	parts := strings.Split(pattern, "/")
	found := []string{""}
	for i, part := range parts {
		var deeper []string
		for _, dir := range found {
			if !strings.Contains(part, "*") && i < len(parts)-1 {
				deeper = append(deeper, path.Join(dir, part))
				continue
			}
			names, err := files.List(dir)
			if err != nil {
				return nil, err
			}
			matcher := compile(part)
			for _, name := range names {
				if matcher.MatchString(name) {
					deeper = append(deeper, path.Join(dir, name))
				}
			}
		}
		found = deeper
	}
	return slices.DeleteFunc(found, func(name string) bool { return !Allowed(known, name) }), nil
}

// Pages lists the files that a step has written, for any item and on any day, without those of
// other steps that happen to match.
func Pages(files *store.Overlay, known *facts.Facts, step string) ([]string, error) {
	data := known.Data()
	pages, err := List(files, known, data.OutputPattern(step))
	if len(pages) == 0 {
		return nil, err
	}
	taken := map[string]bool{}
	for other := range known.Outputs {
		if other != step {
			taken[data.Output(other)] = true
		}
	}
	return slices.DeleteFunc(pages, func(page string) bool { return taken[page] }), nil
}

// PageName returns what a pattern's last "*" stands for in a path that matches it.
func PageName(pattern, name string) string {
	if found := compile(pattern).FindStringSubmatch(name); len(found) > 1 {
		return found[len(found)-1]
	}
	return strings.TrimSuffix(path.Base(name), path.Ext(name))
}

// compile takes only "*" for a wildcard, since the rest of a pattern may come from a project's name.
func compile(pattern string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "*"))
	return regexp.MustCompile("^" + strings.ReplaceAll(quoted, `\*`, `([^/]*)`) + "$")
}

// Beside lists the Markdown files in the folder of a step's page, which people may have added to.
func Beside(files *store.Overlay, known *facts.Facts, step string) ([]string, error) {
	return List(files, known, known.Data().OutputFolder(step)+"/*.md")
}

// MapPages lists the map's pages: those about the whole project, and those of its modules.
func MapPages(files *store.Overlay, known *facts.Facts) (project, modules []string, err error) {
	if modules, err = Pages(files, known, ModulePages); err != nil {
		return nil, nil, err
	}
	if project, err = Beside(files, known, MapPage); err != nil {
		return nil, nil, err
	}
	data := known.Data()
	for _, step := range []string{MapPage, ConventionsPage, LandminesPage} {
		page, err := List(files, known, data.Output(step))
		if err != nil {
			return nil, nil, err
		}
		project = append(project, page...)
	}
	slices.Sort(project)
	return slices.DeleteFunc(slices.Compact(project), func(page string) bool { return slices.Contains(modules, page) }), modules, nil
}
