package wasm

import (
	"context"

	"github.com/spf13/afero"

	"example.com/runner/wasm/abi"
)

// Map gives the tree's modules, their dependencies, and its entry points, conventions and landmines.
func (s *Scanner) Map(ctx context.Context, tree afero.Fs, req abi.MapRequest) (*abi.CodeMap, error) {
	return call[abi.CodeMap](ctx, s, "map", tree, req)
}
