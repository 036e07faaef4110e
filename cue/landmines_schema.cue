package policy

// #Landmines says what a trap is. docs/map.md shows how to add one.
#Landmines: {
	// The syntaxes in which an import cycle can fail at load time.
	cycles!: [...string]
	// Patterns of the files through which a cycle does no harm.
	harmlessCycles: [...string]
	// The comments that `go generate` runs.
	directives!: [...#Sign]
	rules: [#Name]: {
		#DetectRow
		category: *"Project Rules" | string
		title!:   string & !=""
		severity: *"medium" | "high"
		text!:    #SignText
		when!: [#Sign, ...#Sign]
		// One of these must hold too, anywhere.
		needs?: [...#Sign]
		// None of these may hold, anywhere.
		unless?: [...#Sign]
		// Where a change meets the trap: in the files found (the default), their folders, their
		// package, the files and the tests that they are named after, or the paths captured.
		touches?: "files" | "folders" | "package" | "tests" | "names"
		// Patterns of further files in which a change meets it.
		also?: [...string & !=""]
		// Patterns of the name of the script or target to run. It is named only if it exists.
		scripts?: [...string & !=""]
		// The files are generated: they are grouped by generator, and its command is looked for.
		generated?: bool
		// Leaves out the folders in which an earlier rule of its category found something.
		fallback?: bool
	}
}
