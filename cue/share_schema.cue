package policy

// #Share says which of runner's output git sees. What git tracks already stays shared.
#Share: {
	// The intents' records. They are also shared wherever AI-DLC is installed.
	records?: bool
	// The map and the topology.
	map?: bool
}

#Records: {
	// The builds that a top-level aidlc/ would break. Where one is found, the records go in .runner/aidlc/.
	obstacles?: [#Name]: #Obstacle
}

// #Obstacle is found by regular expressions. They see each line of a file as "FILE:LINE",
// and each table and value of a TOML file as "FILE:DOTTED.KEY=VALUE".
#Obstacle: {
	// Files at the workspace's root.
	files: [...string]
	// Some line must match one of these, and no line may match one of unless.
	when: [...string]
	unless: [...string]
	// Folders at the root, any of which rules it out.
	unlessFolder: [...string]
	// What the tool would do with aidlc/.
	why: string
}
