package verbs

import (
	"slices"
	"strings"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/engine"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/wasm/abi"
)

// holdsBack skips a step that would replace pages of the memory folder with what a part of the tree shows,
// or that would put a committed map in a branch's diff. With only=, the user has asked for just that.
func (e *Env) holdsBack(call *engine.Call, pages []page) (bool, error) {
	if len(e.Choices.Only) > 0 {
		return false, nil
	}
	if len(e.LeftOut) == 0 {
		held := e.sparesCommittedMap(call, pages)
		if held {
			call.Skip()
		}
		return held, nil
	}
	for _, page := range pages {
		if !strings.HasPrefix(page.path, call.Facts.Memory+"/") {
			continue
		}
		if old, err := call.Files.Read(page.path); old != nil || err != nil {
			call.Notice("this checkout is sparse, so the map was left as it is; draw it in a whole checkout, or narrow it with only=FOLDER")
			call.Skip()
			return true, err
		}
	}
	return false, nil
}

// sparesCommittedMap leaves a committed map to `runner map`, or every two branches would conflict in it.
// A model's prose has been paid for, so it is written.
func (e *Env) sparesCommittedMap(call *engine.Call, pages []page) bool {
	inMemory := func(p page) bool { return strings.HasPrefix(p.path, store.Memory+"/") }
	ofMap := slices.Contains(call.Step.Needs, "map") && slices.ContainsFunc(pages, inMemory)
	if !ofMap || call.Facts.Command != "apply" || e.Exchange != nil {
		return false
	}
	name, data, _ := outputs.Read(call.Files, call.Facts, outputs.MapPage) // the step that writes it meets any error
	return data != nil && call.Files.Tracks(name)
}

func (e *Env) isLeftOut(file string) bool {
	_, found := slices.BinarySearch(e.LeftOut, file)
	return found
}

// leftOutArea names the top folders and files of which the checkout lacks something.
func (e *Env) leftOutArea() abi.Unmapped {
	area := abi.Unmapped{Reason: "wholly or partly outside the sparse checkout"}
	for _, name := range e.LeftOut {
		top, _, _ := strings.Cut(name, "/")
		area.Paths = append(area.Paths, top)
	}
	area.Paths = slices.Compact(area.Paths)
	return area
}
