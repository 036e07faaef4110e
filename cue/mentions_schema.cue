package policy

// #Mentions says which named paths and scripts `runner check` looks for. docs/check.md has the rules.
#Mentions: {
	// Patterns of the instruction files.
	files!: [...string & !=""]
	// Patterns of the paths and script names that are never reported.
	ignore!: [...string & !=""]
	// Lower-case patterns of folder names.
	folders!: {
		// Instruction files below these are about another project.
		foreign!: [...string]
		// A build, a tool or a user makes these.
		made!: [...string]
		// A path that starts with one of these is this repository's, even if the folder is gone.
		usual!: [...string]
	}
	// Words of a name that make it a stand-in.
	placeholders!: [...string]
	// Lower-case phrases that excuse a name: earlier in its sentence, anywhere in it, or in a heading above it.
	excuses!: {
		before!: [...string & !=""]
		around!: [...string & !=""]
		headings!: [...string & !=""]
	}
	// The languages of the fences that hold commands.
	shells!: [...string]
	// Programs whose first argument is a script file.
	interpreters!: [...string]
	runners: [#Name]: {
		#DetectRow
		format!: "package.json" | "make" | "just"
		// Patterns of the names of the files that define scripts.
		files!: [...string]
		// In a tree with one of these, any target may exist.
		unless?: [...string]
		// The words before a script's name.
		calls!: [...string & !=""]
		// These also run programs, so they count only before a name with a colon.
		loose?: [...string & !=""]
	}
}
