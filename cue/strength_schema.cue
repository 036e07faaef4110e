package policy

// #Strength says how the parts of a change are tried.
#Strength: {
	hunks!: #HunkRules
}

// #HunkRules says which code is worth a trial, and what suggests a gamed test.
// A pattern is a regular expression in Go's syntax. It sees one statement without its comments,
// with double quotes for single ones, and with a space only between two words.
#HunkRules: {
	// Patterns for statements that only log.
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
