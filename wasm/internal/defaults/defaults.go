// Package defaults holds the built-in policy's tables, exported from CUE, for requests that bring none.
package defaults

import (
	_ "embed" // for the tables
	"encoding/json"

	"example.com/runner/wasm/abi"
)

var (
	//go:embed affected.json
	affected []byte
	//go:embed conventions.json
	conventions []byte
	//go:embed detect.json
	detect []byte
	//go:embed hunks.json
	hunks []byte
	//go:embed landmines.json
	landmines []byte
	//go:embed limits.json
	limits []byte
	//go:embed locate.json
	locate []byte
	//go:embed map.json
	mapRules []byte
	//go:embed merge.json
	merge []byte
)

// Affected returns the built-in rules for what a change can break.
func Affected() *abi.AffectedRules { return decode[abi.AffectedRules](affected) }

// Conventions returns the built-in habits that are looked for.
func Conventions() *abi.ConventionRules { return decode[abi.ConventionRules](conventions) }

// Detect returns a fresh copy of the built-in detection tables.
func Detect() *abi.Detect { return decode[abi.Detect](detect) }

// Hunks returns the built-in rules for hunks and the signs of gamed tests.
func Hunks() *abi.HunkRules { return decode[abi.HunkRules](hunks) }

// Landmines returns the built-in traps that are looked for.
func Landmines() *abi.LandmineRules { return decode[abi.LandmineRules](landmines) }

// Limits returns the built-in limits.
func Limits() abi.Limits { return *decode[abi.Limits](limits) }

// Locate returns the built-in weights of the ranking.
func Locate() *abi.LocateRules { return decode[abi.LocateRules](locate) }

// Map returns the built-in thresholds of the map.
func Map() *abi.MapRules { return decode[abi.MapRules](mapRules) }

// Merge returns the built-in merge rules.
func Merge() *abi.MergeRules { return decode[abi.MergeRules](merge) }

func decode[T any](exported []byte) *T {
	table := new(T)
	if err := json.Unmarshal(exported, table); err != nil {
		panic("a built-in table is not what the generator writes: " + err.Error())
	}
	return table
}
