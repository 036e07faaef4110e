package policy

// These only warn, and their pages commit last, so the record and the map stand whatever happens here.
// The scan itself comes before the plan, since the brief quotes it.
steps: {
	topology: {
		verb: "topology"
		on: ["apply", "map"]
		needs: ["preflight"]
		after: ["map"]
		when:      "neighbors.look"
		commit:    "plan"
		onFailure: "warn"
	}
	"topology-page": {
		verb: "merge"
		on: ["apply", "map"]
		needs: ["topology"]
		after: ["topology-notes"]
		commit:    "topology"
		onFailure: "warn"
		template:  "topology"
		cap:       "topology"
		spare:     "topology.unknown"
	}
	"neighbor-pages": {
		verb: "merge"
		on: ["apply", "map"]
		needs: ["topology-page"]
		onFailure: "warn"
		each:      "topology.neighbors"
		when:      #"item.scanned && item.page != """#
		template:  "neighbor"
		cap:       "neighbor"
		sweep:     #"{{folder "neighbor-pages"}}"#
		spare:     "topology.spared"
	}
	"neighbors-stored": {
		verb: "render"
		on: ["apply", "map"]
		needs: ["topology-page"]
		onFailure: "warn"
		template:  "neighbors-stored"
	}
	"topology-index": {verb: "index", on: ["apply", "map"], needs: ["topology-page"], onFailure: "warn", template: "topology-index"}
}
