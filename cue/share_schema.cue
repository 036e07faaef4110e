package policy

// #Share says which of runner's output git sees. What git tracks already stays shared.
#Share: {
	// The intents' records. They are also shared wherever AI-DLC is installed.
	records?: bool
	// The map and the topology.
	map?: bool
}

#Records: {
	// Tools that look at every folder, and do not read the .gitignore files in ours.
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
	// What the tool would do with our files.
	why: string
	// nest: keep the records in .runner/aidlc/.
	// hgignore: list our files in a .hgignore at the root, which git is told to ignore.
	// prettier: mark our files so that Prettier skips them.
	// refuse: write nothing, and give why as the error.
	remedy: *"nest" | "hgignore" | "prettier" | "refuse"
}
