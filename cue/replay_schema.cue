package policy

// #Replay says how the copy is made in which tests run on other sources. docs/replay.md explains it.
// Patterns match one name, not a path. Set a rule's list to [] to turn the rule off.
#Replay: {
	// Folders of installed packages. The copy links to each package.
	linked: [#Name]: #ReplayFolder
	// Ignored folders that are copied whatever their size.
	whole: [#Name]: #ReplayFolder
	// Ignored files and folders that the copy lacks: caches, and output that the test command builds.
	omitted: [#Name]: #ReplayFolder
	// Output that stays between the runs of one replay, because its tool sees every change to the sources.
	kept: [#Name]: #ReplayFolder
	// Any other ignored file or folder is copied, unless it holds more than this.
	ignoredFiles!: int & >=0 & <=5000000
	ignoredBytes!: int & >=0
	// Tracked files in which the checkout's absolute path is pointed at the copy, as it is in every ignored file.
	settings!: [...string & !=""]
	// The names of the files that may name a dependency by a path. One outside the checkout is linked beside the copy.
	manifests!: [...string & !=""]
	// Words, in lower case, by which a failed run shows that it could not write. It then runs again on copied packages.
	refusals!: [...string & !=""]
	// How long compiled dependencies are kept after a workspace's last replay.
	keepDays!: int & >=0 & <=365
	// Variables for the commands that run in the copy.
	variables: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: #ReplayVariable
	// Ignored output that would hide a change to its sources.
	built: [#Name]: #ReplayBuilt
	// Patterns of the files and folders that are tests.
	tests!: [...string & !=""]
	// One of these files that holds a package's name and one of these words leads the name to its sources.
	aliases!: {
		files!: [...string & !=""]
		words!: [...string & !=""]
	}
}

#ReplayFolder: {
	// Patterns of its name.
	names!: [...string & !=""]
	// If given, one of these files must be beside it, and one of those in it.
	beside?: [...string & !=""]
	holds?: [...string & !=""]
}

#ReplayVariable: {
	// {cache} is a folder that outlives the copy. "" leaves the variable as it is.
	value!: string
	// If given, the tree must have a file or folder with one of these names.
	with?: [...string & !=""]
}

#ReplayBuilt: {
	// Patterns of the sources, and of the ignored files or folders made from them.
	sources!: [...string & !=""]
	outputs!: [...string & !=""]
	// A source and its output have the same nearest folder with one of these files.
	manifests!: [...string & !=""]
	// Patterns of the words by which a command builds the output again.
	builders!: [...string & !=""]
	// Whether the output counts only if the tests' JavaScript imports lead to it.
	imported?: bool
}
