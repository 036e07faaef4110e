package verbs

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/neighbor"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/wasm/abi"
)

// neighborUses returns the neighbours that a likely file imports, or that import one.
func (e *Env) neighborUses(ctx context.Context, call *engine.Call, found *abi.Survey) ([]facts.NeighborUse, error) {
	uses := []facts.NeighborUse{}
	if found.Context == nil || len(found.Context.Files) == 0 || found.Outlook == nil {
		return uses, nil
	}
	focus := call.Facts.Request
	for _, place := range found.Pointers[0].Places {
		focus += "\n" + place.Signature
	}
	for _, n := range knownNeighbors(call, found.Outlook) {
		use := facts.NeighborUse{Path: "../" + n.Name, Purpose: n.Purpose}
		theirs, ours := neighbor.Packages(n.Links, neighbor.Out), neighbor.Packages(n.Links, neighbor.In)
		var taken []string
		for _, imported := range importsOf(found.Context.Files, n.Name, theirs) {
			names := focusFirst(imported.Names, focus)
			use.Imports, taken = append(use.Imports, crossing(imported, "", imported.Path, names)), append(taken, names...)
		}
		// Only a neighbour that the user has confirmed is opened.
		if n.Scanned && len(ours)+len(taken) > 0 {
			sibling, err := e.surveySibling(ctx, n.Name, abi.SurveyRequest{Usage: &abi.UsageOptions{Packages: ours, Symbols: taken}})
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if err != nil {
				call.Notice("the code of %s cannot be read, so the brief may lack its ties to this work: %v", text.OneLine(use.Path), err)
			} else if sibling.Usage != nil {
				use.Definitions = definitionsOf(taken, sibling.Usage.Definitions)
				use.Importers = e.importers(found, ours, sibling.Usage.Imports, use.Path+"/")
			}
		}
		if len(use.Imports)+len(use.Importers) > 0 {
			addPromises(call, &use, n, found.Context.ForeignNotes)
			uses = append(uses, use)
		}
	}
	return uses, nil
}

// knownNeighbors are those of today's topology, else of the stored one, and then those that only a manifest names.
func knownNeighbors(call *engine.Call, outlook *abi.Outlook) []facts.Neighbor {
	known := slices.Clone(call.Facts.Topology.Neighbors)
	if len(known) == 0 {
		stored, _ := earlierNeighbors(call) // the topology is optional, and its own step reports a file that cannot be read
		for _, name := range slices.Sorted(maps.Keys(stored)) {
			known = append(known, stored[name])
		}
	}
	for _, reference := range outlook.References {
		at := slices.IndexFunc(known, func(n facts.Neighbor) bool { return n.Name == reference.Sibling })
		if at < 0 {
			at, known = len(known), append(known, facts.Neighbor{Repository: facts.Repository{Name: reference.Sibling}})
		}
		link := neighbor.Link{Kind: reference.Kind, Direction: neighbor.Out, Name: reference.Name}
		known[at].Links = append(slices.Clip(known[at].Links), link)
	}
	return known
}

// importers keeps the imports of a neighbour that reach a likely file, those of the likeliest first.
func (e *Env) importers(found *abi.Survey, packages []string, imports []abi.Import, within string) []facts.Crossing {
	var crossings []facts.Crossing
	for _, file := range found.Context.Files {
		for _, imported := range imports {
			for _, name := range packages {
				rules := &e.Policy.Map
				pkg := neighbor.Package{Name: name, Folder: folderOf(found.Outlook, name), Wrappers: rules.Wrappers, EntryFiles: rules.EntryFiles}
				if names, reaches := pkg.Takes(imported, file); reaches {
					crossings = append(crossings, crossing(imported, within, file.Path, names))
					break
				}
			}
		}
	}
	return crossings
}

func folderOf(outlook *abi.Outlook, pkg string) string {
	for _, offered := range outlook.Interfaces {
		if offered.Kind == "package" && offered.Name == pkg {
			return path.Dir(offered.Evidence)
		}
	}
	return "."
}

func crossing(imported abi.Import, within, from string, names []string) facts.Crossing {
	return facts.Crossing{Place: fmt.Sprintf("%s%s:%d", within, imported.File, imported.Line), From: from, Names: names}
}

// importsOf gives the files' imports of a sibling, and joins those that one file makes of one path.
func importsOf(files []abi.Surface, sibling string, packages []string) []abi.Import {
	var imports []abi.Import
	for _, file := range files {
		for _, imported := range file.Imports {
			at := slices.IndexFunc(imports, func(other abi.Import) bool { return other.File == imported.File && other.Path == imported.Path })
			if at >= 0 {
				imports[at].Names = slices.Concat(imports[at].Names, imported.Names)
			} else if neighbor.LeadsTo(imported, sibling, packages) {
				imports = append(imports, imported)
			}
		}
	}
	return imports
}

// focusFirst lists each name once, and first those that the focus holds.
func focusFirst(names []string, focus string) []string {
	var near, far []string
	for i, name := range names {
		switch {
		case slices.Contains(names[:i], name):
		case strings.Contains(focus, name):
			near = append(near, name)
		default:
			far = append(far, name)
		}
	}
	return append(near, far...)
}

// definitionsOf leaves out a name that several files define, since it is not known which one is imported.
func definitionsOf(names []string, all []abi.Export) []abi.Export {
	var kept []abi.Export
	for i, name := range names {
		at := slices.IndexFunc(all, func(d abi.Export) bool { return d.Name == name })
		elsewhere := func(d abi.Export) bool { return d.Name == name && d.File != all[at].File }
		if at >= 0 && !slices.Contains(names[:i], name) && !slices.ContainsFunc(all, elsewhere) {
			kept = append(kept, all[at])
		}
	}
	return kept
}

// addPromises adds a neighbour's API descriptions and its page, with what people wrote there.
func addPromises(call *engine.Call, use *facts.NeighborUse, n facts.Neighbor, notes []abi.PageNote) {
	for _, offered := range n.Interfaces {
		if slices.Contains([]string{"openapi", "proto", "graphql"}, offered.Kind) {
			use.Contracts = append(use.Contracts, use.Path+"/"+offered.Evidence)
		}
	}
	written := n.Page != ""
	n.Path, n.Page = use.Path, cmp.Or(n.Page, neighbor.PageName(n.Name, nil))
	page := call.Facts.Data().WithNeighbor(n).Output(outputs.NeighborPages)
	if pages, _ := outputs.Pages(call.Files, call.Facts, outputs.NeighborPages); written || slices.Contains(pages, page) {
		use.Page = page
	}
	for _, note := range notes {
		if note.Page == page || strings.Contains(note.Text, text.Code(use.Path)) {
			use.Notes = append(use.Notes, note)
		}
	}
}
