package policy

// #Strength says how the parts of a change are tried.
#Strength: {
	// Without it no trial is made. The signs of gamed tests that need none are still looked for.
	enabled!: bool
	// Trials end once there have been this many, and they have taken this share of the suites' time.
	trials!:       int & >=0
	suitePercent!: int & >=0
	// How many of the test files that import a hunk's file are run, besides the change's own.
	nearest!: int & >0
	// If none of those fails, a suite that takes no longer than this is run too.
	quickSeconds!: int & >=0
	// The signs of gamed tests for which a change needs a reason. The others are only shown.
	holds!: [..."special-case" | "test-aware" | "reads-source" | "always-true"]
	hunks!: #HunkRules
}

// #HunkRules says which code is worth a trial, and what suggests a gamed test.
// A pattern is a regular expression in Go's syntax. It sees one statement without its comments,
// with double quotes for single ones, and with a space only between two words.
#HunkRules: {
	// Patterns for statements that only log, or that mark a place which is never reached.
	logging!: [...string]
	// Patterns for product code that asks whether it is under test.
	testAware!: [...string]
	// Patterns for a test that takes the source text of a function or a module.
	reflection!: [...string]
	// Patterns for a test that reads a file.
	reads!: [...string]
	// Functions that compare with an argument, or look it up.
	comparisons!: [...string]
	// Assertions that two values are exactly equal.
	equalities!: [...string]
}
