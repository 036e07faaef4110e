package verbs

import (
	"maps"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/wasm/abi"
)

// claimsOf gives the statements of a map that make it out of date when they change.
func claimsOf(drawn *abi.Map) []string {
	claims := []string{}
	for _, module := range drawn.Modules {
		claims = append(claims, "module "+text.Code(module.Name)+" in "+text.Code(module.Path))
	}
	for _, module := range drawn.Others {
		claims = append(claims, "module "+text.Code(module.Name)+" in "+text.Code(module.Path))
	}
	for _, pkg := range drawn.Packages {
		for kind, command := range pkg.Commands {
			if !command.FromCI { // the map does not show those
				claims = append(claims, kind+" command of "+text.Code(pkg.Path)+": "+text.Code(command.Run))
			}
		}
	}
	slices.Sort(claims)
	return slices.Compact(claims)
}

func (e *Env) auditMap(call *engine.Call) error {
	if err := e.auditCaps(call); err != nil {
		return err
	}
	conflicts, err := call.Files.Conflicts(call.Facts.Memory)
	if err != nil {
		return err
	}
	for _, c := range conflicts {
		if outputs.Allowed(call.Facts, c.Path) {
			findConflict(call, c)
		}
	}
	inputs, err := ReadMapInputs(call.Files, call.Facts)
	if err != nil {
		return err
	}
	if inputs == nil {
		// With no such file there is no map, or it is another tool's.
		name, data, err := outputs.Read(call.Files, call.Facts, outputs.MapInputs)
		if data != nil {
			call.Find(name, 1, "this is not valid JSON; run `runner map`")
		}
		return err
	}
	remedy := "run `runner map"
	if len(call.Facts.Map.Only) > 0 {
		remedy += " only=" + strings.Join(call.Facts.Map.Only, ",")
	}
	if call.Facts.Team != "" {
		remedy += " team=" + call.Facts.Team
	}
	remedy += "`"
	pagePath, page, err := outputs.Read(call.Files, call.Facts, outputs.MapPage)
	if err != nil {
		return err
	}
	if !e.uses(call, "map") {
		return nil
	}
	if _, written := e.Policy.Writer(outputs.MapPage); page == nil && written && outputs.Allowed(call.Facts, pagePath) && e.Policy.Merge.New.Present == "add" {
		call.Find(pagePath, 1, "the map is missing; %s", remedy)
	}
	if len(e.LeftOut) > 0 {
		call.Notice("this checkout is sparse, so the map was not compared with the code")
		return nil
	}
	for _, claim := range inputs.Claims {
		if _, holds := slices.BinarySearch(call.Facts.Claims, claim); !holds {
			last := claim[max(0, strings.LastIndex(claim, " `")):]
			call.Find(pagePath, lineOf(text.Decode(page), "|"+last, last), "out of date: the %s is gone; %s", claim, remedy)
		}
	}
	slices.Sort(inputs.Claims)
	for _, claim := range call.Facts.Claims {
		if _, known := slices.BinarySearch(inputs.Claims, claim); !known {
			call.Find(pagePath, 1, "out of date: the %s is new; %s", claim, remedy)
		}
	}
	return nil
}

// lineOf returns the line of the first of the parts that occurs, or 1.
func lineOf(content string, parts ...string) int {
	for _, part := range parts {
		if before, _, found := strings.Cut(content, part); found {
			return strings.Count(before, "\n") + 1
		}
	}
	return 1
}

// auditCaps holds each page to the cap of the merge step that writes it. A step that names the very
// page wins over one that writes its whole folder.
func (e *Env) auditCaps(call *engine.Call) error {
	caps, data := map[string]string{}, call.Facts.Data()
	for _, name := range slices.Sorted(maps.Keys(e.Policy.Steps)) {
		step := e.Policy.Steps[name]
		if step.Verb != "merge" || !step.Enabled {
			continue
		}
		pattern := data.OutputPattern(name)
		if !strings.HasPrefix(pattern, call.Facts.Memory+"/") {
			continue
		}
		pages, err := outputs.List(call.Files, call.Facts, pattern)
		if err != nil {
			return err
		}
		for _, page := range pages {
			if page == pattern || caps[page] == "" {
				caps[page] = step.Cap
			}
		}
	}
	for page, name := range caps {
		data, err := call.Files.Read(page)
		if err != nil {
			return err
		}
		// Line ends are the checkout's choice, so they do not count.
		content, limit := text.LF(text.Decode(data)), e.Policy.Cap(name)
		if lines := strings.Count(strings.TrimSuffix(content, "\n"), "\n") + 1; lines > limit.Lines {
			call.Find(page, limit.Lines+1, "%d lines are over the cap of %d; run `runner map`, shorten the notes, or raise caps.%s", lines, limit.Lines, name)
		} else if len(content) > limit.Bytes {
			call.Find(page, strings.Count(content[:limit.Bytes], "\n")+1,
				"%d bytes are over the cap of %d; run `runner map`, shorten the notes, or raise caps.%s", len(content), limit.Bytes, name)
		}
	}
	return nil
}
