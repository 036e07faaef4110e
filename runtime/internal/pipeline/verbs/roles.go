package verbs

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/model/excerpt"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/wasm/abi"
)

// explore asks about each partition that holds source.
func (a *asker) explore(ctx context.Context) error {
	var said []abi.Note
	for _, report := range a.call.Facts.Map.Reports {
		if report.Files == 0 {
			continue
		}
		prompt := facts.Prompt{Name: report.Partition}
		for _, module := range a.call.Facts.Map.Modules {
			if slices.Contains(report.Modules, module.Path) {
				prompt.Modules = append(prompt.Modules, module)
			}
		}
		quoter := excerpt.Quoter{Disk: a.Source, Never: a.Policy.Model.Never}
		prompt.Listing, prompt.Excerpts = quoter.Quote(spread(report.Sources, report.Modules), a.room(prompt))
		// Keyed by its own files alone: a change elsewhere moves the prompt's facts, but not the answer.
		reply, state, err := ask(a, prompt, report.Partition+quoter.Digest(report.Sources), (*claims).check)
		if err != nil {
			return err
		}
		if state == answered || state == partly {
			a.added.Answered = append(a.added.Answered, report.Partition)
			said = append(said, reply.notes(report.Partition, "", "purpose", "boundary", "gotcha", "convention")...)
		}
		if state == partly || state == failed {
			a.added.Unanswered = append(a.added.Unanswered, report.Partition)
		}
	}
	var err error
	a.added.Fresh, err = a.hold(ctx, said)
	return err
}

// spread moves each module's best file to the front, so that a small module is quoted beside a large one.
func spread(sources []abi.Source, modules []string) []abi.Source {
	var best, rest []abi.Source
	seen := map[string]bool{}
	for _, source := range sources {
		dir := path.Dir(source.Path)
		for dir != "." && !slices.Contains(modules, dir) {
			dir = path.Dir(dir)
		}
		if seen[dir] {
			rest = append(rest, source)
		} else {
			seen[dir], best = true, append(best, source)
		}
	}
	return append(best, rest...)
}

// consolidate folds the explorers' conventions and gotchas: in batches if the partitions are many,
// and then all at once.
func (a *asker) consolidate(ctx context.Context) error {
	known, size := a.call.Facts, a.Policy.Model.Batch
	if known.Model.Waiting {
		partitions := len(slices.DeleteFunc(slices.Clone(known.Map.Reports), func(r abi.Report) bool { return r.Files == 0 }))
		if a.Exchange.Expect(1); partitions > size {
			a.Exchange.Expect((partitions + size - 1) / size)
		}
		return nil
	}
	raw := slices.DeleteFunc(slices.Clone(known.Model.Fresh), func(note abi.Note) bool { return note.Kind != "gotcha" && note.Kind != "convention" })
	notes := raw
	if partitions := known.Model.Answered; len(partitions) > size {
		notes = nil
		for batch := range slices.Chunk(partitions, size) {
			own := slices.DeleteFunc(slices.Clone(raw), func(note abi.Note) bool { return !slices.Contains(batch, note.From) })
			folded, err := a.fold(ctx, strings.Join(batch, ", "), own)
			if err != nil {
				return err
			}
			notes = append(notes, folded...)
		}
		if a.added.Waiting {
			a.Exchange.Expect(1)
			return nil
		}
	}
	var err error
	a.added.Fresh, err = a.fold(ctx, "all partitions", notes)
	a.replaced = raw
	return err
}

// fold returns what the recorder makes of the notes or, with no reply, the notes themselves.
func (a *asker) fold(ctx context.Context, name string, notes []abi.Note) ([]abi.Note, error) {
	// One reader's notes need no joining, and a harness is spared a round.
	if !slices.ContainsFunc(notes, func(note abi.Note) bool { return note.From != notes[0].From }) {
		return notes, nil
	}
	// What does not fit the budget is kept as it is.
	shown := len(notes)
	for shown > 2 && a.room(facts.Prompt{Name: name, Notes: notes[:shown]}) < 0 {
		shown = shown * 9 / 10
	}
	reply, state, err := ask(a, facts.Prompt{Name: name, Notes: notes[:shown]}, "", (*claims).check)
	if state != answered {
		return notes, err
	}
	var folded []abi.Note
	for _, note := range reply.notes("", "", "gotcha", "convention") {
		// It has read no file, so it can cite only those that the explorers did.
		if i := slices.IndexFunc(notes, func(n abi.Note) bool { return n.File == note.File }); i >= 0 {
			note.From = notes[i].From
			folded = append(folded, note)
		} else {
			a.added.Dropped++
		}
	}
	folded, err = a.hold(ctx, folded)
	return append(folded, notes[shown:]...), err
}

