package cli

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"example.com/runner/runtime/internal/job"
)

// printTopology follows the map's line in a run of apply or map.
func (c *cli) printTopology(result *job.Result) {
	topology := result.Topology
	if topology == nil {
		return
	}
	ranked := map[string]int{}
	for _, neighbor := range topology.Neighbors {
		ranked[neighbor.Strength]++
	}
	ranked["unreadable"] = len(topology.Unreadable)
	var parts []string
	for _, rank := range []string{"high", "medium", "low", "unreadable"} {
		if ranked[rank] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", ranked[rank], rank))
		}
	}
	c.printf(
		"Topology: %s/ (neighbours: %s)\n",
		line(path.Dir(result.Paths.Topology)),
		cmp.Or(strings.Join(parts, ", "), "none"),
	)
}
