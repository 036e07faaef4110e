// Package convention measures how a repository's code is written.
package convention

import (
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/matcher"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// namingTopic is also measured without a rule.
const namingTopic = "Naming"

type survey struct {
	rules  *abi.ConventionRules
	finder *matcher.Finder
	// voters are the files that people wrote for the project.
	voters    []*source.File
	generated map[string]bool
	// languages are those with a fair share of the voters, the largest first.
	languages []string
}

// Measure returns the conventions of the files, the most telling first within each topic.
func Measure(tree *walk.Tree, project *detect.Result, files []source.File, rules *abi.ConventionRules) []abi.Topic {
	s := &survey{rules: rules, finder: matcher.New(tree, project, files), generated: map[string]bool{}}
	s.findVoters(files)
	var names []string
	for name := range rules.Rules {
		names = append(names, name)
	}
	sort.Strings(names)
	sort.SliceStable(names, func(i, j int) bool { return rules.Rules[names[i]].Order < rules.Rules[names[j]].Order })
	order := slices.Clone(rules.Topics)
	for _, name := range names {
		if topic := rules.Rules[name].Topic; !slices.Contains(order, topic) {
			order = append(order, topic)
		}
	}
	topics := []abi.Topic{}
	for _, topic := range order {
		var found []abi.Convention
		if topic == namingTopic {
			found = s.naming()
		}
		if found = append(found, s.ruled(topic, names)...); len(found) > 0 {
			topics = append(topics, abi.Topic{Name: topic, Conventions: found})
		}
	}
	return topics
}

func (s *survey) findVoters(files []source.File) {
	for _, place := range s.finder.Find(s.rules.Generated) {
		s.generated[place.Path] = true
	}
	var languages matcher.Tally
	for i := range files {
		if file := &files[i]; !file.Sample && !s.generated[file.Path] {
			s.voters = append(s.voters, file)
			languages.Add(file.Language, 1)
		}
	}
	for _, name := range languages.Ranked() {
		if languages.Counts[name]*20 >= languages.Total {
			s.languages = append(s.languages, name)
		}
	}
}

// ruled applies a topic's rules. Among those of one order, the habit of more files comes first.
func (s *survey) ruled(topic string, names []string) []abi.Convention {
	var found []abi.Convention
	var orders, sizes, ranks []int
	for _, name := range names {
		rule := s.rules.Rules[name]
		if !rule.Enabled || rule.Topic != topic || len(rule.When) == 0 {
			continue
		}
		places := s.votes(&rule)
		paths, measured := matcher.Paths(places), matcher.InSource(&rule.When[0])
		if len(paths) == 0 || measured && !s.isHabit(&rule, places, len(paths)) {
			continue
		}
		example := exampleOf(places, paths[0], measured)
		var settings string
		// Several files may each have their own.
		if len(paths) == 1 {
			settings = s.settings(rule.Settings, example)
		}
		text := matcher.Fill(rule.Text, places) + settings
		if !measured && example.Home != "" &&
			!slices.ContainsFunc(places, func(place matcher.Place) bool {
				return place.Home != example.Home || place.Home == "."
			}) {
			text = "Only in " + matcher.Quote(example.Home+"/") + ": " + text
		}
		ranks, orders, sizes = append(ranks, len(found)), append(orders, rule.Order), append(sizes, len(paths))
		shown := example.String()
		if !measured && strings.Contains(text, matcher.Quote(example.Path)) {
			shown = example.Path // a page then does not name the file twice
		}
		found = append(found, abi.Convention{Text: text, Example: shown, Obvious: rule.NeedsSettings && settings == ""})
	}
	sort.SliceStable(ranks, func(i, j int) bool {
		a, b := ranks[i], ranks[j]
		return orders[a] < orders[b] || orders[a] == orders[b] && sizes[a] > sizes[b]
	})
	ranked := make([]abi.Convention, len(found))
	for i, at := range ranks {
		ranked[i] = found[at]
	}
	return ranked
}

// exampleOf returns the busiest place of the commonest name in source files, or else the first place in the file given.
func exampleOf(places []matcher.Place, file string, measured bool) *matcher.Place {
	var names matcher.Tally
	for _, place := range places {
		names.Add(place.Name, place.Count)
	}
	example := &places[0]
	for i := range places {
		place := &places[i]
		lead := names.Counts[place.Name] - names.Counts[example.Name]
		busier := lead > 0 || lead == 0 && place.Count > example.Count
		if measured && busier || !measured && place.Path == file && example.Path != file {
			example = place
		}
	}
	return example
}

// votes returns a rule's places, less generated files and libraries that few files import.
func (s *survey) votes(rule *abi.ConventionRule) []matcher.Place {
	all := s.finder.Find(rule.When)
	var names matcher.Tally
	for _, place := range all {
		names.Add(place.Name, 1)
	}
	var places []matcher.Place
	for _, place := range all {
		if !s.generated[place.Path] && (len(rule.When[0].Imports) == 0 || names.Counts[place.Name] >= s.rules.Evidence) {
			places = append(places, place)
		}
	}
	return places
}

// isHabit weighs the evidence. In a large tree, a handful of files are an exception.
func (s *survey) isHabit(rule *abi.ConventionRule, places []matcher.Place, files int) bool {
	first, enough := &rule.When[0], max(s.rules.Evidence, min(len(s.voters)/100, 10))
	if rule.Share > 0 {
		peers := 0
		for _, file := range s.voters {
			if !file.Test && (len(first.Syntax) == 0 || slices.Contains(first.Syntax, file.Syntax)) {
				peers++
			}
		}
		return files >= enough && files*100 >= peers*rule.Share
	}
	uses := 0
	for _, place := range places {
		uses += place.Count
	}
	// Many uses in few files count too: routes are often listed in one.
	return files >= enough && (len(first.Code) == 0 || uses >= 2*enough) || uses >= 5*enough
}

// settings words the values that a tool's file gives to the keys.
func (s *survey) settings(keys []string, place *matcher.Place) string {
	table := place.Node
	if table == nil && len(keys) > 0 {
		table = s.finder.Document(place.Path)
	}
	var set []string
	for _, key := range keys {
		if values := table.Find(key).Strings(); len(values) > 0 {
			if len(values) > 8 {
				values = append(values[:8:8], "…")
			}
			set = append(set, matcher.Quote(strings.TrimPrefix(key, "*.")+": "+strings.Join(values, ", ")))
		}
	}
	if len(set) == 0 {
		return ""
	}
	return " Settings: " + strings.Join(set, ", ") + "."
}
