package verbs

import (
	"cmp"
	"context"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/wasm/abi"
)

// MapInputs are stored beside the map, so that any clone can draw the same one again.
type MapInputs struct {
	Name   string   `json:"name"`
	Team   string   `json:"team"`
	Teams  []string `json:"teams"`
	Only   []string `json:"only"`
	Claims []string `json:"claims"`
}

// ReadMapInputs returns what the map was made from, or nil if that is not known.
func ReadMapInputs(files *store.Overlay, known *facts.Facts) (*MapInputs, error) {
	_, data, err := outputs.Read(files, known, outputs.MapInputs)
	inputs := new(MapInputs)
	if err != nil || text.ReadJSON(store.Versions(data)[0], inputs) != nil {
		return nil, err
	}
	return inputs, nil
}

func (e *Env) mapRequest(call *engine.Call) (*abi.MapOptions, error) {
	req := &abi.MapOptions{Rules: e.Policy.Map, Conventions: e.Policy.Conventions, Landmines: e.Policy.Landmines, Only: e.Choices.Only, Sources: e.Exchange != nil}
	pattern := call.Facts.Data().OutputPattern(outputs.ModulePages)
	pages, err := outputs.Pages(call.Files, call.Facts, outputs.ModulePages)
	for _, page := range pages {
		req.Pages = append(req.Pages, outputs.PageName(pattern, page))
	}
	return req, err
}

// drawMap adds the map's facts. Other steps write them.
func (e *Env) drawMap(ctx context.Context, call *engine.Call) (engine.AddFacts, error) {
	found, err := e.survey(ctx, call)
	if err != nil {
		return nil, err
	}
	stored, err := ReadMapInputs(call.Files, call.Facts)
	if err != nil {
		return nil, err
	}
	drawn := *found.Map
	// The folder's name comes last, since a clone may have another.
	drawn.Name = cmp.Or(drawn.Name, cmp.Or(stored, new(MapInputs)).Name, call.Facts.Project, "project")

	if len(e.LeftOut) > 0 {
		drawn.Unmapped = append(drawn.Unmapped, e.leftOutArea())
	}

	partitions := 0
	for _, report := range drawn.Reports {
		partitions += min(report.Files, 1)
	}
	if partitions >= e.Policy.Map.ManyPartitions && len(drawn.Only) == 0 && (stored == nil && call.Facts.Command == "apply" || call.Facts.Command == "map") {
		call.Notice("a large repository (%d partitions); for a closer map of one part, add only=FOLDER", partitions)
	}
	claims := claimsOf(&drawn)
	return func(f *facts.Facts) { f.Map, f.Claims = drawn, claims }, nil
}
