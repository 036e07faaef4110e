package verbs

import (
	"cmp"
	"context"
	"slices"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/wasm/abi"
)

// auditMentions reports the paths and scripts that people have named and that are gone.
func (e *Env) auditMentions(ctx context.Context, call *engine.Call) error {
	if len(e.LeftOut) > 0 {
		call.Notice("this checkout is sparse, so the paths that notes and instructions name were not checked")
		return nil
	}
	pages, err := memoryPages(call)
	if err != nil {
		return err
	}
	scanner, err := e.Scanner()
	if err != nil {
		return err
	}
	request := abi.MentionsRequest{Tree: e.Tree, Rules: e.Policy.Mentions}
	for _, page := range pages {
		request.Pages = append(request.Pages, page.MentionPage)
	}
	found, err := scanner.Mentions(ctx, e.Source, request)
	if err != nil {
		return err
	}
	for _, m := range found.Missing {
		message := text.Code(m.Name) + " is not in the repository"
		if m.Call != "" {
			message = text.Code(m.Call+" "+m.Name) + " names no script of the repository"
		}
		if m.Near != "" {
			message += "; did you mean " + text.Code(m.Near) + "?"
		} else {
			message += "; correct it, or add <!-- runner:ignore --> to the line"
		}
		call.Find(m.Path, m.Line, "%s", message)
	}
	return nil
}

// memoryPages reads the notes, and the pages of the map and of the topology. The latter speak of other repositories.
func memoryPages(call *engine.Call) ([]abi.NotePage, error) {
	notes, notesErr := outputs.List(call.Files, call.Facts, outputs.NotesFolder+"/*.md")
	project, modules, mapErr := outputs.MapPages(call.Files, call.Facts)
	topology, topologyErr := outputs.Beside(call.Files, call.Facts, outputs.TopologyPage)
	neighbors, neighborsErr := outputs.Pages(call.Files, call.Facts, outputs.NeighborPages)
	if err := cmp.Or(notesErr, mapErr, topologyErr, neighborsErr); err != nil {
		return nil, err
	}
	known := call.Facts.Data()
	own, topologyPage := slices.Concat(notes, project, modules), known.Output(outputs.TopologyPage)
	modulePattern := known.OutputPattern(outputs.ModulePages)
	var pages []abi.NotePage
	seen := map[string]bool{}
	for i, name := range slices.Concat(own, topology, neighbors) {
		if seen[name] {
			continue
		}
		seen[name] = true
		data, err := call.Files.Read(name)
		if err != nil {
			return nil, err
		}
		foreign := i >= len(own) || name == topologyPage || slices.Contains(neighbors, name)
		page := abi.NotePage{MentionPage: abi.MentionPage{Path: name, Text: text.LF(text.Decode(data)), Foreign: foreign}}
		if slices.Contains(modules, name) {
			page.Module = outputs.PageName(modulePattern, name)
		}
		pages = append(pages, page)
	}
	return pages, nil
}
