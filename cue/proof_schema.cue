package policy

// #Proof sorts the files of a change. docs/proof.md gives the rules. Each field holds named groups
// of patterns. One without "/" fits a file's name, one with it fits any end of its path, and "*"
// stands for any text.
#Proof: {
	// Files that belong to the tests, besides those that detect takes for tests by name or folder.
	// A replay keeps them as they are today.
	testFiles: [string]: [...string]
	// Files of the product, though their name or folder says that they are tests.
	productFiles: [string]: [...string]
	// A change of these alone has nothing to prove.
	documents: [string]: [...string]
	// Files that decide which tests run. If one changes, prove compares the whole suite.
	settings: [string]: [...string]
	// What tools leave behind. These are never sources, even where git does not ignore them.
	byproducts: [string]: [...string]
	// The trailer of a commit message that tells prove why tests were removed or skipped.
	trailer: =~"^[A-Za-z][A-Za-z-]*$"
	files:   #ProofFiles
	// Variables that keep a test or gate in the workspace from writing a lock file. One is set if a name of
	// `with`, and none of `without`, is in the command's folder or above it.
	frozen: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: {value: string, with: [...string], without?: [...string]}
}

// #ProofFiles tells the user's files from those that tools make. Patterns are as in #Proof.
#ProofFiles: {
	// Private settings, databases and lock files. They are put back after a gate too.
	private: [string]: [...string]
	databases: [string]: [...string]
	locks: [string]: [...string]
	// Of the ignored files: installs, build output and caches, besides the by-products. A step may replace them.
	rebuilt: [string]: [...string]
	// Words, in lower case, by which the start of a file says that a tool wrote it.
	generated: [...string]
	// Names that mark an ignored folder as an install, a server's data or another checkout. It is left alone.
	foreign: [...string]
	// Besides code, the files that count as sources if they appear during a run.
	authored: [string]: [...string]
	// How much of the ignored files is saved. A change to one of the rest is only reported.
	mostFiles: int & >=0
	mostBytes: int & >=0
}
