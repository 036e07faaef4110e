package policy

// #Affected says how a change reaches tests, besides by imports. Patterns are git's.
#Affected: {
	// Files that break no test, unless code embeds or reads them or they are test data.
	inert!: [...string]
	testData!: [...string]
	// Files that look like tests, and that no test command runs.
	benchmarks!: [...string]
	// Files that are loaded before any other of their language in their folder or below it.
	enclosing!: [...string]
	// Sources that a runner or a framework loads by name. A change to one widens to its package's whole suite.
	shared!: [...string]
	// By language, the files that are compiled as one, so that each can use the others without an import.
	together!: [string]: "folder" | "package"
	// How to tell that code reads an inert file, besides by a language's own way to embed or import one.
	reading!: {
		// Functions that read the file, or the files of the folder, that their line names.
		calls!: [...string]
		// Names that stand for the source's own place. A file that is named on their line is read.
		anchors!: [...string]
		// Files that the build packs with the code.
		resources!: [...string]
		// Sources whose reading does not count, since they only describe or publish the project.
		ignored!: [...string]
	}
	// The most targets that one command names. With more, it runs the whole suite.
	mostTargets!: int & >=1 & <=500
	// Before a suite of at least `from` test files, verify runs the nearest `tests` of them. With 0 tests, it never does.
	first!: {tests!: int & >=0 & <=40, from!: int & >=0}
}
