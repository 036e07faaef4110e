package operation

import (
	"slices"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/note"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/usage"
	"example.com/runner/wasm/internal/walk"
)

// contextOf gathers what is known of the files that a survey has located for its first text.
func contextOf(tree *walk.Tree, files []source.File, found *abi.Survey, options *abi.ContextOptions) *abi.Context {
	var likely []abi.Hint
	if len(found.Located) > 0 {
		likely = abi.Likely(found.Located[0], options.Score)
	}
	named := note.Tree{Paths: tree.Files, Sources: files}
	if found.Map != nil {
		named.Modules = slices.Clone(found.Map.Modules)
		for _, other := range found.Map.Others {
			named.Modules = append(named.Modules, abi.Module{Name: other.Name, Path: other.Path})
		}
	}
	context := new(abi.Context)
	context.Notes, context.ForeignNotes = note.About(named, likely, options.Pages)
	for _, hint := range likely {
		if i := slices.IndexFunc(files, func(file source.File) bool { return file.Path == hint.Path }); i >= 0 {
			context.Files = append(context.Files, usage.SurfaceOf(&files[i]))
		}
	}
	return context
}
