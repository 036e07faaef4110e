package policy

// #Proof sorts the files of a change. docs/proof.md gives the rules. Each field holds named groups
// of patterns. One without "/" fits a file's name, one with it fits any end of its path, one that
// starts with it fits the whole path, and "*" stands for any text.
#Proof: {
	// Files that belong to the tests, besides those that detect takes for tests by name or folder.
	// A replay keeps them as they are today.
	testFiles: [string]: [...string]
	// Files of the product, though their name or folder says that they are tests.
	productFiles: [string]: [...string]
	// A change of these alone has nothing to prove.
	documents: [string]: [...string]
	// The settings of CI and of bots. They have nothing to prove either, unless they are code.
	ci: [string]: [...string]
	// Manifests and the settings of tools, and the other files that only build or accompany the product.
	// A change of these needs the suite and the gates.
	settings: [string]: [...string]
	build: [string]: [...string]
	// What runs the tests, what checks the code, and what says which packages are installed beside it.
	testSetup: #ProofSubject
	lintSetup: #ProofSubject
	installed: #ProofSubject
	signs:     #ProofSigns
	kinds: [#Name]: #ChangeKind
	// Whether every package's suite runs, or only the tests that the change can reach.
	suite: "whole" | "affected"
	// The trailer that declares a kind.
	kindTrailer: #Trailer
	// Whether a reason can stand in for a red test, and the trailer that gives it.
	waiver: {allowed: bool, trailer: #Trailer}
	// Gates that read only code, as words of their command. A changed document does not make them stale.
	codeGates: [...string]
	// What tools leave behind. These are never sources, even where git does not ignore them.
	byproducts: [string]: [...string]
	// The trailer of a commit message that tells prove why tests were removed or skipped.
	trailer: #Trailer
	files:   #ProofFiles
	// Variables that keep a test or gate in the workspace from writing a lock file. One is set if a name of
	// `with`, and none of `without`, is in the command's folder or above it.
	frozen: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: {value: string, with: [...string], without?: [...string]}
}

#Trailer: =~"^[A-Za-z][A-Za-z-]*$"

// #ProofSubject is whole files, and entries of the files in settings. An entry is matched with the keys,
// sections or less indented lines above it, as in "scripts/test/jest".
#ProofSubject: {
	files: [string]: [...string]
	keys: [...string]
}

// #ProofSigns are regular expressions.
#ProofSigns: {
	// A line that only imports. Changing one alters no test.
	imports: [...string]
	// A line that tells a linter to look away.
	suppressions: [...string]
	// An error that says that a name does not exist, with the name as its first group.
	missingNames: [...string]
	// The text of a test that may show a data race.
	concurrency: [...string]
}

// #ChangeKind says what a kind of change must show. A mixed change gets the kind of the highest order.
#ChangeKind: {
	order!: int
	// What makes a change of this kind when nobody declares one: the most that its files do, or, for
	// code, whether it adds definitions.
	is: *"" | "documents" | "tests" | "build" | "deletion" | "code" | "definitions"
	// The types of Conventional Commits that declare it. Only a kind with some can be declared.
	subjects: [...string]
	// The plans whose gates it must pass.
	plans: [...#Name]
	suite: *false | bool
	// It needs a test that is red and then green. With newCode, one that does not build on the base will do.
	red:     *false | bool
	newCode: *false | bool
	// No test of the base may fail on the new code.
	sameExpectations: *false | bool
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
