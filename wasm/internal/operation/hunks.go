package operation

import (
	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/hunk"
)

func hunksOf(_ mounted, req abi.HunksRequest) (*abi.Hunks, error) {
	if err := checkVersion(req.Version); err != nil {
		return nil, err
	}
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	req.Rules = orBuiltin(req.Rules, defaults.Hunks)
	return hunk.Find(req.Files, req.Detect, req.Rules)
}
