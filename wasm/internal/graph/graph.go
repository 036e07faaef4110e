// Package graph resolves imports as each language does.
package graph

import (
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// Graph links the files that were given to [Build].
type Graph = resolve.Graph

// Build resolves all the files' imports.
func Build(tree *walk.Tree, project *detect.Result, files []source.File) *Graph {
	return NewBuilder(tree, project, files).ResolveAll()
}

// BuildUnderTest is [Build] with what the product's files load when tests run them.
func BuildUnderTest(tree *walk.Tree, project *detect.Result, files []source.File) *Graph {
	b := NewBuilder(tree, project, files)
	b.UnderTest = true
	return b.ResolveAll()
}

// NewBuilder returns a builder that resolves the imports of the files that it is asked for.
func NewBuilder(tree *walk.Tree, project *detect.Result, files []source.File) *resolve.Builder {
	outlined := make([]resolve.File, len(files))
	for i := range files {
		outlined[i] = resolve.File{Source: &files[i].Source, Syntax: files[i].Syntax, Outline: &files[i].Outline}
	}
	resolvers := map[string]func(int){}
	return resolve.New(tree, project, outlined, func(b *resolve.Builder, file int) {
		syntax := files[file].Syntax
		if newResolver := lang.Of(syntax).Resolver; resolvers[syntax] == nil && newResolver != nil {
			resolvers[syntax] = newResolver(b)
		}
		if resolvers[syntax] != nil {
			resolvers[syntax](file)
		}
	})
}
