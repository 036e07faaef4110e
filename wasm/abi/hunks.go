package abi

// HunksRequest asks which parts of a change are worth a trial, and how to break each. No file is opened.
type HunksRequest struct {
	Tree
	// Files are all the changed files, the tests too.
	Files []ChangedFile `json:"files" abi:"required"`
	// Rules replaces those that the module was built with.
	Rules *HunkRules `json:"rules,omitempty"`
}

// ChangedFile is a file's text before and after a change. One that is absent is empty.
type ChangedFile struct {
	Path string `json:"path" abi:"required"`
	Old  string `json:"old"`
	New  string `json:"new"`
	// Test says that the file is there for the tests, whatever its path suggests.
	Test bool `json:"test,omitempty"`
}

// HunkRules are what a team may tune. cue/strength_schema.cue documents every field.
type HunkRules struct {
	Logging     []string `json:"logging"`
	TestAware   []string `json:"testAware"`
	Reflection  []string `json:"reflection"`
	Reads       []string `json:"reads"`
	Comparisons []string `json:"comparisons"`
	Equalities  []string `json:"equalities"`
}

// Hunks is the reply to a [HunksRequest].
type Hunks struct {
	Version int `json:"version"`
	// Hunks are those of product code, by file and line.
	Hunks []Hunk `json:"hunks"`
	// Expectations are for the new and altered tests that expect a value which is written out.
	Expectations []Expectation `json:"expectations"`
	// Signs are what suggests that the tests were gamed.
	Signs []HunkSign `json:"signs"`
	// Warnings name the keys of the request that the module does not know.
	Warnings []Warning `json:"warnings,omitempty"`
}

// Hunk is a part of a change that a test can hold by itself.
type Hunk struct {
	Path string `json:"path"`
	// Lines are in the new text. Where lines were only deleted, Last is First - 1.
	// The hunk of a new branch may lie within that of the code around it.
	Lines
	// Function names the definition around it, if there is one.
	Function string `json:"function,omitempty"`
	// Skip says why it is not worth a trial: import, comment, type or log. It is empty if it is.
	Skip string `json:"skip,omitempty"`
	// Risk is higher for what is more worth a test.
	Risk int `json:"risk"`
	// Undo gives it its old text. It is nil for new code, of which the old text has no counterpart.
	Undo *Mutant `json:"undo,omitempty"`
	// Mutants break it in small ways, the most telling first. Within a function, the last fails whenever it is run.
	Mutants []Mutant `json:"mutants"`
}

// Mutant is a small edit of a file's new text.
type Mutant struct {
	// Description says what was done, such as "the condition at line 9 made false".
	Description string `json:"description"`
	Edits       []Edit `json:"edits"`
}

// Edit puts Text in place of some lines. Where Last is First - 1, it inserts before First.
type Edit struct {
	Lines
	// Text holds no line breaks within an element.
	Text []string `json:"text"`
}

// Expectation is a test with a mutant that makes it expect other values. The test must then fail.
type Expectation struct {
	Path string `json:"path"`
	Test Test   `json:"test"`
	// Line is that of the first expected value.
	Line   int    `json:"line"`
	Mutant Mutant `json:"mutant"`
}

// HunkSign is a place that suggests a gamed test.
type HunkSign struct {
	// Kind is special-case, test-aware, reads-source or always-true.
	Kind    string `json:"kind"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Firm says that honest changes hardly ever show it.
	Firm bool `json:"firm"`
}
