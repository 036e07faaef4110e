// Package landmine finds the traps of a repository.
package landmine

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

const (
	high        = "high"
	medium      = "medium"
	maxEvidence = 3
)

type search struct {
	tree    *walk.Tree
	project *detect.Result
	files   []source.File
	rules   *abi.LandmineRules
	finder  *matcher.Finder
	scripts []script
	// generated holds the files that an item already calls generated.
	generated map[string]bool
	// reported holds the category and the folder of each place that a rule has found.
	reported map[[2]string]bool
}

// Trap is a landmine, and what is needed to word a part of it.
type Trap struct {
	abi.Landmine
	// Generated is set if its places are generated files.
	Generated bool
	Places    []matcher.Place
	// wording is the rule's text, and advice what follows that.
	wording, advice string
}

// Part words the trap for the files that are inside, and reports whether there are any.
func (t *Trap) Part(inside func(file string) bool) (abi.Landmine, bool) {
	places := slices.DeleteFunc(slices.Clone(t.Places), func(place matcher.Place) bool { return !inside(place.Path) })
	if len(places) == 0 {
		return abi.Landmine{}, false
	}
	part := t.Landmine
	part.Touches = slices.DeleteFunc(slices.Clone(t.Touches), func(touched string) bool { return !inside(touched) })
	if t.wording != "" {
		part.Text, part.Evidence = matcher.Fill(t.wording, places)+t.advice, evidenceOf(places)
	}
	return part, true
}

func (t *Trap) advise(sentence string) {
	t.Text, t.advice = t.Text+" "+sentence, t.advice+" "+sentence
}

// Find returns the traps, the worst first. Those of one category are adjacent.
func Find(tree *walk.Tree, project *detect.Result, files []source.File, imports *graph.Graph, rules *abi.LandmineRules) []Trap {
	s := &search{
		files:     files,
		tree:      tree,
		project:   project,
		rules:     rules,
		finder:    matcher.New(tree, project, files),
		generated: map[string]bool{},
		reported:  map[[2]string]bool{},
	}
	s.readScripts()
	var names []string
	for name := range rules.Rules {
		names = append(names, name)
	}
	sort.Strings(names)
	sort.SliceStable(names, func(i, j int) bool { return rules.Rules[names[i]].Order < rules.Rules[names[j]].Order })
	var found []Trap
	for _, name := range names {
		if rule := rules.Rules[name]; rule.Enabled {
			found = append(found, s.apply(&rule)...)
		}
	}
	found = append(found, cycles(files, imports, rules)...)

	sort.SliceStable(found, func(i, j int) bool { return found[i].Severity == high && found[j].Severity != high })
	first := map[string]int{}
	for i := len(found) - 1; i >= 0; i-- {
		first[found[i].Category] = i
	}
	sort.SliceStable(found, func(i, j int) bool { return first[found[i].Category] < first[found[j].Category] })
	return found
}

func (s *search) apply(rule *abi.LandmineRule) []Trap {
	places := slices.DeleteFunc(s.finder.Find(rule.When), func(place matcher.Place) bool {
		return rule.Fallback && s.reported[[2]string{rule.Category, walk.Parent(place.Path)}]
	})
	if len(places) == 0 || len(rule.Needs) > 0 && len(s.finder.Find(rule.Needs)) == 0 {
		return nil
	}
	if len(s.finder.Find(rule.Unless)) > 0 {
		return nil
	}
	for _, place := range places {
		s.reported[[2]string{rule.Category, walk.Parent(place.Path)}] = true
	}
	if rule.Generated {
		return s.byGenerator(rule, places)
	}
	return []Trap{s.item(rule, places, s.scriptNamed(rule.Scripts, places[0].Path))}
}

// item words a trap. remedy is the script that deals with it, or nil.
func (s *search) item(rule *abi.LandmineRule, places []matcher.Place, remedy *script) Trap {
	item := Trap{Generated: rule.Generated, Places: places, wording: rule.Text, Landmine: abi.Landmine{
		Category: rule.Category, Title: rule.Title, Severity: rule.Severity,
		Text: matcher.Fill(rule.Text, places), Touches: s.touches(rule, places), Evidence: evidenceOf(places),
	}}
	if remedy != nil {
		item.advise("Run " + remedy.call() + ".")
		item.Evidence = append(item.Evidence[:min(maxEvidence-1, len(item.Evidence))], remedy.evidence)
	}
	return item
}

func evidenceOf(places []matcher.Place) []string {
	var evidence []string
	paths := matcher.Paths(places)
	for _, file := range paths[:min(maxEvidence, len(paths))] {
		at := sort.Search(len(places), func(i int) bool { return places[i].Path >= file })
		evidence = append(evidence, places[at].String())
	}
	return evidence
}

func (s *search) touches(rule *abi.LandmineRule, places []matcher.Place) []string {
	touched := []string{}
	for _, place := range places {
		switch rule.Touches {
		case "folders":
			touched = append(touched, place.Folder)
		case "package":
			touched = append(touched, cmp.Or(place.Home, place.Folder))
		case "names":
			touched = append(touched, path.Clean(place.Name))
		default:
			touched = append(touched, place.Path)
			// A snapshot is met through the test that it is named after.
			stem := strings.TrimSuffix(path.Base(place.Path), path.Ext(place.Path))
			if test := path.Join(place.Folder, "..", stem); rule.Touches == "tests" && s.tree.Has(test) {
				touched = append(touched, test)
			}
		}
	}
	if len(rule.Also) > 0 {
		for _, place := range s.finder.Find([]abi.Sign{{Files: rule.Also}}) {
			touched = append(touched, place.Path)
		}
	}
	if slices.Contains(touched, ".") {
		return []string{"."}
	}
	sort.Strings(touched)
	return slices.Compact(touched)
}