func linked(topology *facts.Topology) []facts.Neighbor {
	return slices.DeleteFunc(slices.Clone(topology.Neighbors), func(n facts.Neighbor) bool { return !n.Scanned || n.Strength == neighbor.Low })
}

// scanNeighbors asks about each confirmed sibling that has a link to the workspace.
func (a *asker) scanNeighbors(ctx context.Context) error {
	var said []abi.Note
	for _, n := range linked(&a.call.Facts.Topology) {
		disk, err := a.Parent.Open(n.Name)
		if err != nil {
			return fmt.Errorf("%s: %w", n.Path, err)
		}
		prompt := facts.Prompt{Name: n.Name, Neighbor: n}
		quoter := excerpt.Quoter{Disk: disk, Never: a.Policy.Model.Never}
		if prompt.Excerpts, err = a.usedCode(ctx, n, quoter, a.room(prompt)*2/3); err != nil {
			return fmt.Errorf("%s: %w", n.Path, err)
		}
		var sources []abi.Source
		for _, file := range n.Read {
			sources = append(sources, abi.Source{Path: file})
		}
		listing, described := quoter.Quote(sources, a.room(prompt))
		prompt.Listing, prompt.Excerpts = listing, prompt.Excerpts+described
		reply, state, err := ask(a, prompt, "", (*claims).check)
		if err != nil {
			return err
		}
		if state == answered || state == partly {
			a.added.Answered = append(a.added.Answered, n.Path)
			said = append(said, reply.notes(n.Path, n.Path+"/", "purpose", "contract")...)
		}
	}
	var err error
	a.added.Fresh, err = a.hold(ctx, said)
	return err
}

// usedCode quotes a neighbour's definitions of the names that the workspace uses, where it imports the
// neighbour: a README seldom states the contracts that a caller leans on.
func (a *asker) usedCode(ctx context.Context, n facts.Neighbor, theirs excerpt.Quoter, budget int) (string, error) {
	var packages []string
	for _, link := range n.Links {
		if link.Direction == "out" {
			packages = append(packages, link.Name)
		}
	}
	scanner, err := a.Scanner()
	if err != nil {
		return "", err
	}
	uses, err := excerpt.Quoter{Disk: a.Source, Never: a.Policy.Model.Never}.Uses(ctx, scanner, sourcesOf(a.call.Facts.Map.Reports), packages)
	if err != nil || len(uses) == 0 {
		return "", err
	}
	found, err := scanner.Survey(ctx, theirs.Disk, abi.SurveyRequest{
		Tree: abi.Tree{Version: abi.Version, Limits: a.Tree.Limits},
		Map:  &abi.MapOptions{Rules: a.Policy.Map, Sources: true},
	})
	if err != nil {
		return "", err
	}
	// The root's code first: of two definitions of a name, the outer is the likelier import.
	sources := sourcesOf(found.Map.Reports)
	sources = slices.DeleteFunc(sources, func(s abi.Source) bool { return strings.EqualFold(path.Ext(s.Path), ".md") })
	slices.SortStableFunc(sources, func(x, y abi.Source) int { return strings.Count(x.Path, "/") - strings.Count(y.Path, "/") })
	return theirs.Definitions(ctx, scanner, sources, uses, budget)
}

func sourcesOf(reports []abi.Report) (sources []abi.Source) {
	for _, report := range reports {
		sources = append(sources, report.Sources...)
	}
	return sources
}

// tie asks what a change here means for the neighbours, from what was said of each.
func (a *asker) tie(ctx context.Context) error {
	known := a.call.Facts
	notes := slices.DeleteFunc(slices.Clone(known.Model.Fresh), func(note abi.Note) bool { return !strings.HasPrefix(note.From, "../") })
	neighbors := linked(&known.Topology)
	if known.Model.Waiting && len(neighbors) > 0 {
		a.Exchange.Expect(1)
		return nil
	} else if len(notes) == 0 {
		return nil
	}
	reply, state, err := ask(a, facts.Prompt{Name: "all neighbours", Notes: notes}, "", (*claims).check)
	if state != answered {
		return err
	}
	a.added.Answered = []string{"../"}
	a.added.Fresh, err = a.hold(ctx, reply.notes("../", "", "link"))
	return err
}
