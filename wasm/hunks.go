package wasm

import (
	"context"

	"github.com/spf13/afero"

	"example.com/runner/wasm/abi"
)

// Hunks splits a change into parts that a test can hold, says how to break each, and looks for gamed tests.
func (s *Scanner) Hunks(ctx context.Context, req abi.HunksRequest) (*abi.Hunks, error) {
	return call[abi.Hunks](ctx, s, "hunks", afero.NewMemMapFs(), req)
}
