package abi

// AffectedRules say how a change reaches tests, besides by imports. cue/affected_schema.cue documents every field.
type AffectedRules struct {
	Inert      []string          `json:"inert"`
	TestData   []string          `json:"testData"`
	Benchmarks []string          `json:"benchmarks"`
	Enclosing  []string          `json:"enclosing"`
	Shared     []string          `json:"shared"`
	Together   map[string]string `json:"together"`
	Reading    Reading           `json:"reading"`
	// MostTargets and First are for the host.
	MostTargets int          `json:"mostTargets"`
	First       NearestFirst `json:"first"`
}

// Reading says how to tell that code reads an inert file.
type Reading struct {
	Calls     []string `json:"calls"`
	Anchors   []string `json:"anchors"`
	Resources []string `json:"resources"`
	Ignored   []string `json:"ignored"`
}

// NearestFirst says how many of the nearest test files run before a suite, and from which size of suite.
type NearestFirst struct {
	Tests int `json:"tests"`
	From  int `json:"from"`
}

// AffectedRequest asks which tests a change to some files can break.
type AffectedRequest struct {
	Tree
	// Paths are files or folders, from the tree's root. One that is not there counts as deleted.
	Paths []string `json:"paths" abi:"required"`
	// Rules replaces those that the module was built with.
	Rules *AffectedRules `json:"rules,omitempty"`
	// Locate does so for the marks by which a file of tests is known.
	Locate *LocateRules `json:"locate,omitempty"`
}

// Affected holds the tests that a change can break.
type Affected struct {
	Version int `json:"version"`
	// Changed are the files that were asked about.
	Changed []string `json:"changed"`
	// Tests have the nearest first.
	Tests []AffectedTest `json:"tests"`
	// Whole are the packages in which any test can break.
	Whole []WholeSuite `json:"whole"`
	// Documents are the changed files that would be inert, but that code embeds or reads.
	Documents []ReadDocument `json:"documents,omitempty"`
	// TestFiles is how many the tree has in all.
	TestFiles int `json:"testFiles"`
	// Scan is the tree's, from which a host can make the commands.
	Scan *Scan `json:"scan,omitempty"`
	// Warnings name the keys of the request that the module does not know.
	Warnings []Warning `json:"warnings,omitempty"`
}

// AffectedTest is a file of tests that a change can break.
type AffectedTest struct {
	Path string `json:"path"`
	// Chain leads from a changed file to this one. Each file in it depends on the one before.
	Chain []string `json:"chain"`
}

// ReadDocument is a document that code embeds or reads.
type ReadDocument struct {
	Path string `json:"path"`
	// Readers are source files. For a resource that none of them names, it is the package's manifest.
	Readers []string `json:"readers"`
	// Examples is set if every reader only takes it as documentation, whose examples may run.
	Examples bool `json:"examples,omitempty"`
}

// WholeSuite says why imports cannot tell which of a package's tests a file reaches.
type WholeSuite struct {
	// Package is the package's folder.
	Package string `json:"package"`
	// Path is a changed file, or one with an import that could not be resolved.
	Path string `json:"path"`
	// Why is a phrase that follows the path, such as "was deleted".
	Why string `json:"why"`
}
