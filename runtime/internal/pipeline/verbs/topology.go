package verbs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/wasm/abi"
)

// topology scans the confirmed siblings, and adds the facts. Other steps write them.
func (e *Env) topology(ctx context.Context, call *engine.Call) (engine.AddFacts, error) {
	found, err := e.survey(ctx, call)
	if err != nil {
		return nil, err
	}
	if e.Parent == nil || found.Outlook == nil {
		return nil, errors.New("the topology needs the parent folder, and a step with the verb preflight before it")
	}
	siblings, err := e.Parent.List()
	if err != nil {
		return nil, err
	}
	data := call.Facts.Data()
	pages, err := outputs.Pages(call.Files, call.Facts, outputs.NeighborPages)
	if err != nil {
		return nil, err
	}
	earlier, err := earlierNeighbors(call)
	if err != nil {
		return nil, err
	}

	ours := neighbor.Side{Name: call.Facts.Project, Outlook: found.Outlook}
	drawn := facts.Topology{
		Self: repositoryOf(cmp.Or(call.Facts.Map.Name, ours.Name, "project"), found), Unread: ours.Unread,
		Neighbors: []facts.Neighbor{}, Unreadable: []string{}, Spared: []string{}, Unknown: []string{},
	}
	for _, sibling := range siblings {
		next, known := earlier[sibling.Name]
		if slices.Contains(call.Facts.Neighbors.Confirmed, sibling.Name) {
			switch theirs, err := e.surveySibling(ctx, sibling.Name, abi.SurveyRequest{Outlook: true}); {
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case err != nil:
				call.Notice("../%s cannot be read, and is left out of the scan: %v", text.OneLine(sibling.Name), err)
				drawn.Unreadable = append(drawn.Unreadable, sibling.Name)
			default:
				next, known = e.neighborOf(ours, sibling.Name, theirs), true
			}
		}
		page := neighbor.PageName(sibling.Name, siblings)
		paged := next
		paged.Name, paged.Path, paged.Page = sibling.Name, "../"+sibling.Name, page
		file := data.WithNeighbor(paged).Output(outputs.NeighborPages)
		hasPage := slices.Contains(pages, file)
		if hasPage && !next.Scanned {
			drawn.Spared = append(drawn.Spared, file)
			if !known {
				drawn.Unknown = append(drawn.Unknown, file)
			}
		}
		// One that has sunk to low keeps its page, which then says so.
		if hasPage || next.Scanned && next.Strength != neighbor.Low {
			next.Page = page
		}
		next.Path = paged.Path
		if known {
			drawn.Neighbors = append(drawn.Neighbors, next)
		}
	}
	slices.SortStableFunc(drawn.Neighbors, func(a, b facts.Neighbor) int { return neighbor.Compare(a.Strength, b.Strength) })
	drawn.Unscanned, drawn.Missing = leftOut(ours, siblings, &drawn)
	return func(f *facts.Facts) { f.Topology = drawn }, nil
}

// surveySibling gives one sibling a mount of its own, and the built-in detection tables.
func (e *Env) surveySibling(ctx context.Context, name string, req abi.SurveyRequest) (*abi.Survey, error) {
	tree, err := e.Parent.Open(name)
	if err != nil {
		return nil, err
	}
	scanner, err := e.Scanner()
	if err != nil {
		return nil, err
	}
	req.Tree = abi.Tree{Version: abi.Version, Limits: e.Tree.Limits}
	return scanner.Survey(ctx, tree, req)
}

func repositoryOf(name string, found *abi.Survey) facts.Repository {
	var parts []string
	for _, language := range found.Scan.Languages {
		parts = append(parts, language.Name)
	}
	if len(parts) == 0 && len(found.Scan.Packages) > 0 {
		parts = append(parts, found.Scan.Packages[0].Ecosystem)
	}
	parts = append(parts, found.Scan.Frameworks...)
	const named = 4
	return facts.Repository{
		Name: name, Ecosystem: strings.Join(parts[:min(len(parts), named)], ", "),
		Purpose: found.Outlook.Purpose, Interfaces: found.Outlook.Interfaces,
	}
}

func (e *Env) neighborOf(ours neighbor.Side, name string, found *abi.Survey) facts.Neighbor {
	theirs := neighbor.Side{Name: name, Outlook: found.Outlook}
	links := neighbor.Links(ours, theirs)
	return facts.Neighbor{
		Repository: repositoryOf(name, found), Scanned: true, Strength: e.Policy.Topology.Strength(links),
		Links: links, Edges: edgesOf(links), SharedDependencies: neighbor.CommonNeeds(ours, theirs), Read: theirs.Read,
	}
}

// edgesOf relies on links being grouped by direction.
func edgesOf(links []neighbor.Link) []facts.Edge {
	edges := []facts.Edge{}
	for _, link := range links {
		if len(edges) == 0 || edges[len(edges)-1].Direction != link.Direction {
			edges = append(edges, facts.Edge{Direction: link.Direction})
		}
		if edge := &edges[len(edges)-1]; !slices.Contains(edge.Kinds, link.Kind) {
			edge.Kinds = append(edge.Kinds, link.Kind)
		}
	}
	return edges
}

// earlierNeighbors returns what the last run stored, so that a sibling that is not scanned keeps its
// row and its edges. A damaged file is none.
func earlierNeighbors(call *engine.Call) (map[string]facts.Neighbor, error) {
	_, data, err := outputs.Read(call.Files, call.Facts, outputs.NeighborsStored)
	var stored []facts.Neighbor
	for _, version := range slices.Backward(store.Versions(data)) {
		var side []facts.Neighbor
		if err != nil || text.ReadJSON(version, &side) != nil {
			return nil, err
		}
		stored = append(stored, side...)
	}
	earlier := map[string]facts.Neighbor{}
	for _, n := range stored {
		links := append([]neighbor.Link{}, n.Links...)
		earlier[n.Name] = facts.Neighbor{
			Repository: facts.Repository{Name: n.Name, Ecosystem: n.Ecosystem, Purpose: n.Purpose, Interfaces: []abi.Interface{}},
			Strength:   n.Strength, Links: links, Edges: edgesOf(links), SharedDependencies: []string{}, Read: []string{},
		}
	}
	return earlier, nil
}

// leftOut returns the first reference to each folder of which the topology says nothing else.
func leftOut(ours neighbor.Side, siblings []neighbor.Sibling, drawn *facts.Topology) (unscanned, missing []abi.Reference) {
	unscanned, missing = []abi.Reference{}, []abi.Reference{}
	told := append([]string{ours.Name}, drawn.Unreadable...)
	for _, n := range drawn.Neighbors {
		told = append(told, n.Name)
	}
	for _, reference := range ours.References {
		switch {
		case slices.Contains(told, reference.Sibling):
			continue
		case slices.ContainsFunc(siblings, func(s neighbor.Sibling) bool { return s.Name == reference.Sibling }):
			unscanned = append(unscanned, reference)
		default:
			missing = append(missing, reference)
		}
		told = append(told, reference.Sibling)
	}
	return unscanned, missing
}
